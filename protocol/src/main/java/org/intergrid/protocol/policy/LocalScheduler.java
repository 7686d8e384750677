package org.intergrid.protocol.policy;

import java.util.List;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;

/** Decides when a site's own jobs start. It sees estimates, never real run times. */
public interface LocalScheduler extends Policy<LocalScheduler> {
  String DEFAULT = "easy";

  /** A job has joined the queue. */
  default void onArrival(Job job, Site site) {
    onChange(site);
  }

  /** A job or lease has ended, or the slots at hand have changed. */
  void onChange(Site site);

  /** A waiting job. */
  interface Job {
    String id();

    String user();

    int slots();

    /** At this site's speed, and at least 1. */
    long estimateMs();

    long submitMs();

    /** When it is to start, or NEVER if it has no reservation. */
    long reservedMs();
  }

  /** The site, as its scheduler sees it. */
  interface Site {
    long nowMs();

    /** In the site's {@link QueueOrder}. A job leaves the list when it starts. */
    List<? extends Job> queue();

    /**
     * Whether the queue is in submit order. If not, any job may come to stand ahead of any other.
     */
    default boolean isFirstCome() {
      return true;
    }

    /** The waiting jobs that have reservations, in a new list. */
    default List<? extends Job> reserved() {
      return queue().stream().filter(job -> job.reservedMs() != Times.NEVER).toList();
    }

    /** What running jobs, reservations and the grid leave free, from now on. */
    Availability free();

    /** The earliest start for a job, as if its own reservation were not there, or NEVER. */
    long earliestStart(Job job);

    /** Starts a job, which must fit for its whole estimate. */
    void start(Job job);

    /** Makes or moves a reservation, which must fit. The site starts the job when it is due. */
    void reserve(Job job, long startMs);
  }
}
