package org.intergrid.sim.compare;

import java.util.function.UnaryOperator;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.WidthClasses;
import org.intergrid.sim.results.metrics.WaitDistribution;

/**
 * What a comparison keeps of a row of jobs.csv. It is small, because a whole run's rows may have to
 * wait for their partners.
 *
 * @param waitMs as in the metrics; it means something only if the job completed
 * @param cost in millionths
 */
record ComparedJob(
    String id,
    String grid,
    String homeSite,
    String user,
    int slots,
    long submitMs,
    long estimateMs,
    Outcome outcome,
    long waitMs,
    long endMs,
    long cost) {

  /** Takes a function that gives equal names one instance. */
  static ComparedJob of(JobEnded job, UnaryOperator<String> shared) {
    return new ComparedJob(
        job.getId(),
        shared.apply(job.getGrid()),
        shared.apply(job.getHomeSite()),
        shared.apply(job.getUser()),
        job.getSlotsRequested(),
        job.getSubmitMs(),
        job.getEstimateMs(),
        job.getOutcome(),
        WaitDistribution.waitMs(job),
        job.getEndMs(),
        job.getCost());
  }

  boolean completed() {
    return outcome == Outcome.COMPLETED;
  }

  long responseMs() {
    return endMs - submitMs;
  }

  String kind() {
    return homeSite.isEmpty() ? "request" : "local";
  }

  String width() {
    return WidthClasses.name(WidthClasses.classOf(slots));
  }
}
