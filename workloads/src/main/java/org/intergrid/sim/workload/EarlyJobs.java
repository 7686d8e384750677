package org.intergrid.sim.workload;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.TraceLog;

/**
 * Finds the few jobs that an export of some period has from long before it, because they were still
 * waiting or running. They stretch the log's span, and so falsify its load.
 */
final class EarlyJobs {
  private static final int FEWEST_JOBS = 20;

  /** At most one job in so many counts as early. */
  private static final int RARITY = 20;

  private EarlyJobs() {}

  /** Looks at a range of the usable jobs, in all partitions, since these share their origin. */
  static List<String> warnings(TraceLog log, long from, long to) {
    if (!log.dated() || to - from < FEWEST_JOBS) {
      return List.of();
    }
    long bulk = from + (to - from) / RARITY;
    long restMs = submitMs(log, to - 1) - submitMs(log, bulk);
    if (submitMs(log, bulk) - submitMs(log, from) <= Math.max(Times.DAY, restMs / 2)) {
      return List.of();
    }
    long first = bulk;
    while (first > from + 1 && submitMs(log, bulk) - submitMs(log, first - 1) <= restMs / 10) {
      first--;
    }
    long early = first - from;
    return List.of(
        String.format(
            Locale.ROOT,
            "%s the rest of the log by %s%s, which distorts its span and load; to leave %s out, give each workload of this log 'origin: %s'",
            early == 1 ? "one job precedes" : early + " jobs precede",
            early == 1 ? "" : "up to ",
            roughly(submitMs(log, first) - submitMs(log, from)),
            early == 1 ? "it" : "them",
            Instant.ofEpochMilli(submitMs(log, first))));
  }

  private static String roughly(long ms) {
    long days = ms / Times.DAY;
    return days >= 60
        ? days / 30 + " months"
        : days >= 2 ? days + " days" : ms / Times.HOUR + " hours";
  }

  private static long submitMs(TraceLog log, long place) {
    return log.table().submitMs(log.usable().get(place));
  }
}
