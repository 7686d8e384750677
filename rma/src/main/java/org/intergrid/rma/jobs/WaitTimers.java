package org.intergrid.rma.jobs;

import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.SiteConfig;

/**
 * When each waiting job is to be offered to the grid, and when it is to be rejected for its wait.
 */
final class WaitTimers {
  final Timers overflows = new Timers();
  final Timers expiries = new Timers();
  private long overflowAfterMs = Times.NEVER;
  private long maxWaitMs = Times.NEVER;

  void configure(SiteConfig config, List<ActiveJob> waiting) {
    overflowAfterMs = config.hasOverflowAfterMs() ? config.getOverflowAfterMs() : Times.NEVER;
    maxWaitMs = config.hasMaxWaitMs() ? config.getMaxWaitMs() : Times.NEVER;
    waiting.stream()
        .sorted(Comparator.comparingLong(job -> job.submitOrder))
        .forEach(this::timeOverflow);
    waiting.forEach(job -> expiries.set(job.id(), lastStartMs(job)));
  }

  long nextMs() {
    return Math.min(overflows.nextMs(), expiries.nextMs());
  }

  void enter(ActiveJob job) {
    timeOverflow(job);
    if (maxWaitMs != Times.NEVER) {
      expiries.set(job.id(), lastStartMs(job));
    }
  }

  void leave(ActiveJob job) {
    if (overflows.nextMs() != Times.NEVER) {
      overflows.clear(job.id());
    }
    if (expiries.nextMs() != Times.NEVER) {
      expiries.clear(job.id());
    }
  }

  void timeOverflow(ActiveJob job) {
    // A site without overflow must not pay for a look-up with every job.
    if (overflowAfterMs != Times.NEVER || overflows.nextMs() != Times.NEVER) {
      overflows.set(job.id(), overflowMs(job));
    }
  }

  /** When a job is to be offered to the grid, or NEVER. */
  long overflowMs(ActiveJob job) {
    if (job.isRunning()) {
      return Times.NEVER;
    }
    // The parts of a heterogeneous job go together, and have all come once its instant is over.
    long firstMs =
        Times.plus(job.submitMs, Math.max(overflowAfterMs, WaitingGroups.isPart(job) ? 1 : 0));
    if (job.overflow() == Overflow.RETURNED && job.renewal != null) {
      return Math.max(firstMs, job.renewal.getAtMs());
    }
    return job.overflow() == Overflow.NOT_OFFERED ? firstMs : Times.NEVER;
  }

  /** When a waiting job is rejected, or NEVER. One that has started before has met the limit. */
  long lastStartMs(ActiveJob job) {
    return job.startMs != Times.NEVER ? Times.NEVER : Times.plus(job.submitMs, maxWaitMs);
  }
}
