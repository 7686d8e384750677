package org.intergrid.rma.slurm;

import java.util.Comparator;

/**
 * Tells one heterogeneous job from another. A log may have a job number twice, but the parts of one
 * job come at one instant.
 */
public record GroupArrival(String group, long submitMs) implements Comparable<GroupArrival> {
  private static final Comparator<GroupArrival> ORDER =
      Comparator.comparing(GroupArrival::group).thenComparingLong(GroupArrival::submitMs);

  @Override
  public int compareTo(GroupArrival other) {
    return ORDER.compare(this, other);
  }
}
