package org.intergrid.rma.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.policy.LocalScheduler.Job;
import org.intergrid.protocol.policy.LocalScheduler.Site;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;

/**
 * Conservative backfilling for a queue in which jobs pass one another. If promises stood, they
 * would be made in submit order and the queue order would count for nothing. So each pass plans the
 * head of the queue afresh, and a promise holds only against the jobs behind.
 */
final class OrderedReservations {
  private OrderedReservations() {}

  static void replan(Site site) {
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
      if (job.slots() <= freeNow && job.estimateMs() <= longestMs && Fcfs.fitsNow(job, site)) {
        site.start(job);
        freeNow -= job.slots();
      } else {
        at++;
      }
    }
  }
}
