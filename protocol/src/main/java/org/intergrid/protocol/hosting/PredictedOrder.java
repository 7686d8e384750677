package org.intergrid.protocol.hosting;

import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;
import org.jspecify.annotations.Nullable;

/**
 * Shortest first, by what a user's work has really taken. Estimates are mostly far too long, and
 * the mean of the user's last two run times is a better guess.
 */
public final class PredictedOrder implements QueueOrder {
  /** The key of how many users are remembered. Every other key is a number. */
  private static final String USERS = "users";

  private @Nullable PolicyContext context;

  @Override
  public String name() {
    return "shortest-predicted";
  }

  @Override
  public String summary() {
    return "The shortest first, going by the mean of its user's last two run times, or by its estimate if that is less.";
  }

  @Override
  public void attach(PolicyContext context) {
    this.context = context;
  }

  @Override
  public double rank(WaitingWork work) {
    List<Double> runsMs = context().memory().getNumbers(keyOf(work));
    double estimateMs = (double) work.estimateMs();
    return runsMs.isEmpty()
        ? estimateMs
        : Math.min(estimateMs, (runsMs.get(0) + runsMs.get(runsMs.size() - 1)) / 2);
  }

  @Override
  public void onEnd(EndedWork ended) {
    boolean guest =
        context().component() == PolicyContext.ComponentKind.SITE && !ended.work().local();
    if (ended.ending() != EndedWork.Ending.COMPLETED || guest) {
      return;
    }
    Memory known = context().memory();
    String key = keyOf(ended.work());
    List<Double> runsMs = known.getNumbers(key);
    if (runsMs.isEmpty()) {
      if (known.getLong(USERS, 0) == Memory.MAX_KEYS - 1) {
        // Most of so many users have gone for good, and the others are soon learnt again.
        known.keys("").forEach(known::remove);
      }
      known.putLong(USERS, known.getLong(USERS, 0) + 1);
    }
    double runMs = (double) ended.runMs();
    known.putNumbers(
        key, runsMs.isEmpty() ? List.of(runMs) : List.of(runsMs.get(runsMs.size() - 1), runMs));
  }

  private PolicyContext context() {
    return Objects.requireNonNull(context);
  }

  /** A hash, because a user's name may be longer than a key can be. */
  private static String keyOf(WaitingWork work) {
    return Long.toString(Draws.mix(Draws.mix(0, work.grid()), work.user()));
  }
}
