package org.intergrid.sim.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.rows.LeaseRow;

/** Tells which jobs began their last attempts with the slots of a lease. */
final class StartingLeases {
  /** So many of a lease's slots were one job's. */
  record JobShare(FinishedJob job, int slots) {}

  /** The parts of one heterogeneous job have ids like {@code a/s#70+0} and {@code a/s#70+1}. */
  private record StartedGroup(String stem, long startMs) {}

  private final Map<String, FinishedJob> byId = new HashMap<>();
  private final Map<StartedGroup, List<FinishedJob>> parts = new HashMap<>();
  private final long leasesFromMs;

  StartingLeases(ResultFolder results, List<FinishedJob> jobs) {
    leasesFromMs = results.leasesFromMs();
    for (FinishedJob job : jobs) {
      if (job.started()) {
        byId.put(job.id(), job);
        if (isPart(job)) {
          parts.computeIfAbsent(group(job), unused -> new ArrayList<>()).add(job);
        }
      }
    }
  }

  private static boolean isPart(FinishedJob job) {
    return job.local() && job.id().contains("+");
  }

  private static StartedGroup group(FinishedJob part) {
    return new StartedGroup(part.id().substring(0, part.id().lastIndexOf('+')), part.startMs());
  }

  /** None for a lease of a lost attempt, or one that came of a resize. */
  List<JobShare> shares(LeaseRow lease) {
    FinishedJob job = byId.get(lease.id());
    if (job == null || !beganWith(job, lease)) {
      return List.of();
    }
    // Parts that overflow together have one lease, under the id of the longest.
    if (isPart(job) && !lease.via().isEmpty() && lease.slots() > job.slots()) {
      return Objects.requireNonNull(parts.get(group(job))).stream()
          .map(part -> new JobShare(part, part.slots()))
          .toList();
    }
    return List.of(new JobShare(job, lease.slots()));
  }

  private boolean beganWith(FinishedJob job, LeaseRow lease) {
    long atMs = Math.max(job.startMs(), leasesFromMs);
    return lease.startMs() <= atMs
        && (lease.endMs() > atMs || (lease.endMs() == atMs && job.endMs() == atMs));
  }
}
