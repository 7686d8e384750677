package org.intergrid.cluster.stepped;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.Children;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.Scratch;
import org.intergrid.cluster.node.Stopwatch;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.RunPulse;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/** Lends this host's nodes to a run that another launched. The journal supplies the scenario. */
public final class JoiningHost {
  private static final Duration TIMEOUT = Duration.ofMinutes(3);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
  private static final Duration WAIT_FOR_OUTCOME = Duration.ofSeconds(5);

  private final RunNotes notes;
  private final Endpoint seed;

  /** For the run whose first node listens at the seed. */
  public JoiningHost(Journal journal, Endpoint seed) {
    this.notes = new RunNotes(journal);
    this.seed = seed;
  }

  /**
   * Returns when the run has finished, and throws {@link CouldNotFinish} if this host drops out.
   */
  public void serve(ClusterOptions cluster, ModelSource source, String version, Path logs) {
    RunPulse heartbeat = awaitHeartbeat();
    RunNote run = notes.find(heartbeat.getId()).orElseThrow();
    if (!run.getVersion().equals(version)) {
      throw new BadInput(
          "the run at %s has version %s, and this host has %s"
              .formatted(seed, run.getVersion(), version));
    }
    try (Scratch scratch = new Scratch()) {
      List<String> model = source.unpack(notes.bundle(run), scratch.folder());
      Children.Plan each =
          SteppedNode.plan(
              run, source, model, cluster.settings().withJournal(notes.journal().database()), logs);
      List<Endpoint> seeds = heartbeat.getSeedsList().stream().map(Endpoint::parse).toList();
      try (Children children = Children.launch(each, cluster.nodes(), seeds)) {
        watch(children, heartbeat, logs);
      }
    } catch (IOException e) {
      throw new CouldNotFinish("cannot unpack the scenario: " + e.getMessage(), e);
    }
  }

  // A dead launcher leaves its last heartbeat behind, so this waits for one that changes.
  private RunPulse awaitHeartbeat() {
    Optional<RunPulse> first = notes.heartbeatAt(seed);
    for (Stopwatch waited = new Stopwatch(); !waited.exceeds(TIMEOUT); Stopwatch.pause()) {
      Optional<RunPulse> now = notes.heartbeatAt(seed);
      if (now.isPresent() && !now.equals(first)) {
        return now.get();
      }
    }
    throw new CouldNotFinish(
        notes.journal()
            + ": no run is going on at "
            + seed
            + "; write the address as its --bind does");
  }

  private void watch(Children children, RunPulse joined, Path logs) {
    RunPulse last = joined;
    Stopwatch sinceHeartbeat = new Stopwatch();
    Stopwatch sincePoll = new Stopwatch();
    Stopwatch sinceMember = new Stopwatch();
    for (; !sinceHeartbeat.exceeds(TIMEOUT); Stopwatch.pause()) {
      if (children.alive().stream().anyMatch(Child::hasJoined)) {
        sinceMember.reset();
      }
      if (sincePoll.exceeds(POLL_INTERVAL)) {
        sincePoll.reset();
        try {
          if (isFinished(joined)) {
            return;
          }
          RunPulse now = notes.heartbeatAt(seed).orElse(last);
          if (!now.getId().equals(joined.getId())) {
            throw new CouldNotFinish("another run has taken this one's place; join again");
          } else if (!now.equals(last)) {
            last = now;
            sinceHeartbeat.reset();
          }
        } catch (Journal.Unavailable e) {
          // The launcher decides how long to wait for the database.
        }
      }
      if (sinceMember.exceeds(children.alive().isEmpty() ? WAIT_FOR_OUTCOME : TIMEOUT)) {
        throw new CouldNotFinish(droppedOut(children) + " (see " + logs + ")");
      }
    }
    throw new CouldNotFinish("the run's launcher, or its journal, has gone");
  }

  private boolean isFinished(RunPulse joined) {
    RunNote run =
        notes.find(joined.getId()).orElseThrow(() -> new CouldNotFinish("the run was replaced"));
    if (!run.getFailure().isEmpty()) {
      throw new CouldNotFinish("the run stopped: " + run.getFailure());
    }
    if (run.getLaunch() != joined.getLaunch()) {
      throw new CouldNotFinish("the run was launched anew; join again");
    }
    return run.getFinished();
  }

  private static String droppedOut(Children children) {
    return children.all().stream()
        .flatMap(child -> child.failure().stream())
        .findFirst()
        .orElse(
            children.all().stream().anyMatch(Child::hasJoined)
                ? "this host's nodes are no longer in the cluster"
                : "could not join; check the addresses, the firewall and the certificates");
  }
}
