package org.intergrid.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.log.ReadOptions;
import picocli.CommandLine.Option;

/** The flags that say how to read a log. Each has a key of the same name in scenarios. */
final class LogReadingFlags {
  @Option(names = "--lenient", description = "Skip and count lines that cannot be read.")
  private boolean lenient;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "What separates a sacct or CSV log's fields, if it is not found by itself.")
  private String delimiter = "";

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a sacct or CSV log that has no header.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Of dates with no offset, like Europe/Paris (default: UTC).")
  private String timeZone = "Z";

  @Option(
      names = "--mapping",
      paramLabel = "VALUE=COLUMN",
      split = ",",
      description = "Read a CSV log, like submit=queued,run=seconds,slots=cores.")
  private Map<String, String> mapping = new LinkedHashMap<>();

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "day-first or month-first, if no date in the log shows it.")
  private String dateOrder = "auto";

  ReadOptions reading() {
    TraceOptions.Builder options =
        TraceOptions.builder().lenient(lenient).delimiter(delimiter).columns(columns);
    FlagValues.read("--time-zone", () -> options.timeZone(timeZone));
    FlagValues.read("--mapping", () -> options.mapping(mapping));
    options.dateOrder(
        Arrays.stream(DateOrder.values())
            .filter(order -> ChoiceKind.word(order).equals(dateOrder))
            .findFirst()
            .orElseThrow(() -> new BadInput("--date-order: write day-first or month-first")));
    return options.build().reading();
  }
}
