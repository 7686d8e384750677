package org.intergrid.cluster.node;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.intergrid.cluster.wire.NodeOrder;
import org.intergrid.cluster.wire.NodeSeeds;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/** A launcher's view of one child JVM. */
public final class Child {
  final CompletableFuture<Endpoint> listening = new CompletableFuture<>();
  final CompletableFuture<Child> ended = new CompletableFuture<>();

  private final Process process;
  private final Path log;
  private volatile boolean joined;
  private volatile @Nullable String failure;

  Child(List<String> jvmOptions, Path log) throws IOException {
    this.log = log;
    process =
        new ProcessBuilder(command(jvmOptions))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    Thread reader = new Thread(this::readAnswers, "node-" + process.pid());
    reader.setDaemon(true);
    reader.start();
  }

  private static List<String> command(List<String> jvmOptions) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError", "-Xms96m"));
    // Loading Akka's classes would otherwise set off several full collections.
    command.add("-XX:MetaspaceSize=128m");
    if (Runtime.version().feature() >= 23) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(jvmOptions);
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(
            option -> option.matches("-(Xmx|Xss|XX:SharedArchiveFile|Dakka\\.|Dintergrid\\.).*"))
        .forEach(command::add);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add(ChildMain.class.getName());
    return command;
  }

  private void readAnswers() {
    try (BufferedReader answers = process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.startsWith(ChildMain.LISTENING)) {
          listening.complete(Endpoint.parse(line.substring(ChildMain.LISTENING.length())));
        } else if (line.equals(ChildMain.UP)) {
          joined = true;
        } else if (line.startsWith(ChildMain.FAILED)) {
          failure = line.substring(ChildMain.FAILED.length());
        } else if (line.contains("OutOfMemoryError")) {
          failure = "a node ran out of memory; raise -Xmx in JAVA_OPTS";
        }
      }
    } catch (IOException e) {
      // The pipe closes when the child is killed.
    }
    process.onExit().thenRun(() -> ended.complete(this));
  }

  synchronized void order(NodeOrder.Builder order) {
    try {
      order.build().writeDelimitedTo(process.getOutputStream());
      process.getOutputStream().flush();
    } catch (IOException e) {
      // It has died, which `ended` reports.
    }
  }

  void join(List<Endpoint> seeds) {
    List<String> addresses = seeds.stream().map(Endpoint::toString).toList();
    order(NodeOrder.newBuilder().setJoin(NodeSeeds.newBuilder().addAllAddresses(addresses)));
  }

  Stream<ProcessHandle> descendants() {
    return process.descendants();
  }

  /** Ends it at once, as {@code kill -9} does. */
  public void kill() {
    process.toHandle().destroyForcibly();
  }

  public long pid() {
    return process.pid();
  }

  public Endpoint endpoint() {
    return listening.join();
  }

  public boolean isAlive() {
    return !ended.isDone();
  }

  /** Whether it has ever been a member of the cluster. */
  public boolean hasJoined() {
    return joined;
  }

  /** Why it gave up, if it said. A child that was killed or expelled says nothing. */
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Throws {@link CouldNotFinish} with its {@link #failure}, if it has one. */
  public void throwIfFailed() {
    if (failure != null) {
      throw new CouldNotFinish(failure + " (see " + log + ")");
    }
  }

  public Path log() {
    return log;
  }
}
