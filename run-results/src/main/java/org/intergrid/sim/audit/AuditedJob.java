package org.intergrid.sim.audit;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.LocalJob;

/** A local job that has not ended. */
final class AuditedJob {
  final LocalJob queued;
  final long number;

  /** Its site's speed when it came. */
  private final double speed;

  boolean running;
  long startMs;
  long reservedMs = Times.NEVER;

  /** It has overflowed, and left the site's queue. */
  boolean withGrid;

  AuditedJob(LocalJob queued, long number, double speed) {
    this.queued = queued;
    this.number = number;
    this.speed = speed;
  }

  long estimateMs() {
    return Math.max(1, Times.atSpeed(Math.max(queued.getEstimateMs(), queued.getRunMs()), speed));
  }
}
