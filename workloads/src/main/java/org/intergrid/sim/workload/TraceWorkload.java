package org.intergrid.sim.workload;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.Lookahead;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.log.Dates;
import org.intergrid.sim.workload.log.JobTable;
import org.intergrid.sim.workload.log.LongArray;
import org.intergrid.sim.workload.log.SkipReason;
import org.intergrid.sim.workload.log.TraceLog;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.jspecify.annotations.Nullable;

/** The jobs of a log that some options keep. It is a view, and copies none of them. */
final class TraceWorkload implements Workload {
  private final JobTable table;
  private final LongArray usable;
  private final BitSet partitions;
  private final BitSet queues;
  private final List<String> warnings;

  /** The logged time that becomes time zero. */
  private final long zeroMs;

  /** The range of {@link #usable} to look through. */
  private final long from;

  private long to;

  private final double loadScale;
  private final Map<String, Long> skipped;
  private final Map<String, Long> adjusted = new TreeMap<>();
  private double slotMs;
  private long spanMs;

  /** Throws {@link IllegalArgumentException} if the options do not fit the log. */
  TraceWorkload(TraceLog log, TraceOptions options, long slots) {
    table = log.table();
    usable = log.usable();
    partitions = log.partitions().select(options.partitions(), log.header().declaredPartitions());
    queues = log.queues().select(options.queues(), 0);
    long originMs = originMs(log, options);
    zeroMs = originMs + options.fromMs();
    from = log.search(zeroMs);
    warnings = EarlyJobs.warnings(log, from, log.search(Times.plus(originMs, options.toMs())));
    survey(log.search(Times.plus(originMs, options.toMs())), options.limit());
    loadScale = options.load() > 0 ? scaleTo(options.load(), slots) : options.loadScale();
    if (to > from && submitMs(usable.get(to - 1)) > Times.LONGEST) {
      throw new IllegalArgumentException(
          "at this pace the jobs would take over 10,000 years to arrive; raise the load");
    }
    skipped = log.skipped(partitions);
    for (long i = log.search(originMs) - 1; i >= 0; i--) {
      if (isChosen(usable.get(i))) {
        skipped.merge(SkipReason.BEFORE_ORIGIN.reason(), 1L, Long::sum);
      }
    }
  }

  private static long originMs(TraceLog log, TraceOptions options) {
    if (options.origin().isEmpty()) {
      return log.dated() ? log.firstSubmitMs() : 0;
    }
    long originMs =
        Dates.parse(options.origin(), options.reading().timeZone())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the origin "
                            + UnreadableRecord.quote(options.origin())
                            + " is not a date; "
                            + Dates.EXAMPLES));
    if (!log.dated() && log.header().startMs() == 0) {
      throw new IllegalArgumentException(
          "'origin' needs a log with dates, Unix times or a UnixStartTime header; use 'from' to"
              + " start some way into this one");
    }
    return log.dated() ? originMs : originMs - log.header().startMs();
  }

  /** Finds where the kept jobs end, and their totals. */
  private void survey(long windowEnd, long limit) {
    long jobs = 0;
    long firstMs = 0;
    long missing = 0;
    long tooShort = 0;
    long repeated = 0;
    long incomplete = 0;
    to = from;
    for (long i = from; i < windowEnd && jobs < limit; i++) {
      long row = usable.get(i);
      if (isChosen(row)) {
        if (jobs++ == 0) {
          firstMs = table.submitMs(row);
        }
        to = i + 1;
        spanMs = table.submitMs(row) - firstMs;
        slotMs += (double) table.slots(row) * table.runMs(row);
        missing += table.requestedMs(row) < 0 ? 1 : 0;
        tooShort +=
            table.requestedMs(row) >= 0 && table.requestedMs(row) < table.runMs(row) ? 1 : 0;
        incomplete += table.isIncomplete(row) ? 1 : 0;
        repeated += table.repeats(row) > 0 ? 1 : 0;
      }
    }
    adjusted.put("missing estimate set to the run time", missing);
    adjusted.put("short estimate raised to the run time", tooShort);
    adjusted.put("repeated job number made unique", repeated);
    adjusted.put("unreadable resources, account or QOS left out", incomplete);
    adjusted.values().removeIf(count -> count == 0);
  }

  private double scaleTo(double load, long slots) {
    double workRate = ArrivalRate.load(load).workRate(slots);
    if (spanMs == 0 || slotMs == 0) {
      throw new IllegalArgumentException(
          "'load' cannot be reached: these jobs all arrive at once, or take no time");
    }
    return workRate * spanMs / slotMs;
  }

  private boolean isChosen(long row) {
    return partitions.get(table.partition(row)) && queues.get(table.queue(row));
  }

  private long submitMs(long row) {
    return Math.round((table.submitMs(row) - zeroMs) / loadScale);
  }

  @Override
  public Iterator<WorkloadJob> iterator() {
    return new Lookahead() {
      private long next = from;

      /** The parts of each heterogeneous job that arrives before {@link #countedTo}. */
      private final Map<String, Integer> groupSizes = new HashMap<>();

      private long countedTo;

      private int groupSize(long place) {
        String group = table.group(usable.get(place));
        if (!group.isEmpty() && place >= countedTo) {
          groupSizes.clear();
          long atMs = table.submitMs(usable.get(place));
          for (countedTo = place;
              countedTo < to && table.submitMs(usable.get(countedTo)) == atMs;
              countedTo++) {
            long row = usable.get(countedTo);
            groupSizes.merge(table.group(row), isChosen(row) ? 1 : 0, Integer::sum);
          }
        }
        return group.isEmpty() ? 0 : groupSizes.getOrDefault(group, 0);
      }

      @Override
      protected @Nullable WorkloadJob find() {
        while (next < to) {
          long row = usable.get(next++);
          if (isChosen(row)) {
            return table.job(row, submitMs(row), groupSize(next - 1));
          }
        }
        return null;
      }
    };
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public Map<String, Long> skipped() {
    return Collections.unmodifiableMap(skipped);
  }

  @Override
  public Map<String, Long> adjusted() {
    return Collections.unmodifiableMap(adjusted);
  }
}
