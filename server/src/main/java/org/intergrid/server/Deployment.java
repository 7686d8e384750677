package org.intergrid.server;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.ShardedHost;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.Children;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeLog;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.http.WebServer;
import org.intergrid.server.identity.Identities;
import org.intergrid.sim.scenario.Federation;
import org.jspecify.annotations.Nullable;

/** This machine's part of a live federation: one node in this JVM, or several in child JVMs. */
public final class Deployment implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(40);
  private static final Duration START_TIMEOUT = Duration.ofMinutes(10);

  private final ServeOptions options;
  private final ShutdownStack shutdown = new ShutdownStack();
  private final List<NodeEvent> nodeEvents = new CopyOnWriteArrayList<>();
  private final List<Consumer<NodeEvent>> listeners = new CopyOnWriteArrayList<>();
  private volatile List<ReadyNode> nodes = List.of();
  private volatile @Nullable NodeSupervisor supervisor;
  private @Nullable Journal opened;
  private BooleanSupplier alive = () -> true;
  private String token = "";
  private boolean hasWorkload;
  private List<String> warnings = List.of();
  private volatile boolean closed;

  public Deployment(ServeOptions options) {
    this.options = options;
  }

  /** Returns once every node is ready. The caller closes this, whether or not that succeeds. */
  public void start() {
    ScenarioModel model = new ScenarioModel(options);
    hasWorkload = model.hasWorkload();
    warnings = new ArrayList<>(model.scenario.policyWarnings());
    if (options.speed() != null) {
      warnings.addAll(Federation.liveWarnings(model.scenario));
    }
    DriverHost.sites(options, model.scenario);
    NodeSettings settings = new NodeSettings(options.bind(), options.certs(), null);
    warnings.addAll(options.warnings());
    try {
      shutdown.own(DataFolder.claim(options.data()));
      checkPorts();
      token = Identities.token(options.data().resolve("token"));
      Journal journal =
          shutdown.own(Journal.open(options.journal(), options.data().resolve("journal")));
      opened = journal;
      DeploymentRecord deployment = new DeploymentRecord(journal);
      deployment.check(model.scenario);
      settings = settings.withJournal(journal.database());
      // The embedded journal is locked, so nobody else can be using it.
      boolean shared = options.journal() != null;
      JournalHeartbeat heartbeat =
          shutdown.own(new JournalHeartbeat(journal, Duration.ofSeconds(1)));
      boolean founding = isFirstSeed() && (!shared || heartbeat.isAlone());
      if (shared && founding) {
        heartbeat.start();
      }
      List<Endpoint> seeds = founding ? List.of(options.bind()) : others(deployment);
      if (options.nodes() == 1) {
        startHere(model, settings, seeds);
      } else {
        startChildren(settings, seeds, deployment);
      }
      if (!founding) {
        heartbeat.start();
      }

    } catch (IOException e) {
      throw new CouldNotFinish(options.data() + ": cannot be used: " + e, e);
    }
  }

  /** A taken port is the commonest mistake, and should not wait for a cluster to form. */
  private void checkPorts() {
    for (int node = 0; node < options.nodes(); node++) {
      try (ServerSocket probe = new ServerSocket()) {
        probe.bind(options.webAddress(node));
      } catch (IOException e) {
        throw WebServer.cannotListen(options.webAddress(node), e);
      }
    }
  }

  /** Whether this server would found the cluster, were there none. */
  private boolean isFirstSeed() {
    return options.join().isEmpty() || options.join().get(0).equals(options.bind());
  }

  /** The nodes elsewhere that were named, and those that last used the journal. */
  private List<Endpoint> others(DeploymentRecord deployment) {
    Set<Endpoint> others = new LinkedHashSet<>(options.join());
    others.addAll(deployment.members());
    for (int node = 0; node < options.nodes(); node++) {
      others.remove(options.bind().nth(node));
    }
    if (others.isEmpty()) {
      throw new BadInput("another server is using this journal; name it with --join");
    }
    return List.copyOf(others);
  }

  private void startHere(ScenarioModel model, NodeSettings settings, List<Endpoint> seeds)
      throws IOException {
    NodeLog.writeTo(logs().resolve("node-1.log"));
    Node node = shutdown.own(new Node(settings, ShardedHost.config()));
    node.join(
        seeds.stream().map(seed -> seed.equals(options.bind()) ? node.endpoint() : seed).toList());
    CompletableFuture<?> ended = ShardedHost.whenEnded(node);
    alive = () -> !ended.isDone();
    CompletableFuture<String> url = shutdown.own(new ServerNode(options, model, node)).start(0);
    awaitStart(url::isDone);
    publishNodes(
        List.of(new ReadyNode(0, ProcessHandle.current().pid(), node.endpoint(), outcomeOf(url))));
  }

  private void startChildren(
      NodeSettings settings, List<Endpoint> seeds, DeploymentRecord deployment) throws IOException {
    for (int node = 0; node < options.nodes(); node++) {
      Files.deleteIfExists(options.readyFile(node));
    }
    Children.Plan plan =
        new Children.Plan(
            ChildNode.class, List.of(options.toText()), settings, logs(), nodeOptions(), GRACE);
    Children children = shutdown.own(Children.launch(plan, options.nodes(), seeds));
    alive = () -> !children.alive().isEmpty();
    for (int node = 0; node < options.nodes(); node++) {
      Path ready = options.readyFile(node);
      awaitStart(() -> noneFailed(children) && Files.exists(ready));
    }
    NodeSupervisor started =
        shutdown.own(new NodeSupervisor(children, options, new Supervision(deployment)));
    supervisor = started;
    alive = () -> !started.ended.isDone();
    started.start();
  }

  /**
   * A heap that starts small is collected whole again and again as it grows, in pauses that show.
   */
  private static List<String> nodeOptions() {
    List<String> options = new ArrayList<>(Children.QUICK_START);
    if (Runtime.getRuntime().maxMemory() > 1L << 30) {
      options.add("-Xms384m");
    }
    if (System.getProperty("os.name").equals("Linux")) {
      // A call touches code and state all over memory, so large pages spare it address misses.
      options.add("-XX:+UseTransparentHugePages");
    }
    return options;
  }

  private void publishNodes(List<ReadyNode> ready) {
    nodes = ready;
    DataFolder.publishNodes(options.data(), ready);
  }

  private static boolean noneFailed(Children children) {
    for (Child child : children.all()) {
      if (!child.isAlive()) {
        throw new CouldNotFinish(
            child.failure().orElse("a node ended as it started") + " (see " + child.log() + ")");
      }
    }
    return true;
  }

  private void awaitStart(BooleanSupplier done) {
    long deadlineNs = System.nanoTime() + START_TIMEOUT.toNanos();
    while (!done.getAsBoolean()) {
      if (closed || !alive.getAsBoolean() || System.nanoTime() > deadlineNs) {
        throw new CouldNotFinish("the server did not become ready; see " + logs());
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  private Path logs() {
    return options.data().resolve("logs");
  }

  /** The nodes here that are ready now. A replacement comes after those that outlived it. */
  public List<ReadyNode> nodes() {
    return nodes;
  }

  /** Each death and replacement so far, in order. */
  public List<NodeEvent> nodeEvents() {
    return List.copyOf(nodeEvents);
  }

  /** Adds a listener, which hears of an event once {@link #nodes} shows it. It must not block. */
  public void onNodeEvent(Consumer<NodeEvent> listener) {
    listeners.add(listener);
  }

  /**
   * Kills a node's JVM as {@code kill -9} does. It is then replaced like any other.
   *
   * @param index counting from 0
   * @return false if that node is dead already
   */
  public boolean killNode(int index) {
    NodeSupervisor running = supervisor;
    if (running == null || index < 0 || index >= options.nodes()) {
      throw new BadInput(
          "node %d cannot be killed: it must be one of two or more that have started"
              .formatted(index + 1));
    }
    return running.kill(index);
  }

  /** Where the API of each of {@link #nodes} answers. */
  public List<String> urls() {
    return nodes.stream().map(ReadyNode::url).toList();
  }

  /**
   * A line for each policy whose fields a restart would reset, each step that is left undone, and
   * each risk in the options.
   */
  public List<String> warnings() {
    return warnings;
  }

  /** Whether the scenario has a workload or a script, which only run at a given speed. */
  public boolean hasWorkload() {
    return hasWorkload;
  }

  public String token() {
    return token;
  }

  /**
   * Waits until this is closed. Throws if every node ends before that, and none can replace them.
   */
  public void awaitEnd() {
    while (alive.getAsBoolean() && !closed) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
    }
    if (closed) {
      return;
    }
    Optional.ofNullable(supervisor).ifPresent(stopped -> outcomeOf(stopped.ended));
    throw noNodeLeft();
  }

  private static <T> T outcomeOf(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Throws as {@link #awaitEnd} does, if that would not wait. */
  void checkAlive() {
    if (closed) {
      throw new CouldNotFinish("the cluster was stopped");
    } else if (!alive.getAsBoolean()) {
      awaitEnd();
    }
  }

  /** The launcher's own connection, once it has started. */
  Journal journal() {
    return Objects.requireNonNull(opened);
  }

  private CouldNotFinish noNodeLeft() {
    return new CouldNotFinish(
        "no node is left here: each was killed, or expelled by the cluster; see " + logs());
  }

  /** Finishes the calls under way, hands components to other nodes, and closes the journal. */
  @Override
  public void close() {
    closed = true;
    shutdown.close();
  }

  private final class Supervision implements NodeSupervisor.Owner {
    private final DeploymentRecord deployment;

    Supervision(DeploymentRecord deployment) {
      this.deployment = deployment;
    }

    @Override
    public void nodesChanged(List<ReadyNode> ready) {
      publishNodes(ready);
    }

    @Override
    public void happened(NodeEvent event) {
      nodeEvents.add(event);
      listeners.forEach(listener -> listener.accept(event));
    }

    @Override
    public void checkMayFound() {
      // Other hosts may still be using a shared journal. Only a new start finds that out.
      if (options.journal() != null) {
        throw noNodeLeft();
      }
      // The founder reads the scenario afresh, and it may have been edited.
      deployment.check(options.scenario().read());
    }
  }
}
