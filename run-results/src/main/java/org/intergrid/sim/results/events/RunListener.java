package org.intergrid.sim.results.events;

/**
 * Hears what happens in a run, and may add metrics to its results. It cannot change the run.
 *
 * <p>Calls come on one thread, in order of {@code atMs}, and in the same order on every host. What
 * a listener throws stops the run, as the cause of a {@code CouldNotFinish}.
 *
 * <p>One in a plug-in is a public class with a public constructor that takes nothing. Each run gets
 * a new instance, so it may keep what it likes in its fields.
 */
public interface RunListener {
  /** Comes before all else. */
  default void onRunStart(RunStart run) {}

  default void onJobSubmission(JobSubmission job) {}

  /** Comes again for each later attempt at a job that has lost its slots. */
  default void onJobStart(JobStart start) {}

  /** Comes once for each job, whatever its outcome. */
  default void onJobEnd(JobEnd end) {}

  default void onLeaseStart(LeaseStart start) {}

  /** A lease that shrinks ends, and one with fewer slots starts. */
  default void onLeaseEnd(LeaseEnd end) {}

  default void onMove(BookingMove move) {}

  /** Comes after all else, if the run reaches its end. */
  default void report(MetricReport metrics) {}
}
