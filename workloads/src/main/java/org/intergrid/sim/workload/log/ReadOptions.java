package org.intergrid.sim.workload.log;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * How to read a log's lines.
 *
 * @param lenient whether a line that cannot be read is a counted skip rather than an error
 * @param delimiter of a sacct log; empty to find it out
 * @param columns of a sacct log that has no header; empty to find them out
 * @param timeZone of dates that carry no offset
 */
public record ReadOptions(
    boolean lenient, String delimiter, List<String> columns, ZoneId timeZone) {
  public static final ReadOptions STRICT = new ReadOptions(false, "", List.of(), ZoneOffset.UTC);

  public ReadOptions {
    columns = List.copyOf(columns);
  }
}
