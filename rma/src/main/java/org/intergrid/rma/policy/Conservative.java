package org.intergrid.rma.policy;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;

/**
 * Conservative backfilling: every job has a promised start, which only ever moves earlier.
 *
 * <p>An early end lets much of the queue move up a little, so the textbook rule costs the square of
 * the backlog. Here a distant job, which will move many more times before it starts, sits out most
 * passes unless it can start at once. A site with no distant job follows the rule exactly.
 *
 * <p>Under an order other than first come, {@link OrderedReservations} takes over.
 */
public final class Conservative implements LocalScheduler {
  /** So many jobs at the head of the queue are never distant. */
  static final int HEAD_JOBS = 64;

  /** Behind those, a job is distant if its start is further off than this. */
  static final long NEAR_MS = 14 * Times.DAY;

  /** Behind so many, every job is distant. */
  static final int NEAR_JOBS = 2048;

  /** Full passes are so rare that, on average, they add at most this many jobs to each pass. */
  private static final int FULL_PASS_SHARE = 16;

  /** 2^64 over the golden ratio. Multiplying by it scatters times that are evenly spaced. */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  @Override
  public String name() {
    return "conservative";
  }

  @Override
  public String summary() {
    return "Reserves each job's earliest start on arrival, and moves it up as jobs end early.";
  }

  @Override
  public void onArrival(Job job, Site site) {
    if (site.isFirstCome()) {
      site.reserve(job, site.earliestStart(job));
    } else {
      OrderedReservations.replan(site);
    }
  }

  @Override
  public void onChange(Site site) {
    if (!site.isFirstCome()) {
      OrderedReservations.replan(site);
      return;
    }
    List<? extends Job> queue = site.queue();
    long nowMs = site.nowMs();
    int alwaysMoved = isFullPass(nowMs, queue.size()) ? queue.size() : HEAD_JOBS;
    int freeNow = site.free().at(nowMs);
    for (int i = 0; i < queue.size(); i++) {
      Job job = queue.get(i);
      long reservedMs = job.reservedMs();
      if (reservedMs > nowMs
          && (i < alwaysMoved
              || reservedMs == Times.NEVER
              || (i < NEAR_JOBS && reservedMs - nowMs <= NEAR_MS)
              || (job.slots() <= freeNow && canStartNow(job, site)))) {
        long startMs = site.earliestStart(job);
        site.reserve(job, startMs);
        freeNow -= startMs == nowMs ? job.slots() : 0;
      }
    }
  }

  /**
   * Without full passes a gap would open before the distant jobs, and newcomers would take it. A
   * policy cannot count its passes, so the time picks them.
   */
  private static boolean isFullPass(long nowMs, int waiting) {
    return waiting <= HEAD_JOBS || ((nowMs * SCATTER) >>> 33) % waiting < FULL_PASS_SHARE;
  }

  private static boolean canStartNow(Job job, Site site) {
    // From its reservation on, the job has its own slots.
    long endMs = Math.min(job.reservedMs(), Times.plus(site.nowMs(), job.estimateMs()));
    return site.free().fits(site.nowMs(), endMs, job.slots());
  }
}
