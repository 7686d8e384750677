package org.intergrid.engine.network;

import com.google.protobuf.Message;
import java.util.function.Consumer;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Timing;
import org.jspecify.annotations.Nullable;

/** Fixed delays, with faults that depend only on the seed, the link and the sequence number. */
public final class SimulatedNetwork implements Network {
  private final long seed;
  private final Delays delays;
  private final NetworkFaults faults;
  private final Interferences interferences;
  private final @Nullable Consumer<Passage> observer;
  private final boolean plain;

  /** A network that nobody watches, and that leaves the steps of the faults undone. */
  public SimulatedNetwork(long seed, Timing timing, NetworkFaults faults) {
    this(seed, timing, faults, Interferences.NONE, null);
  }

  /**
   * A network that does what a script says.
   *
   * @param interferences what the steps of the faults come to
   * @param observer is told of each transmission as it is sent
   */
  public SimulatedNetwork(
      long seed,
      Timing timing,
      NetworkFaults faults,
      Interferences interferences,
      @Nullable Consumer<Passage> observer) {
    this.seed = Draws.mix(seed, "network");
    this.delays = new Delays(timing);
    this.faults = faults;
    this.interferences = interferences;
    this.observer = observer;
    this.plain = !faults.any() && faults.steps().isEmpty() && observer == null;
  }

  @Override
  public long shortestDelayMs() {
    return delays.shortestMs();
  }

  @Override
  public long shortestBetweenGridsMs() {
    return delays.shortestBetweenGridsMs();
  }

  @Override
  public void carry(
      Address from,
      Address to,
      long sentMs,
      long sequence,
      Message payload,
      Consumer<Envelope> out) {
    long atMs = Math.addExact(sentMs, delays.betweenMs(from, to));

    if (plain) {
      out.accept(new Envelope(from, to, atMs, 2 * sequence, payload));
    } else {
      carryWithFaults(new Envelope(from, to, atMs, sequence, payload), sentMs, out);
    }
  }

  /** Takes the envelope as a sound network would deliver it, but with the sender's own number. */
  private void carryWithFaults(Envelope sound, long sentMs, Consumer<Envelope> out) {
    Address from = sound.from();
    Address to = sound.to();
    NetworkFaults now = sentMs < 0 ? NetworkFaults.NONE : faults;
    Interference scripted = interferences.with(from, to, sentMs, sound.sequence(), sound.payload());
    long atMs = sound.atMs() + (scripted == null ? 0 : scripted.leavesMs() - sentMs);
    boolean dropped = scripted != null && scripted.is(MessageStep.Mishap.DROP);
    boolean doubled = scripted != null && scripted.is(MessageStep.Mishap.DUPLICATE);
    long key =
        Draws.mix(Draws.mix(Draws.mix(seed, from.toString()), to.toString()), sound.sequence());
    int copies = !dropped && (doubled || draw(key, 0) < now.duplicates()) ? 2 : 1;
    for (int copy = 0; copy < copies; copy++) {
      long arrivalMs = atMs + (long) (draw(key, 1 + copy) * (now.jitterMs() + 1));
      NetworkFaults.Blackout blackout = blackoutOf(now, from, to, sentMs, arrivalMs);
      boolean arrives = !dropped && blackout == null && draw(key, 3 + copy) >= now.loss();
      if (arrives) {
        out.accept(new Envelope(from, to, arrivalMs, 2 * sound.sequence() + copy, sound.payload()));
      }
      if (observer != null) {
        observer.accept(
            new Passage(
                from,
                to,
                sentMs,
                arrives ? arrivalMs : Times.NEVER,
                sound.payload(),
                copy > 0,
                blackout,
                scripted));
      }
    }
  }

  private static double draw(long key, int purpose) {
    return Draws.uniform(Draws.mix(key, purpose));
  }

  private static NetworkFaults.@Nullable Blackout blackoutOf(
      NetworkFaults faults, Address from, Address to, long sentMs, long arrivalMs) {
    for (NetworkFaults.Blackout blackout : faults.blackouts()) {
      if (sentMs < blackout.endMs()
          && arrivalMs >= blackout.startMs()
          && blackout.separates(from, to)) {
        return blackout;
      }
    }
    return null;
  }
}
