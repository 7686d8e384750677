package org.intergrid.rma.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.LocalScheduler.Job;
import org.intergrid.protocol.policy.LocalScheduler.Site;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;

/**
 * Conservative backfilling for a queue in which jobs pass one another. If promises stood, they
 * would be made in submit order and the queue order would count for nothing. So each pass plans the
 * head of the queue afresh, and a promise holds only against the jobs behind.
 */
final class OrderedReservations {
  private OrderedReservations() {}

  static void replan(Site site) {
    Optional<LocalScheduler.SiteNodes> nodes = site.nodes();
    if (nodes.isPresent()) {
      replanOnNodes(site, nodes.get());
      return;
    } else if (site.isPartition()) {
      replanPartition(site);
      return;
    }
    List<? extends Job> queue = site.queue();
    List<? extends Job> reserved = site.reserved();
    SlotProfile plan = site.free().copy();
    reserved.forEach(job -> take(plan, job, job.reservedMs(), -1));
    Map<Job, Long> startsMs = new LinkedHashMap<>();
    for (Job job : queue.subList(0, Math.min(Conservative.HEAD_JOBS, queue.size()))) {
      long startMs = plan.earliestFit(site.nowMs(), job.estimateMs(), job.slots());
      take(plan, job, startMs, 1);
      startsMs.put(job, startMs);
    }
    for (Job job : reserved) {
      if (!startsMs.containsKey(job)) {
        site.reserve(job, Times.NEVER);
      }
    }
    move(startsMs, site);
    backfill(startsMs.size(), site);
  }

  /** Only the partition can tell which of its jobs may plan on borrowed slots. */
  private static void replanPartition(Site site) {
    site.reserved().forEach(job -> site.reserve(job, Times.NEVER));
    int head = Math.min(Conservative.HEAD_JOBS, site.queue().size());
    for (Job job : site.queue().subList(0, head)) {
      site.reserve(job, site.earliestStart(job));
    }
    backfill(head, site);
  }

  private static void replanOnNodes(Site site, LocalScheduler.SiteNodes nodes) {
    List<? extends Job> queue = site.queue();
    List<? extends Job> reserved = site.reserved();
    NodePlan plan = nodes.plan();
    for (Job job : reserved) {
      plan.giveBack(job.shares(), job.reservedMs(), Times.plus(job.reservedMs(), job.estimateMs()));
    }
    int head = Math.min(Conservative.HEAD_JOBS, queue.size());
    Map<Job, NodeAllocation> places = new LinkedHashMap<>();
    for (Job job : queue.subList(0, head)) {
      long startMs =
          plan.earliestFit(job.slots(), job.resources(), null, site.nowMs(), job.estimateMs());
      if (startMs != Times.NEVER) {
        long endMs = Times.plus(startMs, job.estimateMs());
        List<NodeShare> shares =
            startMs == job.reservedMs() && plan.fits(job.shares(), startMs, endMs)
                ? job.shares()
                : plan.place(job.slots(), job.resources(), null, startMs, endMs);
        plan.take(shares, startMs, endMs);
        places.put(
            job,
            new NodeAllocation(job.id(), NodeAllocation.Kind.RESERVED, startMs, endMs, shares));
      }
    }
    for (Job job : reserved) {
      NodeAllocation place = places.get(job);
      if (place == null
          || place.startMs() != job.reservedMs()
          || !place.shares().equals(job.shares())) {
        site.reserve(job, Times.NEVER);
      }
    }
    places.forEach((job, place) -> nodes.reserve(job, place.startMs(), place.shares()));
    new NodeBackfill(site, nodes, null).startWhatFits(head);
  }

  private static void take(SlotProfile plan, Job job, long startMs, int sign) {
    if (startMs != Times.NEVER) {
      plan.add(startMs, Times.plus(startMs, job.estimateMs()), -sign * job.slots());
    }
  }

  /**
   * A job whose new place is still another's gives up its own, and moves once all the rest have.
   */
  private static void move(Map<Job, Long> startsMs, Site site) {
    startsMs.forEach(
        (job, startMs) -> {
          if (job.reservedMs() != startMs) {
            site.reserve(job, site.earliestStart(job) == startMs ? startMs : Times.NEVER);
          }
        });
    startsMs.forEach(site::reserve);
  }

  /** Behind the head, a job starts if it can do so now without moving any reservation. */
  private static void backfill(int from, Site site) {
    List<? extends Job> queue = site.queue();
    int freeNow = site.free().at(site.nowMs());
    // The longest that the narrowest job could run. It rules out most of a backlog at a glance.
    long longestMs = Times.minus(site.free().firstBelow(site.nowMs(), 1), site.nowMs());
    int at = from;
    while (at < queue.size() && freeNow > 0) {
      Job job = queue.get(at);
      if (job.slots() <= freeNow && job.estimateMs() <= longestMs && site.fitsNow(job)) {
        site.start(job);
        freeNow -= job.slots();
      } else {
        at++;
      }
    }
  }
}
