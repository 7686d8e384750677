package org.intergrid.protocol.policy;

import java.util.List;

/**
 * A site's slots, divided into a partition for its grid and one or more for its own jobs.
 *
 * @param gridShare the grid's share of the site
 * @param local the partitions that divide the rest, from the shortest jobs to the longest
 * @param stopLendingAbove a partition lends nothing at a time when more than this share of it is
 *     taken by its own work
 */
public record Partitioning(double gridShare, List<LocalPartition> local, double stopLendingAbove) {
  /**
   * A partition for local jobs.
   *
   * @param weight its size, in proportion to the other local partitions
   * @param longestMs it takes the jobs with estimates up to this, but for those that an earlier one
   *     takes. The last takes all that are left.
   */
  public record LocalPartition(double weight, long longestMs) {}

  public Partitioning {
    local = List.copyOf(local);
    if (local.isEmpty() || !local.stream().allMatch(partition -> partition.weight() > 0)) {
      throw new IllegalArgumentException("there must be local partitions, with weights above 0");
    }
    if (!(gridShare >= 0 && gridShare <= 1 && stopLendingAbove >= 0 && stopLendingAbove <= 1)) {
      throw new IllegalArgumentException("a share must be between 0 and 1");
    }
  }
}
