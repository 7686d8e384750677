package org.intergrid.engine.network;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Deals one run's transmissions out to a script's steps. It must see them all, in the order in
 * which one process sends them. Each goes to the earliest step that covers it and has any count
 * left.
 */
public final class StepCounter implements Interferences {
  private final List<StepUse> uses;
  private final Deque<StepUse> coming;
  private final List<StepUse> active = new ArrayList<>();
  private final Map<List<Address>, Stall> stalls = new HashMap<>();
  private long stallsEndMs = Long.MIN_VALUE;

  private static final class StepUse {
    final MessageStep step;
    final Set<String> sendingGrids = new HashSet<>();
    final Set<String> receivingGrids = new HashSet<>();
    long taken;
    long firstMs;
    long lastMs;
    List<Address> nearMiss = List.of();

    StepUse(MessageStep step) {
      this.step = step;
    }

    void take(Address from, Address to, long sentMs) {
      if (taken == 0) {
        firstMs = sentMs;
      }
      taken++;
      lastMs = sentMs;
      sendingGrids.add(from.grid());
      receivingGrids.add(to.grid());
    }

    UsedStep soFar() {
      return new UsedStep(step, taken, firstMs, lastMs, sendingGrids, receivingGrids);
    }

    boolean isOver(long nowMs) {
      return taken == step.count() || nowMs >= step.endMs();
    }
  }

  /**
   * A link on which a message is delayed. Links keep their order, so all that follows waits too.
   * Otherwise the first resend would overtake the message, and the delay would come to nothing.
   *
   * @param lastFrame the highest that has been delayed. Resends up to it are not delayed a second
   *     time.
   */
  private record Stall(MessageStep step, long endMs, long lastFrame) {}

  /** Takes steps in order of time. */
  public StepCounter(List<MessageStep> steps) {
    uses = steps.stream().map(StepUse::new).toList();
    coming = new ArrayDeque<>(uses);
  }

  @Override
  public @Nullable Interference with(
      Address from, Address to, long sentMs, long sequence, Message payload) {
    while (!coming.isEmpty() && coming.getFirst().step.startMs() <= sentMs) {
      active.add(coming.removeFirst());
    }
    if (active.isEmpty() && sentMs >= stallsEndMs) {
      return null;
    }
    // Acknowledgements have no order to keep.
    boolean ordered = !(payload instanceof Ack);
    List<Address> link = List.of(from, to);
    Stall stall = ordered ? stalls.get(link) : null;

    long frame = payload instanceof Frame framed ? framed.getNumber() : -1;
    boolean delayedAlready = stall != null && frame >= 0 && frame <= stall.lastFrame;
    MessageStep step = take(from, to, sentMs, payload, delayedAlready);
    long ownMs = step == null ? sentMs : Times.plus(sentMs, step.delayMs());
    Interference interference =
        stall != null && stall.endMs > ownMs
            ? new Interference(step, stall.step, stall.endMs)
            : step == null ? null : new Interference(step, null, ownMs);
    if (ordered
        && step != null
        && interference != null
        && interference.is(MessageStep.Mishap.DELAY)) {
      stalls.put(
          link,
          new Stall(
              Objects.requireNonNullElse(interference.behind(), step),
              interference.leavesMs(),
              frame));
      stallsEndMs = Math.max(stallsEndMs, interference.leavesMs());
    }
    return interference;
  }

  private @Nullable MessageStep take(
      Address from, Address to, long sentMs, Message payload, boolean delayedAlready) {
    active.removeIf(use -> use.isOver(sentMs));
    String type =
        payload instanceof Frame frame ? frame.getPayload().getType() : Wire.typeOf(payload);
    for (StepUse use : active) {
      if (!use.step.types().contains(type)) {
        continue;
      }
      if (!use.step.isBetween(from, to)) {
        use.nearMiss = use.nearMiss.isEmpty() ? List.of(from, to) : use.nearMiss;
      } else if (!(delayedAlready && use.step.mishap() == MessageStep.Mishap.DELAY)) {
        use.take(from, to, sentMs);
        return use.step;
      }
    }
    return null;
  }

  /** Whether nothing that is sent from this time on will be touched. */
  public boolean isOver(long nowMs) {
    return coming.isEmpty()
        && nowMs >= stallsEndMs
        && active.stream().allMatch(use -> use.isOver(nowMs));
  }

  /** The steps that have taken something so far. */
  public List<UsedStep> used() {
    return uses.stream().filter(use -> use.taken > 0).map(StepUse::soFar).toList();
  }

  /** The steps that have taken nothing so far. */
  public List<UnusedStep> unused() {
    return uses.stream()
        .filter(use -> use.taken == 0)
        .map(use -> new UnusedStep(use.step, use.nearMiss))
        .toList();
  }
}
