package org.intergrid.protocol.policy;

import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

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

    /** What it asks of nodes, beside its slots. */
    default JobResources resources() {
      return JobResources.getDefaultInstance();
    }

    /** Its partitions, account and the like, as far as they are known. */
    default BatchFacts batch() {
      return BatchFacts.getDefaultInstance();
    }

    /** The nodes of its reservation, if it has one at a site with nodes. */
    default List<NodeShare> shares() {
      return List.of();
    }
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

    /**
     * Whether this is one partition of a site. Then {@link #free} has slots of other partitions
     * too, which only the head of the queue may reserve.
     */
    @InternalApi
    default boolean isPartition() {
      return false;
    }

    /** The waiting jobs that have reservations, in a new list. */
    default List<? extends Job> reserved() {
      return queue().stream().filter(job -> job.reservedMs() != Times.NEVER).toList();
    }

    /**
     * What running jobs, reservations and the grid leave free, from now on. At a site with nodes a
     * job may fit this count and yet have no place: ask {@link #fitsNow} or {@link #earliestStart}.
     */
    Availability free();

    /** The earliest start for a job, as if its own reservation were not there, or NEVER. */
    long earliestStart(Job job);

    /** Whether a job that has no reservation could start now. */
    default boolean fitsNow(Job job) {
      return free().fits(nowMs(), Times.plus(nowMs(), job.estimateMs()), job.slots());
    }

    /** The site's nodes, if it has any. A scheduler that ignores them lets the site choose. */
    default Optional<SiteNodes> nodes() {
      return Optional.empty();
    }

    /** Starts a job, which must fit for its whole estimate. */
    void start(Job job);

    /** Makes or moves a reservation, which must fit. The site starts the job when it is due. */
    void reserve(Job job, long startMs);
  }

  /** A site's nodes, for a scheduler that chooses among them. */
  interface SiteNodes {
    NodeTable table();

    /** A copy of what running jobs, reservations, the grid and failures leave of each node. */
    NodePlan plan();

    /** All that the plan has taken out but failures, by end and then by id, in a new list. */
    List<NodeAllocation> allocations();

    /** Starts a job on these nodes, which must give what it asks for its whole estimate. */
    void start(Job job, List<NodeShare> shares);

    /** Makes or moves a reservation, on nodes that must likewise fit. */
    void reserve(Job job, long startMs, List<NodeShare> shares);
  }
}
