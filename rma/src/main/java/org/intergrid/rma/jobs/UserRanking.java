package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.hosting.QueueOrders;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.wire.QueueReordered;
import org.jspecify.annotations.Nullable;

/**
 * Ranks a queue whose order goes by user, at a cost that follows the number of users and not of
 * jobs.
 *
 * <p>Users of one rank form a tier, whose jobs lie together in submit order. Remembering the last
 * tiers only saves work: without them, as after a recovery, the outcome is the same.
 */
final class UserRanking {
  /** Those of the last tiers' users who still wait. */
  private static final class UserTier {
    int jobs;
    double rank;
    boolean split;
  }

  private final JobQueue queue;
  private Map<String, Double> lastRanks = Map.of();
  private long knownRearrangements = -1;

  UserRanking(JobQueue queue) {
    this.queue = queue;
  }

  /**
   * Sorts the queue.
   *
   * @param newcomer the job at the tail, if it has just entered
   */
  void sort(QueueOrder order, @Nullable ActiveJob newcomer, Context context) {
    Map<String, Double> ranks = new HashMap<>();
    Map<Double, UserTier> tiers = new HashMap<>();
    boolean known = knownRearrangements == queue.rearrangements();
    for (JobQueue own : queue.byUser()) {
      String user = own.get(0).user();
      double rank = QueueOrders.rank(order, own.get(0));
      ranks.put(user, rank);
      int settled = own.size() - (newcomer != null && newcomer.user().equals(user) ? 1 : 0);
      if (known && settled > 0) {
        UserTier tier =
            tiers.computeIfAbsent(
                Objects.requireNonNull(lastRanks.get(user)), unused -> new UserTier());
        tier.split |= tier.jobs > 0 && tier.rank != rank;
        tier.rank = rank;
        tier.jobs += settled;
      }
    }
    List<RankedStretch> stretches = new ArrayList<>();
    int at = 0;
    while (at < queue.size()) {
      ActiveJob job = queue.get(at);
      UserTier tier = known && job != newcomer ? tiers.get(lastRanks.get(job.user())) : null;
      int length = tier == null || tier.split ? 1 : tier.jobs;
      stretches.add(new RankedStretch(at, length, Objects.requireNonNull(ranks.get(job.user()))));
      at += length;
    }
    QueueReordered event = RankedStretch.sort(stretches, queue);
    if (event != null) {
      context.record(event);
    }
    lastRanks = ranks;
    knownRearrangements = queue.rearrangements();
  }

  /** Says that jobs have entered the queue without a sort. */
  void forget() {
    knownRearrangements = -1;
  }
}
