package org.intergrid.rma.slurm;

import org.intergrid.protocol.wire.SlurmPriority;
import org.intergrid.protocol.wire.SlurmUsage;

/** One user's usage, which grows while jobs run and decays all the time. It needs no timer. */
final class DecayedUsage {
  private static final double MILLION = 1e6;
  private static final double LN_2 = StrictMath.log(2);

  private final SlurmPriority settings;
  private double used;
  private double usedAtRefresh;
  private long atMs;

  /** In millionths, so that starts and ends cancel exactly. */
  private long rate;

  DecayedUsage(SlurmPriority settings, double used) {
    this.settings = settings;
    this.used = used;
  }

  static long rateOf(double billed) {
    return Math.round(billed * MILLION);
  }

  /** The last refresh of priorities that is not after a time. */
  static long refreshMs(SlurmPriority settings, long atMs) {
    return atMs - Math.floorMod(atMs, Math.max(1, settings.getPeriodMs()));
  }

  /** A job has started, or has stopped if the change is negative. */
  void changeRate(long change, long nowMs) {
    if (nowMs > atMs) {
      usedAtRefresh = at(refreshMs(settings, nowMs));
      used = at(nowMs);
      atMs = nowMs;
    }
    rate += change;
  }

  /** The usage at a time, which is either the last refresh or after the last change. */
  double at(long timeMs) {
    if (timeMs < atMs) {
      return usedAtRefresh;
    }
    double spanMs = (double) (timeMs - atMs);
    if (settings.getHalfLifeMs() == 0 || (used == 0 && rate == 0)) {
      return used + rate / MILLION * spanMs;
    }
    double decay = LN_2 / settings.getHalfLifeMs();
    double kept = used * StrictMath.exp(-decay * spanMs);
    return rate == 0 ? kept : kept - rate / MILLION * StrictMath.expm1(-decay * spanMs) / decay;
  }

  SlurmUsage.Builder snapshot() {
    return SlurmUsage.newBuilder().setUsed(used).setUsedAtRefresh(usedAtRefresh).setAtMs(atMs);
  }

  void restore(SlurmUsage saved) {
    used = saved.getUsed();
    usedAtRefresh = saved.getUsedAtRefresh();
    atMs = saved.getAtMs();
  }
}
