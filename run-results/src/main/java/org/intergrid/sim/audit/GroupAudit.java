package org.intergrid.sim.audit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.SiteConfig;

/**
 * Checks that the parts of a heterogeneous job first start together. {@link SlurmAudit} does so for
 * Slurm.
 */
final class GroupAudit {
  private static final class WatchedGroup {
    private int queued;
    private long startMs = Times.NEVER;
    private final Set<String> waiting = new HashSet<>();
  }

  private final String site;
  private final ViolationLog log;
  private final Map<SubmittedGroup, WatchedGroup> groups = new HashMap<>();

  GroupAudit(String site, ViolationLog log) {
    this.site = site;
    this.log = log;
  }

  static boolean appliesTo(SiteConfig config) {
    return !config.hasSlurm() && !config.getProvisioning().getName().equals("partitions");
  }

  void queued(SubmittedGroup arrival, LocalJob part) {
    WatchedGroup group = groups.get(arrival);
    if (group == null || group.queued == part.getBatch().getGroupSize()) {
      group = new WatchedGroup();
      groups.put(arrival, group);
    }
    group.queued++;
    group.waiting.add(part.getId());
  }

  void started(SubmittedGroup arrival, LocalJob job) {
    WatchedGroup group = groups.get(arrival);
    if (group != null && group.waiting.remove(job.getId())) {
      if (group.queued == job.getBatch().getGroupSize()
          && group.startMs != Times.NEVER
          && group.startMs != log.nowMs) {
        log.report(
            Invariant.FULL_RUN,
            site + " started " + job.getId() + " apart from the rest of its group");
      }
      group.startMs = log.nowMs;
      if (group.waiting.isEmpty() && group.queued == job.getBatch().getGroupSize()) {
        groups.remove(arrival);
      }
    }
  }

  /**
   * The job has ended, here or in the grid. If it never started, the rest are free to go without
   * it.
   */
  void left(SubmittedGroup arrival, LocalJob job) {
    WatchedGroup group = groups.get(arrival);
    if (group != null && (group.waiting.contains(job.getId()) || group.waiting.isEmpty())) {
      groups.remove(arrival);
    }
  }
}
