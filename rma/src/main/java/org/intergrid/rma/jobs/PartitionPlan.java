package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.PartitionSizes;

/**
 * What each partition of a site could use, as of one instant.
 *
 * <p>Besides the running jobs, reservations and holds, it has a forecast of the waiting jobs, so
 * that nobody borrows what they need. As in multiple-queue backfilling, only the head of each
 * partition's queue is planned on borrowed slots. The forecast binds no scheduler.
 */
final class PartitionPlan {
  /** Only this many waiting jobs of each partition get a place, which bounds the cost of a plan. */
  private static final int PLANNED_JOBS = 256;

  private final PartitionSizes sizes;
  private final long nowMs;

  /** The slots that nothing has taken, and where no waiting job has a place. */
  private final SlotProfile left;

  /** For each partition: its size, less what its work has taken. Negative where it borrows. */
  private final List<SlotProfile> unused = new ArrayList<>();

  /** For each partition: the idle slots that it does not lend, because of its load. */
  private final List<SlotProfile> withheld = new ArrayList<>();

  /** For each local partition: the places of its waiting jobs. */
  private final List<SlotProfile> placed = new ArrayList<>();

  PartitionPlan(PartitionSizes sizes, CapacityBook capacity, JobBook jobs, long nowMs) {
    this.sizes = sizes;
    this.nowMs = nowMs;
    left = capacity.free().copy();
    for (int i = 0; i < sizes.grid(); i++) {
      unused.add(new SlotProfile(sizes.slots(i)));
      placed.add(new SlotProfile(0));
    }
    jobs.running.forEach(job -> take(unused.get(partitionOf(job)), job, job.startMs, job.slots()));
    jobs.reserved.forEach(
        job -> take(unused.get(partitionOf(job)), job, job.reservedMs, job.slots()));
    // The slots that no partition uses add up to the free ones, which gives the grid's part.
    SlotProfile unheld = left;
    for (SlotProfile local : unused) {
      unheld = less(unheld, local);
    }
    unused.add(unheld);
    for (int i = 0; i <= sizes.grid(); i++) {
      int partition = i;
      SlotProfile own = unused.get(i);
      withheld.add(
          SlotProfile.combine(
              own,
              own,
              nowMs,
              (spare, same) -> sizes.withheld(partition, sizes.slots(partition) - spare)));
    }
  }

  private int partitionOf(ActiveJob job) {
    return sizes.partitionFor(job.estimateMs());
  }

  private boolean isWide(ActiveJob job) {
    return job.slots() > sizes.slots(partitionOf(job));
  }

  /** Counts slots that are down as free from their repair on, or takes that back. */
  void addFrom(long atMs, int slots) {
    left.add(atMs, Times.NEVER, slots);
  }

  /** Gives the waiting jobs their places, none before a time. */
  void forecast(List<ActiveJob> queue, long fromMs) {
    List<ActiveJob> heads = new ArrayList<>();
    List<ActiveJob> waiting = new ArrayList<>();
    int[] counts = new int[sizes.grid()];
    for (int i = 0; i < queue.size() && waiting.size() < PLANNED_JOBS * counts.length; i++) {
      ActiveJob job = queue.get(i);
      int ahead = counts[partitionOf(job)]++;
      if (job.reservedMs == Times.NEVER && ahead < PLANNED_JOBS) {
        waiting.add(job);
        if (ahead == 0) {
          heads.add(job);
        }
      }
    }
    // A job that is wider than its partition can run only by borrowing, and would starve if it had
    // to wait for the others' queues to empty.
    for (ActiveJob head : heads) {
      if (isWide(head)) {
        place(head, left.earliestFit(fromMs, head.estimateMs(), head.slots()), head.slots());
        waiting.remove(head);
      }
    }
    Map<String, Long> startsMs = placeInOwnPartitions(waiting, fromMs);
    for (ActiveJob head : heads) {
      Long ownMs = startsMs.get(head.id());
      if (ownMs != null) {
        place(head, ownMs, -head.slots());
        long startMs = room(partitionOf(head)).earliestFit(fromMs, head.estimateMs(), head.slots());
        place(head, startMs, head.slots());
      }
    }
  }

  private Map<String, Long> placeInOwnPartitions(List<ActiveJob> waiting, long fromMs) {
    Map<String, Long> startsMs = new HashMap<>();
    for (ActiveJob job : waiting) {
      int partition = partitionOf(job);
      // Until a wide job is at the head, it has a claim on its own partition only.
      int slots = Math.min(job.slots(), sizes.slots(partition));
      long startMs = fromMs;
      long ownMs = Long.MIN_VALUE;
      while (startMs != ownMs && startMs != Times.NEVER) {
        ownMs = unused.get(partition).earliestFit(startMs, job.estimateMs(), slots);
        startMs = ownMs == Times.NEVER ? ownMs : left.earliestFit(ownMs, job.estimateMs(), slots);
      }
      place(job, startMs, slots);
      startsMs.put(job.id(), startMs);
    }
    return startsMs;
  }

  private void place(ActiveJob job, long startMs, int slots) {
    take(left, job, startMs, slots);
    take(unused.get(partitionOf(job)), job, startMs, slots);
    take(placed.get(partitionOf(job)), job, startMs, -slots);
  }

  private static void take(SlotProfile profile, ActiveJob job, long startMs, int slots) {
    profile.add(startMs, Times.plus(startMs, job.estimateMs()), -slots);
  }

  /** Takes away the places of one local partition, whose scheduler makes its own. */
  void forget(int partition) {
    SlotProfile places = placed.set(partition, new SlotProfile(0));
    for (long atMs = nowMs; atMs != Times.NEVER; atMs = places.nextChange(atMs)) {
      left.add(atMs, places.nextChange(atMs), places.at(atMs));
      unused.get(partition).add(atMs, places.nextChange(atMs), places.at(atMs));
    }
  }

  /** What is left in all partitions, whatever their loads. */
  SlotProfile left() {
    return left;
  }

  /** What a partition has left of its own slots. */
  SlotProfile own(int partition) {
    return SlotProfile.combine(left, unused.get(partition), nowMs, Math::min);
  }

  /** What a partition has left of its own slots, and what the others would lend it. */
  SlotProfile room(int partition) {
    SlotProfile lent = left;
    for (int other = 0; other <= sizes.grid(); other++) {
      lent = other == partition ? lent : less(lent, withheld.get(other));
    }
    return SlotProfile.combine(own(partition), lent, nowMs, Math::max);
  }

  private SlotProfile less(SlotProfile some, SlotProfile taken) {
    return SlotProfile.combine(some, taken, nowMs, (a, b) -> a - b);
  }
}
