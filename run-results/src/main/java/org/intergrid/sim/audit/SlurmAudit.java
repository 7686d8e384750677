package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPartition;

/** Checks each start under the {@code slurm} scheduler against partitions, limits and groups. */
final class SlurmAudit {

  /** A job that has not ended. */
  private record SubmittedJob(LocalJob job, long atMs) {
    SubmittedGroup group() {
      return new SubmittedGroup(job.getBatch().getGroup(), atMs);
    }
  }

  private final ViolationLog log;
  private final Map<String, SubmittedJob> jobs = new HashMap<>();

  /** The waiting jobs of each heterogeneous group. */
  private final Map<SubmittedGroup, Set<String>> waitingInGroup = new HashMap<>();

  /** The groups of which a job has started at this instant. */
  private final Set<SubmittedGroup> startedGroups = new LinkedHashSet<>();

  private SiteConfig site;
  private LimitAudit limits;

  SlurmAudit(SiteConfig site, ViolationLog log) {
    this.log = log;
    this.site = site;
    limits = new LimitAudit(site.getSlurm());
  }

  private void configure(SiteConfig config) {
    site = config;

    // Jobs that began under other settings are not held to these.
    limits = new LimitAudit(config.getSlurm());
  }

  void accept(Message event) {
    if (event instanceof SiteConfigured e && !e.getConfig().getSlurm().equals(site.getSlurm())) {
      configure(e.getConfig());
    } else if (event instanceof LocalJobQueued e) {
      SubmittedJob submitted = new SubmittedJob(e.getJob(), log.nowMs);
      jobs.put(e.getJob().getId(), submitted);
      setWaiting(submitted, true);
    } else if (event instanceof LocalJobStarted e && site.hasSlurm()) {
      started(e);
    } else if (event instanceof LocalJobInterrupted e) {
      limits.stop(e.getId());
    } else if (event instanceof JobEnded e) {
      leave(e.getId());
    } else if (event instanceof OverflowChanged e && e.getState() == Overflow.ENDED_ELSEWHERE) {
      leave(e.getId());
    }
  }

  private void leave(String id) {
    limits.stop(id);
    SubmittedJob left = jobs.remove(id);
    if (left != null) {
      setWaiting(left, false);
    }
  }

  private void setWaiting(SubmittedJob submitted, boolean waiting) {
    LocalJob job = submitted.job;
    if (job.getBatch().getGroupSize() > 1) {
      SubmittedGroup group = submitted.group();
      Set<String> members = waitingInGroup.computeIfAbsent(group, unused -> new TreeSet<>());
      if (waiting) {
        members.add(job.getId());
      } else if (members.remove(job.getId()) && members.isEmpty()) {
        waitingInGroup.remove(group);
      }
    }
  }

  private void started(LocalJobStarted start) {
    SubmittedJob submitted = jobs.get(start.getId());
    if (submitted == null) {
      return;
    }
    LocalJob job = submitted.job;
    if (job.getBatch().getGroupSize() > 1) {
      setWaiting(submitted, false);
      startedGroups.add(submitted.group());
    }
    SlurmConfig slurm = site.getSlurm();
    String usual = slurm.getPartitions(slurm.getDefaultPartition()).getName();
    List<String> named = job.getBatch().getPartitionsList();
    SlurmPartition partition =
        slurm.getPartitionsList().stream()
            .filter(one -> one.getName().equals(start.getPartition()))
            .findAny()
            .orElse(null);
    if (partition == null
        || !(named.isEmpty() || usual.isEmpty() ? List.of(usual) : named)
            .contains(partition.getName())) {
      report(job, "in partition '" + start.getPartition() + "', to which it was not submitted");
      return;
    }
    for (NodeShare share : start.getSharesList()) {
      if (partition.getNodesCount() > 0
          && Collections.binarySearch(partition.getNodesList(), share.getNode()) < 0) {
        report(
            job,
            "on node number "
                + (share.getNode() + 1)
                + ", which is not in partition "
                + partition.getName());
      }
    }
    double speed = site.getSlotType().getSpeed();
    long estimateMs =
        (long) (Math.max(job.getEstimateMs(), job.getRunMs()) / (speed == 0 ? 1 : speed));
    limits
        .start(job, estimateMs, partition, start.getSharesList())
        .forEach(limit -> report(job, "over " + limit));
  }

  private void report(LocalJob job, String problem) {
    log.report(Invariant.SLURM_RULES, job.getId() + " started " + problem);
  }

  void endInstant() {
    for (SubmittedGroup group : startedGroups) {
      for (String id : waitingInGroup.getOrDefault(group, Set.of())) {
        if (Objects.requireNonNull(jobs.get(id)).atMs < log.nowMs) {
          log.report(Invariant.SLURM_RULES, id + " was left waiting when its group started");
        }
      }
    }
    startedGroups.clear();
  }
}
