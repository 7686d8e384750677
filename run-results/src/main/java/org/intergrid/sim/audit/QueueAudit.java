package org.intergrid.sim.audit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;
import org.jspecify.annotations.Nullable;

/**
 * Checks the queue of a site whose order is not first come. For the orders that it can work out
 * from events, the head must be the right job whenever the scheduler acts.
 */
final class QueueAudit {
  /** Usage is worked out in another way than the site's, so rounding differs. */
  private static final double TOLERANCE = 1e-6;

  private final String site;
  private final ViolationLog log;
  private final FollowedQueue<AuditedJob> queue = new FollowedQueue<>();
  private final TreeSet<AuditedJob> shortest =
      new TreeSet<>(
          Comparator.comparingLong(AuditedJob::estimateMs).thenComparingLong(job -> job.number));
  private final Map<String, Integer> waitingByUser = new TreeMap<>();
  private SiteConfig config = SiteConfig.getDefaultInstance();
  private Map<String, Double> shares = Map.of();
  private long checkedMs = Long.MIN_VALUE;

  QueueAudit(String site, ViolationLog log) {
    this.site = site;
    this.log = log;
  }

  void configure(SiteConfig changed) {
    config = changed;
    shares = new HashMap<>();
    if (changed.getQueueOrder().getName().equals("fair-share")) {
      for (String entry :
          changed.getQueueOrder().getParametersOrDefault("shares", "").split("\\|", -1)) {
        int split = entry.lastIndexOf('=');
        if (split >= 0) {
          shares.put(entry.substring(0, split), number(entry.substring(split + 1)));
        }
      }
    }
  }

  /** NaN for a spelling that only the scenario's reader knows. No comparison with that fails. */
  private static double number(String text) {
    return text.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(text) : Double.NaN;
  }

  List<AuditedJob> inOrder() {
    return queue.inOrder();
  }

  void enter(AuditedJob job) {
    queue.enter(job);
    shortest.add(job);
    waitingByUser.merge(job.queued.getUser(), 1, Integer::sum);
  }

  void leave(AuditedJob job) {
    if (shortest.remove(job)) {
      queue.leave(job);
      waitingByUser.computeIfPresent(
          job.queued.getUser(), (user, jobs) -> jobs == 1 ? null : jobs - 1);
    }
  }

  void reordered(QueueReordered event) {
    if (!queue.rearrange(event)) {
      log.report(Invariant.QUEUE_ORDER, site + " lost or repeated a job in reordering its queue");
    }
  }

  /** The scheduler starts a waiting job, or promises it a start. */
  void scheduled(AuditedJob job, @Nullable AuditedUsage usage) {
    if (!shortest.contains(job)) {
      return;
    }
    AuditedJob head = inOrder().get(0);
    // Where local jobs are divided among partitions, each of those has a head.
    boolean oneQueue = config.getProvisioning().getParametersOrDefault("split-at", "").isEmpty();
    // The parts of a heterogeneous job go together, wherever each stands.
    boolean grouped = job.group != null || head.group != null;
    if (config.getScheduler().getName().equals("fcfs") && oneQueue && !grouped && job != head) {
      log.report(
          Invariant.QUEUE_ORDER,
          site + " started " + job.queued.getId() + " before " + head.queued.getId());
    }
    String order = config.getQueueOrder().getName();
    if (order.equals("shortest-first") && head != shortest.first()) {
      misplaced(head, "the shorter " + shortest.first().queued.getId());
    } else if (order.equals("fair-share") && usage != null && checkedMs != log.nowMs) {
      checkedMs = log.nowMs;
      checkShares(head, usage);
    }
  }

  private void checkShares(AuditedJob head, AuditedUsage usage) {
    String first = head.queued.getUser();
    double atLeast =
        (usage.slotMs(first, log.nowMs) * (1 - TOLERANCE) - usage.noiseSlotMs())
            / shares.getOrDefault(first, 1.0);
    for (String user : waitingByUser.keySet()) {
      if ((usage.slotMs(user, log.nowMs) + usage.noiseSlotMs()) / shares.getOrDefault(user, 1.0)
          < atLeast) {
        misplaced(head, "a job of '" + user + "', who has used less");
        return;
      }
    }
  }

  private void misplaced(AuditedJob head, String other) {
    log.report(Invariant.QUEUE_ORDER, site + " has " + head.queued.getId() + " ahead of " + other);
  }
}
