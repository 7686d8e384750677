package org.intergrid.rma.site;

import java.util.Arrays;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.units.Quantities;

/** A site's working slots, divided. Local partitions count from zero, and the grid's is last. */
public final class PartitionSizes {
  private final Partitioning partitioning;
  private final int[] slots;
  private final int[] lendsUpTo;

  public PartitionSizes(Partitioning partitioning, int usable) {
    this.partitioning = partitioning;
    int grid = partitioning.local().size();
    slots = new int[grid + 1];
    slots[grid] = Quantities.shareOf(partitioning.gridShare(), usable);
    double total = 0;
    for (Partitioning.LocalPartition partition : partitioning.local()) {
      total += partition.weight();
    }
    // It is the boundaries that are rounded, so the sizes add up.
    double weight = 0;
    int given = 0;
    for (int i = 0; i < grid; i++) {
      weight += partitioning.local().get(i).weight();
      slots[i] = (int) Math.round(weight / total * (usable - slots[grid])) - given;
      given += slots[i];
    }
    lendsUpTo =
        Arrays.stream(slots)
            .map(size -> Quantities.shareOf(partitioning.stopLendingAbove(), size))
            .toArray();
  }

  /** The number of the grid's partition, and so also how many local ones there are. */
  public int grid() {
    return slots.length - 1;
  }

  public int slots(int partition) {
    return slots[partition];
  }

  /** The partition of a local job. */
  public int partitionFor(long estimateMs) {
    int partition = 0;
    while (partition < grid() - 1 && estimateMs > partitioning.local().get(partition).longestMs()) {
      partition++;
    }
    return partition;
  }

  /** The idle slots that a partition keeps to itself while its own work takes so many. */
  public int withheld(int partition, int taken) {
    return taken > lendsUpTo[partition] ? Math.max(0, slots[partition] - taken) : 0;
  }
}
