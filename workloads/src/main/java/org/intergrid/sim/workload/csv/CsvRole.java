package org.intergrid.sim.workload.csv;

import java.util.Locale;
import java.util.Map;
import org.intergrid.protocol.time.Times;

/** What a column of a CSV log can stand for. */
enum CsvRole {
  ID,
  SUBMIT,
  ELIGIBLE,
  START,
  END,
  WAIT,
  RUN,
  ESTIMATE,
  SLOTS,
  USER,
  CLUSTER,
  PARTITION,
  QUEUE,
  ACCOUNT,
  QOS,
  NODES,
  MEMORY,
  GPUS,
  FEATURES;

  private static final Map<String, Long> TIME_UNITS =
      Map.of(
          "milliseconds",
          1L,
          "seconds",
          Times.SECOND,
          "minutes",
          Times.MINUTE,
          "hours",
          Times.HOUR,
          "days",
          Times.DAY);
  private static final Map<String, Long> MEMORY_UNITS =
      Map.of("bytes", 1L, "KiB", 1L << 10, "MiB", 1L << 20, "GiB", 1L << 30);

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What a bare number may count, in milliseconds or bytes, by name. */
  Map<String, Long> units() {
    return switch (this) {
      case SUBMIT, ELIGIBLE, START, END, WAIT, RUN, ESTIMATE -> TIME_UNITS;
      case MEMORY -> MEMORY_UNITS;
      default -> Map.of();
    };
  }

  long usualUnit() {
    return this == MEMORY ? 1L << 20 : Times.SECOND;
  }
}
