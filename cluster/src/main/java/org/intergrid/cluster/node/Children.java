package org.intergrid.cluster.node;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.intergrid.cluster.journal.Database;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.cluster.wire.NodeLaunch;
import org.intergrid.cluster.wire.NodeOrder;
import org.intergrid.protocol.CouldNotFinish;

/** The JVMs that a launcher starts on its own machine. None of them outlives it. */
public final class Children implements AutoCloseable {
  /** Several JVMs on few cores get further without the optimising compiler. */
  public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

  private static final long START_SECONDS = 300;

  /**
   * What each child runs.
   *
   * @param settings the n-th child listens at the n-th port from the one given
   * @param logs the folder for {@code node-1.log} and so on
   * @param grace how long an orderly stop may take; zero to kill at once, with all that the
   *     children have started
   */
  public record Plan(
      Class<? extends NodeProgram> program,
      List<String> arguments,
      NodeSettings settings,
      Path logs,
      List<String> jvmOptions,
      Duration grace) {}

  private final Plan plan;
  private final List<Child> children = new CopyOnWriteArrayList<>();
  private final Thread onExit = new Thread(this::stop, "stop-nodes");
  private volatile boolean stopping;

  private Children(Plan plan) {
    this.plan = plan;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /**
   * Starts children, and returns once they listen and have been told to join.
   *
   * @param seeds the cluster to join; with none, the first child founds one. A seed equal to the
   *     plan's own address means the first child.
   */
  public static Children launch(Plan plan, int count, List<Endpoint> seeds) {
    return launch(plan, 0, count, seeds);
  }

  /** Likewise, with children numbered from {@code first}, which decides their ports and logs. */
  public static Children launch(Plan plan, int first, int count, List<Endpoint> seeds) {
    Children launched = new Children(plan);
    try {
      SecretFiles.folderIfNew(plan.logs());
      for (int index = first; index < first + count; index++) {
        launched.spawn(index);
      }
      launched.children.forEach(Children::awaitListening);
    } catch (IOException | RuntimeException e) {
      launched.close();
      throw e instanceof RuntimeException known
          ? known
          : new CouldNotFinish("cannot start a node: " + e.getMessage(), e);
    }
    Endpoint bind = plan.settings().bind();
    Endpoint founder = launched.children.get(0).endpoint();
    List<Endpoint> actual = seeds.stream().map(seed -> seed.equals(bind) ? founder : seed).toList();
    launched.children.forEach(child -> child.join(actual.isEmpty() ? List.of(founder) : actual));
    launched.children.forEach(child -> child.ended.thenAccept(launched::announceDeath));
    return launched;
  }

  /**
   * Starts a child in the place of one that has ended, and returns without waiting for it.
   *
   * @param seeds the members to join; with none, it founds a cluster
   */
  public synchronized Child replace(int index, List<Endpoint> seeds) throws IOException {
    if (stopping) {
      throw new IOException("the nodes are being stopped");
    }
    children.removeIf(child -> !child.isAlive());
    Child child = spawn(index);
    child.listening.thenAccept(
        own -> {
          child.join(seeds.isEmpty() ? List.of(own) : seeds);
          child.ended.thenAccept(this::announceDeath);
        });
    return child;
  }

  private Child spawn(int index) throws IOException {
    NodeSettings settings = plan.settings();
    Path log = plan.logs().resolve("node-" + (index + 1) + ".log");
    NodeLaunch.Builder launch =
        NodeLaunch.newBuilder()
            .setProgram(plan.program().getName())
            .addAllArguments(plan.arguments())
            .setIndex(index)
            .setHost(settings.bind().host())
            .setPort(settings.bind().nth(index).port())
            .setCerts(settings.certs() == null ? "" : settings.certs().toString())
            .setLogFile(log.toString());
    Database journal = settings.journal();
    if (journal != null) {
      launch
          .setJournalUrl(journal.url())
          .setJournalUser(journal.user())
          .setJournalPassword(journal.password());
    }
    Child child = new Child(plan.jvmOptions(), log);
    children.add(child);
    child.order(NodeOrder.newBuilder().setLaunch(launch));
    return child;
  }

  private static void awaitListening(Child child) {
    await(CompletableFuture.anyOf(child.listening, child.ended), Duration.ofSeconds(START_SECONDS));
    if (!child.listening.isDone()) {
      throw new CouldNotFinish(
          child.failure().orElse("a node did not start") + " (see " + child.log() + ")");
    }
  }

  private static void await(CompletableFuture<?> event, Duration patience) {
    event
        .thenApply(result -> true)
        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  // The launcher knows who has died. The split-brain resolver can only guess, and would stop
  // the survivors too if half the nodes had died.
  private void announceDeath(Child dead) {
    if (!stopping) {
      for (Child child : alive()) {
        child.order(NodeOrder.newBuilder().setGone(dead.endpoint().toString()));
      }
    }
  }

  /** In the order in which they were started. */
  public List<Child> all() {
    return List.copyOf(children);
  }

  public List<Child> alive() {
    return children.stream().filter(Child::isAlive).toList();
  }

  /** Whether they are being stopped, as they are when the launcher is interrupted. */
  public boolean isStopping() {
    return stopping;
  }

  private synchronized void stop() {
    stopping = true;
    CompletableFuture<Void> allEnded =
        CompletableFuture.allOf(
            children.stream().map(child -> child.ended).toArray(CompletableFuture[]::new));
    if (!plan.grace().isZero()) {
      // One that is still joining has nothing to hand over, and would wait for members that leave.
      children.stream().filter(child -> !child.hasJoined()).forEach(Child::kill);
      children.forEach(child -> child.order(NodeOrder.newBuilder().setStop(true)));
      await(allEnded, plan.grace());
    }
    // A killed node cannot end a policy program that hangs. A server's drivers must outlive it.
    List<ProcessHandle> started =
        plan.grace().isZero() ? alive().stream().flatMap(Child::descendants).toList() : List.of();
    children.forEach(Child::kill);
    started.forEach(ProcessHandle::destroyForcibly);
    await(allEnded, Duration.ofSeconds(30));
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException e) {
      // The JVM is ending already.
    }
  }
}
