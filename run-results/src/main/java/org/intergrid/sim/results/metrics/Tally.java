package org.intergrid.sim.results.metrics;

import java.util.Arrays;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;

/** The running sums behind a group's metrics. Times are in milliseconds. */
final class Tally {
  private static final double SLOWDOWN_BOUND_MS = 10 * Times.SECOND;

  // Nearly all jobs are measured and completed. Their count is a field, so they touch no array.
  private long completed;
  private final long[] measuredOthers = new long[Outcomes.ALL.size()];
  private final long[] unmeasured = new long[Outcomes.ALL.size()];

  private long firstSubmit = Long.MAX_VALUE;
  private long lastEnd = Long.MIN_VALUE;
  private final WaitDistribution distribution = new WaitDistribution();
  private final SlotUse use = new SlotUse();
  private double waits;
  private double needlessWaits;
  private boolean traded;
  private double responses;
  private double slowdowns;
  private double work;
  private double workTimesResponse;
  private long logged;
  private double loggedWaits;
  private double waitsOfLogged;
  private double cost;
  private long retries;
  private double wasted;
  private long deadlines;
  private long missedDeadlines;
  private double leased;
  private double borrowed;
  private double leasedByRequests;
  private double borrowedByRequests;

  /** One of this group's jobs has sought slots from a gateway. */
  void traded() {
    traded = true;
  }

  void ended(JobEnded job, long needlessWaitMs, boolean isMeasured) {
    if (!isMeasured) {
      unmeasured[job.getOutcomeValue()]++;
      return;
    }
    firstSubmit = Math.min(firstSubmit, job.getSubmitMs());
    lastEnd = Math.max(lastEnd, job.getEndMs());
    cost += job.getCost();
    retries += job.getRetries();
    wasted += job.getWastedSlotMs();
    if (job.hasDeadlineMs()) {
      countDeadline(job);
    }
    if (job.getOutcomeValue() != Outcome.COMPLETED_VALUE) {
      measuredOthers[job.getOutcomeValue()]++;
      return;
    }
    completed++;
    long wait = WaitDistribution.waitMs(job);
    double run = job.getEndMs() - job.getStartMs() + job.getKeptRunMs();
    double response = wait + run;
    distribution.add(wait);
    waits += wait;
    needlessWaits += needlessWaitMs;
    responses += response;
    slowdowns += Math.max(1, response / Math.max(run, SLOWDOWN_BOUND_MS));
    work += job.getSlots() * run;
    workTimesResponse += job.getSlots() * run * response;
    if (job.hasLoggedWaitMs()) {
      logged++;
      loggedWaits += job.getLoggedWaitMs();
      waitsOfLogged += wait;
    }
  }

  private void countDeadline(JobEnded job) {
    boolean late = job.getEndMs() > job.getDeadlineMs();
    // Work that its client gave up in good time has neither met its deadline nor missed it.
    if (late || job.getOutcome() != Outcome.CANCELLED) {
      deadlines++;
      missedDeadlines += late || job.getOutcome() != Outcome.COMPLETED ? 1 : 0;
    }
  }

  /** One of this group's measured jobs held a lease. */
  void held(LeaseRow lease, boolean request) {
    double slotMs = lease.slotMs();
    double borrowedMs = lease.borrowed() ? slotMs : 0;
    leased += slotMs;
    borrowed += borrowedMs;
    if (request) {
      leasedByRequests += slotMs;
      borrowedByRequests += borrowedMs;
    }
  }

  void add(Tally other) {
    completed += other.completed;
    for (int i = 0; i < unmeasured.length; i++) {
      measuredOthers[i] += other.measuredOthers[i];
      unmeasured[i] += other.unmeasured[i];
    }
    firstSubmit = Math.min(firstSubmit, other.firstSubmit);
    lastEnd = Math.max(lastEnd, other.lastEnd);
    distribution.addAll(other.distribution);
    use.add(other.use);
    waits += other.waits;
    needlessWaits += other.needlessWaits;
    traded |= other.traded;
    responses += other.responses;
    slowdowns += other.slowdowns;
    work += other.work;
    workTimesResponse += other.workTimesResponse;
    logged += other.logged;
    loggedWaits += other.loggedWaits;
    waitsOfLogged += other.waitsOfLogged;
    cost += other.cost;
    retries += other.retries;
    wasted += other.wasted;
    deadlines += other.deadlines;
    missedDeadlines += other.missedDeadlines;
    leased += other.leased;
    borrowed += other.borrowed;
    leasedByRequests += other.leasedByRequests;
    borrowedByRequests += other.borrowedByRequests;
  }

  /** What its jobs leased within the span that utilisation covers, whenever they were submitted. */
  SlotUse use() {
    return use;
  }

  boolean hasJobs() {
    return completed > 0
        || Arrays.stream(measuredOthers).sum() + Arrays.stream(unmeasured).sum() > 0;
  }

  /** NaN if no job was measured. */
  double makespanMs() {
    return lastEnd < firstSubmit ? Double.NaN : lastEnd - firstSubmit;
  }

  Group group(Provision.SiteMetrics sites) {

    double[] metrics = new double[Metric.values().length];
    for (Metric metric : Metric.values()) {
      metrics[metric.ordinal()] =
          switch (metric) {
            case MEAN_WAIT -> ratio(waits, completed) / Times.SECOND;
            case AWRT -> ratio(workTimesResponse, work) / Times.SECOND;
            case MEAN_BOUNDED_SLOWDOWN -> ratio(slowdowns, completed);
            case MAKESPAN -> makespanMs() / Times.SECOND;
            case UTILISATION -> sites.utilisation();
            case REDIRECTED_SHARE -> ratio(borrowedByRequests, leasedByRequests);
            case BORROWED_SHARE -> ratio(borrowed, leased);
            case MEAN_RESPONSE -> ratio(responses, completed) / Times.SECOND;
            case MAX_WAIT -> distribution.longestMs() / Times.SECOND;
            case MEAN_LOGGED_WAIT -> ratio(loggedWaits, logged) / Times.SECOND;
            case MEAN_WAIT_OF_LOGGED -> ratio(waitsOfLogged, logged) / Times.SECOND;
            case COST -> cost / Money.UNIT;
            case RETRIES -> retries;
            case WASTED_SLOT_SECONDS -> wasted / Times.SECOND;
            case VIOLATED_PERMISSIONS -> sites.violatedPermissions();
            case MEAN_NEEDLESS_WAIT ->
                traded ? ratio(needlessWaits, completed) / Times.SECOND : Double.NaN;
            case MISSED_DEADLINES -> missedDeadlines;
            case MISSED_DEADLINE_SHARE -> ratio(missedDeadlines, deadlines);
            case P50_WAIT -> distribution.percentileMs(50) / Times.SECOND;
            case P95_WAIT -> distribution.percentileMs(95) / Times.SECOND;
            case P99_WAIT -> distribution.percentileMs(99) / Times.SECOND;
            case LENT_SLOT_SECONDS -> sites.lentSlotMs() / Times.SECOND;
            case BORROWED_SLOT_SECONDS -> borrowed / Times.SECOND;
            case OWNED_UTILISATION -> sites.ownedUtilisation();
            case WORKING_UTILISATION -> sites.workingUtilisation();
          };
    }
    long[] measured = measuredOthers.clone();
    measured[Outcome.COMPLETED_VALUE] = completed;
    long[] counts = new long[measured.length];
    Arrays.setAll(counts, outcome -> measured[outcome] + unmeasured[outcome]);
    return new Group(counts, measured, metrics);
  }

  static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : Double.NaN;
  }
}
