package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.sim.audit.waste.SiteUse.LocalClaim;
import org.jspecify.annotations.Nullable;

/** A local job that has not ended. */
final class AuditedJob {
  static final Comparator<AuditedJob> BY_SUBMISSION = (a, b) -> Long.compare(a.number, b.number);

  final LocalJob queued;
  final long number;

  // These are copies, because by the job's end its message has long left the processor's cache.
  final int slots;
  final long runMs;
  private final long workMs;

  /** Null unless it is a part of a heterogeneous job. */
  final @Nullable SubmittedGroup group;

  /** Its site's speed when it came. */
  private final double speed;

  boolean running;
  long startMs;
  long reservedMs = Times.NEVER;

  /** It has overflowed, and left the site's queue. */
  boolean withGrid;

  AuditedJob(LocalJob queued, long number, long submitMs, double speed) {
    this.queued = queued;
    this.number = number;
    this.speed = speed;
    slots = queued.getSlots();
    runMs = queued.getRunMs();
    workMs = Math.max(queued.getEstimateMs(), runMs);
    group =
        queued.getBatch().getGroupSize() > 1
            ? new SubmittedGroup(queued.getBatch().getGroup(), submitMs)
            : null;
  }

  long estimateMs() {
    return Math.max(1, Times.atSpeed(workMs, speed));
  }

  /** What these jobs claim of their site, in their order. */
  static List<LocalClaim> claims(List<AuditedJob> jobs) {
    List<LocalClaim> claims = new ArrayList<>(jobs.size());
    Map<SubmittedGroup, Integer> groupPlaces = new HashMap<>();
    for (AuditedJob job : jobs) {
      if (job.withGrid) {
        continue;
      }
      // The parts of a heterogeneous job wait as one, as wide as all and as long as the longest.
      Integer place =
          job.running || job.group == null
              ? null
              : groupPlaces.putIfAbsent(job.group, claims.size());
      if (place == null) {
        claims.add(
            new LocalClaim(job.slots, job.workMs, job.running ? job.startMs : job.reservedMs));
      } else {
        LocalClaim others = claims.get(place);
        claims.set(
            place,
            new LocalClaim(
                others.slots() + job.slots,
                Math.max(others.estimateMs(), job.workMs),
                others.startMs()));
      }
    }
    return claims;
  }
}
