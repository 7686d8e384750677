package org.intergrid.sim.workload.log;

import java.util.EnumMap;
import java.util.Map;

/** A partition or a queue of the logged system, as the log's records and header describe it. */
public final class Partition {
  public static final String UNKNOWN = "-1";

  public final int index;

  /** Empty if the log names none. */
  public final String cluster;

  /** What the records call it. */
  public final String key;

  /** What the header calls it, or else the key. */
  public String name;

  final Map<SkipReason, Long> skipped = new EnumMap<>(SkipReason.class);

  Partition(int index, String cluster, String key) {
    this.cluster = cluster;
    this.index = index;
    this.key = key;
    this.name = key;
  }

  void count(SkipReason skip) {
    skipped.merge(skip, 1L, Long::sum);
  }
}
