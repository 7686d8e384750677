package org.intergrid.sim.results.rows;

import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.wire.JobEnded;

/** Takes the rows of jobs.csv and leases.csv, as they come about. */
public interface RowSink {
  /** The first job has been submitted, to one of these grids. */
  default void begin(long atMs, Iterable<String> grids) {}

  void job(JobEnded job);

  void lease(LeaseRow lease);

  /** A job that was submitted to this grid's broker has ended. */
  default void brokerJob(String grid, JobClosed job, long atMs) {}

  /** A site has this many working slots from now on. */
  default void capacity(String site, long atMs, int usable) {}

  /** A site has nodes, so there may be placements. */
  default void hasNodes(String site) {}

  default void placement(PlacementRow row) {}
}
