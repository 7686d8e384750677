package org.intergrid.sim.workload;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.csv.CsvMapping;
import org.intergrid.sim.workload.jobs.Ranges;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.log.ReadOptions;

/**
 * Which of a log's jobs to replay, and how fast. The steps apply in the order of the components.
 *
 * @param origin the date or Unix time that becomes time zero; empty for the default
 * @param partitions by number or name; empty for all
 * @param queues by number or name; empty for all
 * @param fromMs the start of the window, which becomes time zero
 * @param toMs the end of the window, or {@link Times#NEVER}
 * @param limit how many usable jobs to keep, or {@link WorkloadTarget#UNLIMITED}
 * @param loadScale how many times as fast the jobs arrive
 * @param load the load to scale arrivals to, or zero
 */
public record TraceOptions(
    ReadOptions reading,
    String origin,
    List<String> partitions,
    List<String> queues,
    long fromMs,
    long toMs,
    long limit,
    double loadScale,
    double load) {
  /** The whole log, as it is. */
  public static final TraceOptions ALL = builder().build();

  public TraceOptions {
    partitions = List.copyOf(partitions);
    queues = List.copyOf(queues);
    if (toMs <= fromMs) {
      throw new IllegalArgumentException("'to' must come after 'from'");
    }
    if (limit < 0) {
      throw new IllegalArgumentException("'limit' must not be negative");
    }
    if (load != 0 && loadScale != 1) {
      throw new IllegalArgumentException("give either 'load' or 'load-scale', not both");
    }
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Has a method for each key of a scenario, which checks its value at once. */
  public static final class Builder {
    private boolean lenient;
    private String delimiter = "";
    private List<String> columns = List.of();
    private ZoneId timeZone = ZoneOffset.UTC;
    private String origin = "";
    private List<String> partitions = List.of();
    private List<String> queues = List.of();
    private DateOrder dateOrder = DateOrder.AUTO;
    private Map<String, String> mapping = Map.of();
    private long fromMs;
    private long toMs = Times.NEVER;
    private long limit = WorkloadTarget.UNLIMITED;
    private double loadScale = 1;
    private double load;

    private Builder() {}

    public Builder lenient(boolean value) {
      lenient = value;
      return this;
    }

    public Builder delimiter(String value) {
      delimiter = value;
      return this;
    }

    public Builder columns(List<String> value) {
      columns = value;
      return this;
    }

    public Builder timeZone(String value) {
      try {
        timeZone = ZoneId.of(value.strip());
        return this;
      } catch (DateTimeException e) {
        throw new IllegalArgumentException(
            "'" + value + "' is not a time zone; write it like Europe/Paris or +01:00", e);
      }
    }

    public Builder origin(String value) {
      origin = value.strip();
      return this;
    }

    public Builder partitions(List<String> value) {
      partitions = value;
      return this;
    }

    public Builder queues(List<String> value) {
      queues = value;
      return this;
    }

    public Builder dateOrder(DateOrder value) {
      dateOrder = value;
      return this;
    }

    public Builder mapping(Map<String, String> value) {
      mapping = value.isEmpty() ? value : CsvMapping.checked(value);
      return this;
    }

    public Builder fromMs(long value) {
      fromMs = value;
      return this;
    }

    public Builder toMs(long value) {
      toMs = value;
      return this;
    }

    public Builder limit(long value) {
      limit = value;
      return this;
    }

    public Builder loadScale(double value) {
      loadScale = Ranges.load("load-scale", value);
      return this;
    }

    public Builder load(double value) {
      load = Ranges.load("load", value);
      return this;
    }

    public TraceOptions build() {
      ReadOptions reading =
          new ReadOptions(lenient, delimiter, columns, timeZone, dateOrder, mapping);
      return new TraceOptions(
          reading, origin, partitions, queues, fromMs, toMs, limit, loadScale, load);
    }
  }
}
