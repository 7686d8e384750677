package org.intergrid.engine;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.intergrid.engine.network.Interference;
import org.intergrid.engine.network.Interferences;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.StepCounter;
import org.intergrid.engine.network.UnusedStep;
import org.intergrid.engine.network.UsedStep;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * A script's steps, for a host that sees only some of a run's transmissions, or sees them again
 * after a rollback. Which are "the next three" depends on every sender, so the whole model is run
 * here, just ahead of the host and only until the steps are used up. A run is deterministic, so
 * every node comes to the same answers, and none has anything to journal.
 */
public final class RehearsedSteps implements Interferences {
  /**
   * A host that runs ahead may give a number to a later transmission than the real run does. With
   * the real one's fate, that would arrive before it was sent, so the time is part of the key.
   */
  private record Sending(Address from, long sentMs, long sequence) {}

  private final Function<Interferences, Model> models;
  private final StepCounter counter;
  private final long firstMs;
  private final Map<Sending, Interference> found = new HashMap<>();
  private @Nullable Engine engine;
  private boolean over;

  /**
   * Runs nothing until it is asked.
   *
   * @param steps in order of time
   * @param models gives the model whose network asks the argument what to do
   */
  public RehearsedSteps(List<MessageStep> steps, Function<Interferences, Model> models) {
    this.models = models;
    counter = new StepCounter(steps);
    firstMs = steps.isEmpty() ? Times.NEVER : steps.get(0).startMs();
    over = steps.isEmpty();
  }

  @Override
  public synchronized @Nullable Interference with(
      Address from, Address to, long sentMs, long sequence, Message payload) {
    if (sentMs < firstMs) {
      return null;
    }
    rehearseThrough(sentMs);
    return found.get(new Sending(from, sentMs, sequence));
  }

  /** What the steps take in the whole run. */
  public synchronized List<UsedStep> used() {
    rehearseThrough(Times.NEVER);
    return counter.used();
  }

  /** The steps that take nothing in the whole run. */
  public synchronized List<UnusedStep> unused() {
    rehearseThrough(Times.NEVER);
    return counter.unused();
  }

  private void rehearseThrough(long untilMs) {
    if (over) {
      return;
    }
    Engine running =
        engine == null ? new Engine(models.apply(this::note), (atMs, source, event) -> {}) : engine;
    // A tentative turn outlives a failure here, and a second start would count the steps twice.
    engine = running;
    while (!over && running.nextMs() <= untilMs) {
      over = !running.step() || counter.isOver(running.nowMs());
    }
    engine = over ? null : running;
  }

  private @Nullable Interference note(
      Address from, Address to, long sentMs, long sequence, Message payload) {
    Interference interference = counter.with(from, to, sentMs, sequence, payload);
    if (interference != null) {
      found.put(new Sending(from, sentMs, sequence), interference);
    }
    return interference;
  }
}
