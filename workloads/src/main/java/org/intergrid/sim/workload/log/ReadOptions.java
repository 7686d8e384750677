package org.intergrid.sim.workload.log;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How to read a log's lines.
 *
 * @param lenient whether a line that cannot be read is a counted skip rather than an error
 * @param delimiter of a sacct or CSV log; empty to find it out
 * @param columns of a sacct or CSV log that has no header; empty to find them out
 * @param timeZone of dates that carry no offset
 * @param mapping for a CSV log, the column that has each of a job's values; otherwise empty
 */
public record ReadOptions(
    boolean lenient,
    String delimiter,
    List<String> columns,
    ZoneId timeZone,
    DateOrder dateOrder,
    Map<String, String> mapping) {
  public static final ReadOptions STRICT =
      new ReadOptions(false, "", List.of(), ZoneOffset.UTC, DateOrder.AUTO, Map.of());

  public ReadOptions {
    columns = List.copyOf(columns);
    mapping = Collections.unmodifiableMap(new TreeMap<>(mapping));
  }
}
