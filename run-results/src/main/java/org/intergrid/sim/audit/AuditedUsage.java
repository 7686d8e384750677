package org.intergrid.sim.audit;

import java.util.HashMap;
import java.util.Map;

/**
 * A site's decayed usage by user. A start adds what its slots would come to if they ran for ever,
 * which is then reached step by step; an end takes the same away.
 */
final class AuditedUsage {
  private static final class UserSteps {
    long slots;

    /** The sum of the user's starts and ends, in slots, each faded by its age. */
    double fadedSlots;

    long atMs;
  }

  private final long halfLifeMs;
  private final Map<String, UserSteps> users = new HashMap<>();

  AuditedUsage(long halfLifeMs) {
    this.halfLifeMs = halfLifeMs;
  }

  void step(String user, int slots, long atMs) {
    UserSteps steps = users.computeIfAbsent(user, unused -> new UserSteps());
    steps.fadedSlots = faded(steps, atMs) + slots;
    steps.slots += slots;
    steps.atMs = atMs;
  }

  private double faded(UserSteps steps, long nowMs) {
    return steps.fadedSlots
        * StrictMath.pow(0.5, (double) Math.max(0, nowMs - steps.atMs) / halfLifeMs);
  }

  double slotMs(String user, long nowMs) {
    UserSteps steps = users.get(user);
    return steps == null ? 0 : (steps.slots - faded(steps, nowMs)) * halfLifeMs / StrictMath.log(2);
  }

  /** How far rounding may have taken {@link #slotMs} off, which grows with the half-life. */
  double noiseSlotMs() {
    return 1 + halfLifeMs * 1e-7;
  }
}
