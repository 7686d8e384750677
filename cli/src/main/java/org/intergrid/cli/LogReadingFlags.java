package org.intergrid.cli;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.log.ReadOptions;
import picocli.CommandLine.Option;

/** The flags that say how to read a log. Each has a key of the same name in scenarios. */
final class LogReadingFlags {
  @Option(names = "--lenient", description = "Skip and count lines that cannot be read.")
  private boolean lenient;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "What separates a sacct log's fields, if it is not found by itself.")
  private String delimiter = "";

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a sacct log that has no header.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Of dates with no offset, like Europe/Paris (default: UTC).")
  private String timeZone = "Z";

  ReadOptions reading() {
    try {
      return TraceOptions.builder()
          .lenient(lenient)
          .delimiter(delimiter)
          .columns(columns)
          .timeZone(timeZone)
          .build()
          .reading();
    } catch (IllegalArgumentException e) {
      throw new BadInput("--time-zone: " + e.getMessage());
    }
  }
}
