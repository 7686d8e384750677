package org.intergrid.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.intergrid.cluster.history.HistoryReader;
import org.intergrid.cluster.history.wire.HistoryStatus;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.LiveClock;
import org.intergrid.cluster.node.ClusterFile;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.HistoryOpening;
import org.intergrid.protocol.wire.HistorySegment;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunConditions;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.recording.HistoryRecorder;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.jspecify.annotations.Nullable;

/** Runs a scenario to its end on the live actors, and makes a run's results of their history. */
public final class LoadExperiment implements AutoCloseable {
  /**
   * What to run, and where.
   *
   * @param out the result folder. The cluster's own files are in its {@code server}.
   * @param port the first node's API port, or zero for any
   */
  public record LoadPlan(
      ScenarioSource scenario,
      double speed,
      int nodes,
      @Nullable String journal,
      int port,
      List<PlannedKill> kills,
      Path out) {}

  /** A node to end as {@code kill -9} does. Nodes count from 1, and the time is the scenario's. */
  public record PlannedKill(int node, long atMs) {}

  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration FIGURES_POLL = Duration.ofSeconds(5);

  private final LoadPlan plan;
  private final Simulation simulation;
  private final Consumer<String> progress;
  private final ServeOptions options;
  private final Deployment deployment;
  private final Set<PlannedKill> killsMade = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);
  private volatile LongSupplier ended = () -> 0;

  /** The simulation is of the plan's scenario. Lines about the cluster go to {@code progress}. */
  public LoadExperiment(LoadPlan plan, Simulation simulation, Consumer<String> progress) {
    this.plan = plan;
    this.simulation = simulation;
    this.progress = progress;
    options =
        new ServeOptions(
            plan.scenario,
            plan.out.resolve("server").toAbsolutePath(),
            new Endpoint(Endpoint.LOOPBACK.host(), plan.port),
            Endpoint.LOOPBACK,
            plan.nodes,
            List.of(),
            plan.journal,
            null,
            plan.speed,
            List.of("*"),
            ServeOptions.DEFAULT_RATE_LIMIT,
            HistoryOptions.EXPERIMENT);
    for (PlannedKill kill : plan.kills) {
      if (plan.nodes < 2 || kill.node < 1 || kill.node > plan.nodes) {
        throw new BadInput(
            plan.nodes < 2
                ? "--kill: give --nodes 2 or more, so that some node is left"
                : "--kill: there is no node %d; they count from 1 to %d"
                    .formatted(kill.node, plan.nodes));
      }
    }
    deployment = new Deployment(options);
  }

  /** How many jobs and requests have ended so far. Any thread may ask. */
  public long ended() {
    return ended.getAsLong();
  }

  public Summary run() {
    // A folder that cannot take the results is found out before the run, not after it.
    new StagedFiles(plan.out).close();
    ClusterFile.remove(plan.out);
    ExperimentJournal.prepare(options);
    deployment.start();
    deployment.warnings().forEach(progress);
    progress.accept("Dashboard  " + deployment.urls().get(0) + "/#token=" + deployment.token());
    Summary summary = follow(deployment.journal());
    close();
    try {
      ExperimentJournal.remove(options);
    } catch (IOException e) {
      progress.accept(options.data() + ": warning: its journal could not be removed: " + e);
    }
    return summary;
  }

  private Summary follow(Journal journal) {
    HistoryReader history = new HistoryReader(journal);
    while (!history.status().map(HistoryStatus::getWorkloadBegun).orElse(false)) {
      pause();
    }
    NodeRecorder nodes = new NodeRecorder(deployment);
    HistoryOpening opening = history.openingBefore(Long.MIN_VALUE).opening();
    try (HistoryRecorder recorder = new HistoryRecorder(info(), opening, plan.out)) {
      ended = recorder::ended;
      start(new ExperimentClock(journal, plan.speed).start(), nodes);
      long messages = 0;
      long segment = 0;
      HistoryStatus status;
      do {
        pause();
        status = history.status().orElseThrow();
        while (segment < status.getLastSegment()) {
          HistorySegment next = history.segment(++segment);
          next.getEventsList().forEach(recorder::accept);
          messages += next.getMessages();
        }
      } while (!(status.getIdle() || status.getStuck()) || status.getUntilMs() <= 0);
      timers.shutdownNow();
      nodes.pollFigures();
      List<String> warnings = new ArrayList<>(unmadeKills());
      if (status.getStuck()) {
        warnings.add(
            "the run is stuck: nothing is due, and work is left; a policy or a fault may have left it waiting");
      }
      HostReport host =
          new HostReport(messages, simulation.skipped(), nodes.nodes(), List.of(), warnings, null);
      return recorder.finishWhole(host, plan.speed, nodes.deaths());
    }
  }

  private void start(LiveClock clock, NodeRecorder nodes) {
    deployment.onNodeEvent(
        event -> {
          nodes.note(event, clock.nowMs());
          progress.accept(event.describe());
          copyClusterFile();
        });
    copyClusterFile();
    timers.scheduleWithFixedDelay(
        nodes::pollFigures, 0, FIGURES_POLL.toMillis(), TimeUnit.MILLISECONDS);
    for (PlannedKill kill : plan.kills) {
      long waitMs =
          clock.wallMs()
              + (long) ((kill.atMs - clock.shownMs()) / plan.speed)
              - System.currentTimeMillis();
      timers.schedule(
          () -> deployment.killNode(kill.node - 1) && killsMade.add(kill),
          waitMs,
          TimeUnit.MILLISECONDS);
    }
  }

  private List<String> unmadeKills() {
    return plan.kills.stream()
        .filter(kill -> !killsMade.contains(kill))
        .map(
            kill ->
                "--kill: warning: node %d was not killed at %s, because it was dead or the run had ended"
                    .formatted(kill.node, Figures.duration(kill.atMs)))
        .toList();
  }

  /** It is where {@code run --nodes} puts it, and there only once the clock has been started. */
  private void copyClusterFile() {
    try {
      DataFolder.publish(
          plan.out.resolve("cluster.json"),
          Files.readString(options.data().resolve(DataFolder.NODES)));
    } catch (IOException | CouldNotFinish e) {
      progress.accept(plan.out + ": warning: cluster.json could not be written: " + e.getMessage());
    }
  }

  /** The network is the real one, so the results must not claim the scenario's faults. */
  private RunInfo info() {
    RunInfo run = simulation.info();
    return new RunInfo(
        run.scenario(),
        run.seed(),
        run.measureFromMs(),
        run.measureToMs(),
        run.expectations(),
        run.provenance(),
        run.listeners(),
        new RunConditions(
            run.conditions().alternative(), run.conditions().settings(), NetworkFaults.NONE));
  }

  private void pause() {
    deployment.checkAlive();
    LockSupport.parkNanos(POLL.toNanos());
  }

  /** Stops the cluster. Any thread may call it. */
  @Override
  public void close() {
    timers.shutdownNow();
    deployment.close();
  }
}
