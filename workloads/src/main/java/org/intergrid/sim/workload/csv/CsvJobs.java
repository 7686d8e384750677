package org.intergrid.sim.workload.csv;

import static org.intergrid.sim.workload.csv.CsvRole.ELIGIBLE;
import static org.intergrid.sim.workload.csv.CsvRole.END;
import static org.intergrid.sim.workload.csv.CsvRole.START;
import static org.intergrid.sim.workload.csv.CsvRole.SUBMIT;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.DateReader;
import org.intergrid.sim.workload.log.JobDetails;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.LoggedTotals;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.RunDates;
import org.intergrid.sim.workload.log.SkipReason;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.intergrid.sim.workload.sacct.Constraints;

/** Makes a job of one row of a CSV log. */
final class CsvJobs {
  /** A Unix time as a spreadsheet shows it, to the nearest few hours. */
  private static final Pattern ROUNDED_TIME =
      Pattern.compile("\\d(\\.\\d{1,6})?[eE]\\+?(0?9|1\\d)");

  private final CsvMapping mapping;
  private final Map<CsvRole, Integer> places;
  private List<String> row = List.of();
  private long lastSubmitMs = -1;
  private boolean dated;

  CsvJobs(CsvMapping mapping, Map<CsvRole, Integer> places) {
    this.mapping = mapping;
    this.places = places;
  }

  /** Whether some time was written as a date. */
  boolean isDated() {
    return dated;
  }

  /** The position stands in for an id that the log lacks. */
  LogRecord read(List<String> fields, long position, DateReader reader) {
    row = fields;
    long runMs = durationMs(CsvRole.RUN);
    RunDates dates = dates(reader, runMs);
    long waitMs = dates.waitMs();
    long startMs = dates.startMs();
    if (mapping.has(CsvRole.WAIT) && startMs < 0) {
      waitMs = durationMs(CsvRole.WAIT);
      startMs = waitMs < 0 ? -1 : dates.arrivalMs() + Math.min(waitMs, Times.LONGEST);
    }
    if (runMs < 0 && startMs >= 0 && dates.endMs() >= 0) {
      runMs = dates.endMs() - startMs;
    }
    String partition = label(CsvRole.PARTITION, Partition.UNKNOWN);
    if (mapping.has(START) && startMs < 0 && runMs <= 0) {
      return LogRecord.skipped(label(CsvRole.CLUSTER, ""), partition, SkipReason.NEVER_STARTED);
    }
    if (mapping.has(END) && dates.endMs() < 0) {
      return LogRecord.skipped(label(CsvRole.CLUSTER, ""), partition, SkipReason.NOT_ENDED);
    }
    long slots = count(CsvRole.SLOTS);
    BatchFacts batch =
        BatchFacts.newBuilder()
            .addAllPartitions(partition.equals(Partition.UNKNOWN) ? List.of() : List.of(partition))
            .setAccount(label(CsvRole.ACCOUNT, ""))
            .setQos(label(CsvRole.QOS, ""))
            .build();
    return new LogRecord(
        label(CsvRole.ID, Long.toString(position)),
        dates.arrivalMs(),
        waitMs,
        runMs,
        Math.min(durationMs(CsvRole.ESTIMATE), Times.LONGEST),
        slots,
        label(CsvRole.USER, ""),
        partition,
        false,
        null,
        new JobDetails(
            label(CsvRole.CLUSTER, ""),
            label(CsvRole.QUEUE, Partition.UNKNOWN),
            0,
            resources(Math.max(1, slots)),
            batch,
            false));
  }

  private JobResources resources(long slots) {
    long nodes = Math.max(0, Math.min(slots, count(CsvRole.NODES)));
    long bytesPerCore =
        Cells.bytes(heading(CsvRole.MEMORY), text(CsvRole.MEMORY), unit(CsvRole.MEMORY)) / slots;
    JobResources.Builder resources =
        JobResources.newBuilder()
            .setNodes((int) nodes)
            .setMemoryPerCoreBytes(bytesPerCore)
            .setEvenSplitAssumed(bytesPerCore > 0 && nodes != 1 && slots > 1);
    LoggedTotals.setGpus(resources, count(CsvRole.GPUS), false);
    return resources.addAllFeatures(Constraints.features(label(CsvRole.FEATURES, ""))).build();
  }

  private RunDates dates(DateReader reader, long runMs) {
    RunDates first =
        RunDates.logged(
            timeMs(SUBMIT, reader),
            timeMs(ELIGIBLE, reader),
            timeMs(START, reader),
            timeMs(END, reader));
    RunDates dates =
        !dated
            ? first
            : first.orLater(
                new RunDates(
                    reader.later(text(SUBMIT), first.submitMs()),
                    reader.later(text(ELIGIBLE), first.eligibleMs()),
                    reader.later(text(START), first.startMs()),
                    reader.later(text(END), first.endMs())),
                runMs,
                lastSubmitMs);
    lastSubmitMs = dates.submitMs();
    return dates;
  }

  /** A date, or a number that counts from 1970 or from the log's beginning. */
  private long timeMs(CsvRole role, DateReader reader) {
    String text = Cells.withoutCommas(text(role));
    if (ROUNDED_TIME.matcher(text).matches()) {
      throw UnreadableRecord.lostDigits(heading(role), text);
    }
    boolean serial = DateReader.isSerial(text);
    CsvMapping.MappedColumn source = mapping.sources().get(role);
    if (serial
        && lastSubmitMs < 0
        && text.matches(".*\\.\\d*[1-9]\\d*")
        && source != null
        && !source.unitStated()) {
      throw new UnreadableRecord(
          heading(role),
          text,
          "may be a spreadsheet's date or a number of seconds; in the mapping, add ' in days' or ' in seconds' to the column");
    }
    boolean number = NumberFields.decimalThousandths(text) != NumberFields.NOT_A_NUMBER;
    if (Cells.isAbsent(text) || (number && !(serial && unit(role) == Times.DAY))) {
      return durationMs(role);
    }
    long ms = reader.read(heading(role), text);
    dated = true;
    return ms;
  }

  private long durationMs(CsvRole role) {
    return Cells.durationMs(heading(role), text(role), unit(role));
  }

  private long count(CsvRole role) {
    return Cells.count(heading(role), text(role));
  }

  private String label(CsvRole role, String otherwise) {
    return text(role).isEmpty() ? otherwise : Cells.label(heading(role), text(role));
  }

  private String text(CsvRole role) {
    Integer place = places.get(role);
    return place == null ? "" : row.get(place);
  }

  private String heading(CsvRole role) {
    CsvMapping.MappedColumn source = mapping.sources().get(role);
    return source == null ? role.word() : source.heading();
  }

  private long unit(CsvRole role) {
    CsvMapping.MappedColumn source = mapping.sources().get(role);
    return source == null ? role.usualUnit() : source.unit();
  }
}
