package org.intergrid.engine.network;

import com.google.protobuf.Message;
import java.util.function.Consumer;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.Timing;

/** Fixed delays, with faults that depend only on the seed, the link and the sequence number. */
public final class SimulatedNetwork implements Network {
  private final long seed;
  private final Delays delays;
  private final NetworkFaults faults;
  private final boolean faulty;

  public SimulatedNetwork(long seed, Timing timing, NetworkFaults faults) {
    this.seed = Draws.mix(seed, "network");
    this.delays = new Delays(timing);
    this.faults = faults;
    this.faulty = faults.any();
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
    if (!faulty || sentMs < 0) {
      out.accept(new Envelope(from, to, atMs, 2 * sequence, payload));
      return;
    }
    long key = Draws.mix(Draws.mix(Draws.mix(seed, from.toString()), to.toString()), sequence);
    int copies = draw(key, 0) < faults.duplicates() ? 2 : 1;
    for (int copy = 0; copy < copies; copy++) {
      long arrivalMs = atMs + (long) (draw(key, 1 + copy) * (faults.jitterMs() + 1));
      if (draw(key, 3 + copy) >= faults.loss() && !blackedOut(from, to, sentMs, arrivalMs)) {
        out.accept(new Envelope(from, to, arrivalMs, 2 * sequence + copy, payload));
      }
    }
  }

  private static double draw(long key, int purpose) {
    return Draws.uniform(Draws.mix(key, purpose));
  }

  private boolean blackedOut(Address from, Address to, long sentMs, long arrivalMs) {
    for (NetworkFaults.Blackout blackout : faults.blackouts()) {
      if (sentMs < blackout.endMs()
          && arrivalMs >= blackout.startMs()
          && blackout.separates(from, to)) {
        return true;
      }
    }
    return false;
  }
}
