package org.intergrid.sim.workload.json;

import java.util.Arrays;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.JobDetails;
import org.intergrid.sim.workload.log.Labels;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.LongArray;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.SkipReason;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * The jobs of a Batsim workload, kept until its profiles are known, which usually come after them.
 */
final class BatsimJobs {
  private static final int LINE = 0;
  private static final int ID = 1;
  private static final int PROFILE = 2;
  private static final int USER = 3;
  private static final int SUBMIT = 4;
  private static final int LIMIT = 5;
  private static final int SLOTS = 6;
  private static final int WIDTH = 7;

  private final Labels labels;
  private final LongArray cells;

  BatsimJobs(Arena arena) {
    labels = new Labels(arena);
    cells = new LongArray(arena);
  }

  void add(long line, JsonValues job) {
    job.requireWithinLimits();
    long[] row = {
      line,
      labels.encode(job.required("id")),
      labels.encode(job.required("profile")),
      labels.encode(job.text("user")),
      Cells.durationMs("subtime", job.required("subtime"), Times.SECOND),
      Cells.durationMs("walltime", job.text("walltime"), Times.SECOND),
      Cells.count("res", job.required("res"))
    };
    Arrays.stream(row).forEach(cells::add);
  }

  void addTo(LogBuilder log, BatsimProfiles profiles) {
    profiles.index();
    for (long at = 0; at < cells.size(); at += WIDTH) {
      try {
        log.add(
            cells.get(at + LINE),
            record(at, profiles.timeMs(labels.decode(cells.get(at + PROFILE)))));
      } catch (UnreadableRecord problem) {
        log.refuse(cells.get(at + LINE), 1, problem);
      }
    }
  }

  private LogRecord record(long at, long timeMs) {
    if (timeMs == BatsimProfiles.NEEDS_PLATFORM) {
      return LogRecord.skipped("", Partition.UNKNOWN, SkipReason.NEEDS_PLATFORM);
    }
    long limitMs = Math.min(cells.get(at + LIMIT), Times.LONGEST);
    // Batsim kills a job at its walltime.
    return new LogRecord(
        labels.decode(cells.get(at + ID)),
        cells.get(at + SUBMIT),
        -1,
        limitMs > 0 ? Math.min(timeMs, limitMs) : timeMs,
        limitMs,
        cells.get(at + SLOTS),
        labels.decode(cells.get(at + USER)),
        Partition.UNKNOWN,
        false,
        null,
        JobDetails.NONE);
  }
}
