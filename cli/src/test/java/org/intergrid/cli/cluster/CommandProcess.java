package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.intergrid.cli.PackagedCommand;
import org.intergrid.cluster.node.Stopwatch;

/** The packaged command in a process of its own, with whatever nodes it starts. */
final class CommandProcess implements AutoCloseable {

  private static final Duration PATIENCE = Duration.ofMinutes(6);

  private final Process process;
  private final Path output;

  /** Starts the command behind a prefix, such as one that enters a network namespace. */
  CommandProcess(
      Path folder, List<String> prefix, Map<String, String> environment, List<?> arguments)
      throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(PackagedCommand.command(arguments));
    output = Files.createTempFile(folder, "output-", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  static CommandProcess of(Path folder, List<?> arguments) throws IOException {
    return new CommandProcess(folder, List.of(), Map.of(), arguments);
  }

  /** Runs the command to its end, and returns what it printed. */
  static String run(int status, Path folder, List<?> arguments) throws Exception {
    try (CommandProcess launch = of(folder, arguments)) {
      return launch.awaitExit(status);
    }
  }

  /** Runs another program, which must succeed. */
  static void tool(Object... command) throws Exception {
    Path said = Files.createTempFile("tool-", ".txt");
    Process tool =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(said.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(said.toFile())
            .start();
    int status = tool.waitFor();
    String text = read(said);
    Files.delete(said);
    assertThat(status).as("%s: %s", List.of(command), text).isZero();
  }

  static List<Object> with(List<?> arguments, Object... more) {
    return Stream.<Object>concat(arguments.stream(), Stream.of(more)).toList();
  }

  /** A file's text, or nothing if it is not there. */
  static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for something that must happen while the command runs. */
  void await(String what, BooleanSupplier condition) {
    Stopwatch waited = new Stopwatch();
    while (!condition.getAsBoolean()) {
      assertThat(process.isAlive() && !waited.exceeds(PATIENCE))
          .as(() -> "waiting for " + what + "; the command said:\n" + output())
          .isTrue();
      Stopwatch.pause();
    }
  }

  String awaitExit(int status) throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(this::output).isTrue();
    assertThat(process.exitValue()).as(this::output).isEqualTo(status);
    return output();
  }

  String output() {
    return read(output);
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  @Override
  public void close() {
    List<ProcessHandle> nodes = process.descendants().toList();
    process.destroyForcibly();
    nodes.forEach(ProcessHandle::destroyForcibly);
  }
}
