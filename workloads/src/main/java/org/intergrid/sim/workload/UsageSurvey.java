package org.intergrid.sim.workload;

import java.util.Arrays;
import org.intergrid.sim.workload.TraceSummary.Usage;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.JobTable;
import org.intergrid.sim.workload.log.LongArray;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.TraceLog;

/**
 * Walks through a log's jobs as they really ran, to total up each partition. No log says when a job
 * was suspended, so such a job surely holds its slots only in its first and its last instant. These
 * stretches are numbered twice its row, and one more.
 */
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
        for (int last = 0; last <= (table.suspendedMs(row) > 0 ? 1 : 0); last++) {
          starts.add(2 * row + last);
          ends.add(2 * row + last);
        }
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

  private void occupy(long stretch, long sign) {
    long row = stretch / 2;
    whole.occupy(sign * table.slots(row));
    partitions[table.partition(row)].occupy(sign * table.slots(row));
  }

  private long startMs(long stretch) {
    long row = stretch / 2;
    long startMs = table.submitMs(row) + Math.max(0, table.waitMs(row));
    return stretch % 2 == 0 ? startMs : startMs + table.runMs(row) + table.suspendedMs(row) - 1;
  }

  private long endMs(long stretch) {
    long row = stretch / 2;
    return startMs(stretch) + (table.suspendedMs(row) > 0 ? 1 : table.runMs(row));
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
