package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.Children;
import org.intergrid.cluster.node.ClusterFile;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.EpochBegun;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.RunFailed;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.RunPulse;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/** Starts nodes for a run, and watches them and the journal until the run ends. */
final class Launcher {
  private static final int MAX_EPOCHS_WITHOUT_PROGRESS = 10;
  private static final int MAX_LAUNCHES_WITHOUT_PROGRESS = 3;
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(1);
  private static final Duration SILENCE_AFTER_DEATH = Duration.ofSeconds(90);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(15);

  private final RunPlan plan;
  private final RunNotes notes;
  private final Playback playback;
  private final Consumer<String> notices;
  private final Path logs;
  private int epochsSinceCheckpoint;
  private int launchesSinceCheckpoint;

  Launcher(RunPlan plan, RunNotes notes, Playback playback, Consumer<String> notices) {
    this.plan = plan;
    this.notes = notes;
    this.playback = playback;
    this.notices = notices;
    logs = plan.out().resolve("logs");
  }

  /** Returns the run's note as it stands at the end. */
  RunNote finish(RunNote unfinished) throws IOException {
    ClusterOptions cluster = plan.cluster();
    RunNote.Builder run =
        unfinished.toBuilder().setRemoteNodes(cluster.remoteNodes()).clearFailure();
    if (cluster.nodes() > 0) {
      run.setLocalNodes(cluster.nodes());
    }
    if (isOpen()) {
      byte[] bundle = plan.subject().source().pack(plan.subject().arguments());
      run.setBundlePieces(notes.saveBundle(run.getId(), bundle));
    }
    try {
      while (!playback.ended()) {
        if (++launchesSinceCheckpoint > MAX_LAUNCHES_WITHOUT_PROGRESS) {
          throw new CouldNotFinish("the nodes keep dying; see " + logs);
        }
        notes.save(run.setLaunch(run.getLaunch() + 1).build());
        launch(run.build());
      }
      return run.build();
    } catch (CouldNotFinish | BadInput e) {
      tellJoinedHosts(run.setFailure(String.valueOf(e.getMessage())).build());
      throw e instanceof BadInput
          ? e
          : new CouldNotFinish(
              e.getMessage() + "\nThe same command with --resume goes on from the last checkpoint.",
              e);
    }
  }

  private boolean isOpen() {
    return plan.cluster().isOpen() && plan.journalUrl() != null;
  }

  private void tellJoinedHosts(RunNote failed) {
    try {
      if (isOpen()) {
        notes.save(failed);
      }
    } catch (Journal.Unavailable e) {
      // Those hosts will stop anyway, when they miss the heartbeat.
    }
  }

  private void launch(RunNote run) {
    ClusterFile.remove(plan.out());
    Children.Plan each =
        SteppedNode.plan(
            run,
            plan.subject().source(),
            plan.subject().arguments(),
            plan.cluster().settings().withJournal(notes.journal().database()),
            logs);
    try (Children children = Children.launch(each, run.getLocalNodes(), List.of())) {
      new LaunchMonitor(run, children).awaitEndOrCollapse();
    }
  }

  /** Follows one launch through the journal, and notices when its nodes have all died. */
  private final class LaunchMonitor {
    private final RunNote run;
    private final Children children;
    private final RunPulse.Builder heartbeat;
    private final Stopwatch sinceJournal = new Stopwatch();
    private final Stopwatch sinceCoordinator = new Stopwatch();
    private final Stopwatch sinceHeartbeat = new Stopwatch();
    private List<String> members = List.of();
    private int aliveAtLastEvent;

    LaunchMonitor(RunNote run, Children children) {
      this.run = run;
      this.children = children;
      aliveAtLastEvent = run.getLocalNodes();
      heartbeat = RunPulse.newBuilder().setId(run.getId()).setLaunch(run.getLaunch());
      children.all().forEach(child -> heartbeat.addSeeds(child.endpoint().toString()));
    }

    void awaitEndOrCollapse() {
      if (run.getRemoteNodes() > 0) {
        notices.accept(
            "Waiting for %d more, each started with: intergrid join %s --journal URL ..."
                .formatted(run.getRemoteNodes(), heartbeat.getSeeds(0)));
      }
      while (!playback.ended()) {
        if (!readJournal()) {
          if (hasCollapsed()) {
            notices.accept("The cluster has fallen apart; starting its nodes again.");
            return;
          }
          Stopwatch.pause();
        }
      }
    }

    private boolean readJournal() {
      try {
        if (isOpen() && sinceHeartbeat.exceeds(HEARTBEAT_INTERVAL)) {
          sinceHeartbeat.reset();
          notes.saveHeartbeat(heartbeat.setBeat(heartbeat.getBeat() + 1).build());
        }
        boolean news = playback.advance(this::see);
        sinceJournal.reset();
        return news;
      } catch (Journal.Unavailable e) {
        if (plan.journalUrl() == null || sinceJournal.exceeds(plan.journalTimeout())) {
          throw e;
        }
        sinceCoordinator.reset();
        return false;
      }
    }

    private void see(Message event) {
      sinceCoordinator.reset();
      aliveAtLastEvent = children.alive().size();
      if (event instanceof CheckpointCompleted) {
        epochsSinceCheckpoint = 0;
        launchesSinceCheckpoint = 0;
      } else if (event instanceof EpochBegun epoch
          && ++epochsSinceCheckpoint > MAX_EPOCHS_WITHOUT_PROGRESS) {
        throw new CouldNotFinish(
            "no progress in %d attempts; the last ended because %s (see %s)"
                .formatted(MAX_EPOCHS_WITHOUT_PROGRESS, epoch.getReason(), logs));
      } else if (event instanceof MembersSeen seen && seen.getLaunch() == run.getLaunch()) {
        List<String> now = seen.getOldestFirstList();
        members.stream()
            .filter(member -> !now.contains(member))
            .forEach(member -> notices.accept("Node " + member + " is gone; the others go on."));
        members = now;
        ClusterFile.write(plan.out(), children.all(), now.stream().map(Endpoint::parse).toList());
      } else if (event instanceof RunFailed failed) {
        throw failed.getBadInput()
            ? new BadInput(failed.getCause())
            : new CouldNotFinish(failed.getCause() + " (see " + logs + ")");
      }
    }

    private boolean hasCollapsed() {
      if (children.isStopping()) {
        throw new CouldNotFinish("interrupted");
      }
      children.all().forEach(Child::throwIfFailed);
      int alive = children.alive().size();
      boolean died = alive < aliveAtLastEvent;
      // Nodes on other hosts may be going on without these, so a second cluster must not start.
      if (!isOpen()
          && (alive == 0
              || (died && (members.isEmpty() || sinceCoordinator.exceeds(SILENCE_AFTER_DEATH))))) {
        return true;
      }
      if (sinceCoordinator.exceeds(died || alive == 0 ? SILENCE_AFTER_DEATH : LONGEST_SILENCE)) {
        throw new CouldNotFinish(
            (members.isEmpty() ? "the cluster did not form" : "the cluster has stopped")
                + "; see "
                + logs);
      }
      return false;
    }
  }
}
