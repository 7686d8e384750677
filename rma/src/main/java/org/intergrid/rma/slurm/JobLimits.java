package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.protocol.wire.SlurmQos;
import org.jspecify.annotations.Nullable;

/**
 * The limits that hold for a job in one partition. Each limit comes from the first of these that
 * sets it: the partition's QOS, the job's QOS, its association, and the accounts above that. Only
 * the totals of associations all hold at once.
 */
final class JobLimits {
  /** A limit on running jobs, less what an earlier one overrides. */
  private record SharedLimit(String owner, SlurmLimits limits, RunningTally tally) {}

  private final Map<List<Object>, RunningTally> tallies;
  private final List<SharedLimit> shared = new ArrayList<>();
  private final SlurmLimits perJob;

  /**
   * Finds the limits.
   *
   * @param qualities the job's QOS and its partition's, the one that prevails first
   * @param tallies the site's, to which those that are missing are added
   */
  JobLimits(List<SlurmQos> qualities, Association user, Map<List<Object>, RunningTally> tallies) {
    this.tallies = tallies;
    SlurmQos earlier = SlurmQos.getDefaultInstance();
    String userName = user.settings.getName();
    String account = user.settings.getParent();
    for (SlurmQos qos : qualities) {
      String name = "QOS " + qos.getName();
      add(name, List.of(name), qos.getTotal(), earlier.getTotal());
      add(name, List.of(name, "user", userName), qos.getPerUser(), earlier.getPerUser());
      add(name, List.of(name, "account", account), qos.getPerAccount(), earlier.getPerAccount());
      earlier = qos.toBuilder().mergeFrom(earlier).build();
    }
    if (user.settings.hasMaxJobs()) {
      add(
          "user " + userName,
          List.of(user, "jobs"),
          SlurmLimits.newBuilder().setJobs(user.settings.getMaxJobs()).build(),
          earlier.getPerUser().toBuilder().mergeFrom(earlier.getPerAccount()).build());
    }
    for (Association at = user; at != null; at = at.parent) {
      String name = (at.isUser ? "user " : "account ") + at.settings.getName();
      add(name, List.of(at), at.settings.getTotal(), earlier.getTotal());
    }
    perJob = user.settings.getPerJob().toBuilder().mergeFrom(earlier.getPerJob()).build();
  }

  private void add(String owner, List<Object> key, SlurmLimits limits, SlurmLimits overriding) {
    if (limits.getSerializedSize() == 0) {
      return;
    }
    SlurmLimits.Builder left = limits.toBuilder();
    overriding.getAllFields().keySet().forEach(left::clearField);
    shared.add(
        new SharedLimit(
            owner, left.build(), tallies.computeIfAbsent(key, unused -> new RunningTally(limits))));
  }

  SlurmLimits perJob() {
    return perJob;
  }

  boolean allowsOneJobOf(Amounts amounts) {
    return perJob.getSerializedSize() == 0
        || new RunningTally(perJob).allows(perJob, amounts, List.of());
  }

  /** Whether the job may run beside those that do. The shares are empty if it has no place yet. */
  boolean allow(Amounts amounts, List<NodeShare> shares) {
    for (SharedLimit limit : shared) {
      if (!limit.tally.allows(limit.limits, amounts, shares)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Counts the job in tallies that stand in for the site's, and names the owner of a limit that it
   * then breaks, or returns null.
   */
  @Nullable String breachAmong(Map<RunningTally, RunningTally> standIns, List<NodeShare> shares) {
    for (SharedLimit limit : shared) {
      RunningTally tally = standIns.computeIfAbsent(limit.tally, RunningTally::empty);
      if (!tally.allows(limit.limits, Amounts.of(shares), shares)) {
        return limit.owner;
      }
      tally.add(Amounts.of(shares), shares, 1);
    }
    return null;
  }

  /** Counts the job as running, or no longer if the sign is negative. */
  void count(List<NodeShare> shares, int sign) {
    shared.forEach(limit -> limit.tally.add(Amounts.of(shares), shares, sign));
  }

  /** Likewise, for a job that has no place yet. */
  void countUnplaced(Amounts amounts, int sign) {
    shared.forEach(limit -> limit.tally.add(amounts, List.of(), sign));
  }
}
