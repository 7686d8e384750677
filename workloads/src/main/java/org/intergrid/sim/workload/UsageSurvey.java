package org.intergrid.sim.workload;

import java.util.Arrays;
import org.intergrid.sim.workload.TraceSummary.Usage;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.JobTable;
import org.intergrid.sim.workload.log.LongArray;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.TraceLog;

/** Walks through a log's jobs as they really ran, to total up each partition. */
final class UsageSurvey {
  private final JobTable table;
  private final UsageSums whole = new UsageSums();
  private final UsageSums[] partitions;

  UsageSurvey(TraceLog log) {
    table = log.table();
    partitions = new UsageSums[log.partitions().all().size()];
    Arrays.setAll(partitions, i -> new UsageSums());
    Arena arena = Arena.scratch();
    LongArray starts = new LongArray(arena);
    LongArray ends = new LongArray(arena);
    for (long i = 0; i < log.usable().size(); i++) {
      long row = log.usable().get(i);
      whole.count(row);
      partitions[table.partition(row)].count(row);
      if (table.runMs(row) > 0) {
        starts.add(row);
        ends.add(row);
      }
    }
    starts.sortBy(this::startMs);
    ends.sortBy(this::endMs);
    long ended = 0;
    for (long i = 0; i < starts.size(); i++) {
      for (; endMs(ends.get(ended)) <= startMs(starts.get(i)); ended++) {
        occupy(ends.get(ended), -1);
      }
      occupy(starts.get(i), 1);
    }
  }

  Usage whole() {
    return whole.usage();
  }

  Usage of(Partition partition) {
    return partitions[partition.index].usage();
  }

  private void occupy(long row, long sign) {
    whole.occupy(sign * table.slots(row));
    partitions[table.partition(row)].occupy(sign * table.slots(row));
  }

  private long startMs(long row) {
    return table.submitMs(row) + Math.max(0, table.waitMs(row));
  }

  private long endMs(long row) {
    return startMs(row) + table.runMs(row);
  }

  private final class UsageSums {
    private long jobs;
    private int widest;
    private long inUse;
    private long peak;
    private double slotMs;
    private long waits;
    private double waitMs;

    void count(long row) {
      jobs++;
      widest = Math.max(widest, table.slots(row));
      slotMs += (double) table.slots(row) * table.runMs(row);
      if (table.waitMs(row) >= 0) {
        waits++;
        waitMs += table.waitMs(row);
      }
    }

    void occupy(long slots) {
      inUse += slots;
      peak = Math.max(peak, inUse);
    }

    Usage usage() {
      return new Usage(jobs, widest, peak, slotMs, waits == 0 ? null : waitMs / waits);
    }
  }
}
