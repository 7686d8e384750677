package org.intergrid.engine.network;

import java.util.List;
import java.util.Set;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.protocol.Address;

/**
 * What goes wrong with messages between components, from time zero on.
 *
 * @param loss the chance that a message is lost
 * @param duplicates the chance that it is sent twice
 * @param jitterMs each copy is late by up to this much, so messages may overtake one another
 * @param steps in order of time
 */
public record NetworkFaults(
    double loss,
    double duplicates,
    long jitterMs,
    List<Blackout> blackouts,
    List<MessageStep> steps) {
  public static final NetworkFaults NONE = new NetworkFaults(0, 0, 0, List.of());

  /** A span in which some messages do not get through. */
  public sealed interface Blackout {
    long startMs();

    long endMs();

    boolean separates(Address from, Address to);
  }

  /** Nothing passes between the components of two grids. */
  public record Cut(String first, String second, long startMs, long endMs) implements Blackout {
    @Override
    public boolean separates(Address from, Address to) {
      String a = from.grid();
      String b = to.grid();
      return (a.equals(first) && b.equals(second)) || (a.equals(second) && b.equals(first));
    }
  }

  /** Nothing passes between any grid of one group and any grid of the other. */
  public record NetworkCut(Set<String> first, Set<String> second, long startMs, long endMs)
      implements Blackout {
    @Override
    public boolean separates(Address from, Address to) {
      String a = from.grid();
      String b = to.grid();
      return (first.contains(a) && second.contains(b)) || (second.contains(a) && first.contains(b));
    }
  }

  /** A gateway hears nothing and is not heard. It keeps what it had recorded. */
  public record GatewayOutage(String grid, long startMs, long endMs) implements Blackout {
    @Override
    public boolean separates(Address from, Address to) {
      Address gateway = Address.gateway(grid);
      return from.equals(gateway) || to.equals(gateway);
    }
  }

  public NetworkFaults {
    blackouts = List.copyOf(blackouts);
    steps = List.copyOf(steps);
  }

  /** With no steps that pick messages out. */
  public NetworkFaults(double loss, double duplicates, long jitterMs, List<Blackout> blackouts) {
    this(loss, duplicates, jitterMs, blackouts, List.of());
  }

  /** Whether components need {@code ReliableLinks}. A delay alone keeps each link in order. */
  public boolean any() {
    return loss > 0
        || duplicates > 0
        || jitterMs > 0
        || !blackouts.isEmpty()
        || steps.stream().anyMatch(step -> step.mishap() != MessageStep.Mishap.DELAY);
  }

  /** The slack that lets an exchange survive these faults nearly always. */
  public long slackMs(long longestDelayMs) {
    long resendMs = ReliableLinks.resendAfterMs(longestDelayMs + jitterMs);
    // Enough resends that all of them are lost less than once in 10,000 times, but for back-off.
    double resends = loss > 0 ? StrictMath.log(1e-4) / StrictMath.log(Math.min(loss, 0.8)) : 0;
    return (long) Math.ceil(resends) * resendMs + 6 * jitterMs;
  }
}
