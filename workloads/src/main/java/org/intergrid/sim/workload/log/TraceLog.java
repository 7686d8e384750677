package org.intergrid.sim.workload.log;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/**
 * A log that has been read whole. Nothing changes it afterwards.
 *
 * @param usable the table's usable rows by submit time, ties in file order
 * @param dated whether the submit times are Unix times
 * @param unreadable lines passed over, which belong to no partition
 */
public record TraceLog(
    String format,
    long records,
    JobTable table,
    LongArray usable,
    Partitions partitions,
    Partitions queues,
    LogHeader header,
    boolean dated,
    long unreadable) {

  /** The submit time of the first usable job, or zero. */
  public long firstSubmitMs() {
    return usable.size() == 0 ? 0 : table.submitMs(usable.get(0));
  }

  /** The place in {@link #usable} of the first job submitted at or after a time. */
  public long search(long submitMs) {
    long low = 0;
    long high = usable.size();
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (table.submitMs(usable.get(middle)) < submitMs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A fresh count, by reason, of the records passed over in some partitions. */
  public Map<String, Long> skipped(BitSet chosen) {
    Map<String, Long> counts = new TreeMap<>();
    for (int i = chosen.nextSetBit(0); i >= 0; i = chosen.nextSetBit(i + 1)) {
      for (Map.Entry<SkipReason, Long> count : partitions.all().get(i).skipped.entrySet()) {
        counts.merge(count.getKey().reason(), count.getValue(), Long::sum);
      }
    }
    if (unreadable > 0) {
      counts.put(SkipReason.UNREADABLE.reason(), unreadable);
    }
    return counts;
  }
}
