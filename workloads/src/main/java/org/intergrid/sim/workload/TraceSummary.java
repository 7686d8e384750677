package org.intergrid.sim.workload;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.log.LogHeader;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.TraceLog;
import org.jspecify.annotations.Nullable;

/**
 * What a log holds. Every record is either usable or skipped.
 *
 * @param format {@code swf}, {@code gwf}, {@code sacct}, {@code batsim} or {@code csv}
 * @param firstSubmit null if the log does not say when it was kept
 * @param leadMs from the log's time zero to the first submission
 * @param spanMs from the first submission to the last
 * @param headerSlots the size of the system by its header, or zero
 * @param partitions those that have usable jobs
 * @param queues the usable jobs of each queue, by what {@code queues} selects it by
 */
public record TraceSummary(
    String format,
    long records,
    Map<String, Long> skipped,
    Map<String, Long> adjusted,
    @Nullable Instant firstSubmit,
    long leadMs,
    long spanMs,
    long headerSlots,
    Usage whole,
    List<Part> partitions,
    Map<String, Long> queues,
    List<String> warnings) {

  /**
   * One partition.
   *
   * @param key what {@code partitions} selects it by; -1 for jobs that name none
   * @param headerSlots its size by the header, or zero
   */
  public record Part(String key, String name, long headerSlots, Usage usage) {
    public boolean isUnknown() {
      return key.equals(Partition.UNKNOWN);
    }
  }

  /**
   * Totals over usable jobs.
   *
   * @param peakSlots the most in use at once; a job with no logged wait starts when submitted
   * @param meanLoggedWaitMs null if no job has one
   */
  public record Usage(
      long jobs, int widest, long peakSlots, double slotMs, @Nullable Double meanLoggedWaitMs) {}

  public long usable() {
    return whole.jobs();
  }

  static TraceSummary of(TraceLog log) {
    Workload all = new TraceWorkload(log, TraceOptions.ALL, 0);
    UsageSurvey survey = new UsageSurvey(log);
    List<Partition> used =
        log.partitions().all().stream().filter(p -> survey.of(p).jobs() > 0).toList();
    LogHeader header = log.header();
    long jobs = log.usable().size();
    long lastMs = jobs == 0 ? 0 : log.table().submitMs(log.usable().get(jobs - 1));
    return new TraceSummary(
        log.format(),
        log.records(),
        all.skipped(),
        all.adjusted(),
        jobs > 0 && (log.dated() || header.startMs() > 0)
            ? Instant.ofEpochMilli(log.firstSubmitMs() + (log.dated() ? 0 : header.startMs()))
            : null,
        log.dated() ? 0 : log.firstSubmitMs(),
        lastMs - log.firstSubmitMs(),
        header.slots(),
        survey.whole(),
        used.stream()
            .map(
                p ->
                    new Part(
                        log.partitions().qualified(p, p.key),
                        log.partitions().qualified(p, p.name),
                        used.size() == 1 && header.slots(p) == 0 ? header.slots() : header.slots(p),
                        survey.of(p)))
            .toList(),
        jobsByQueue(log),
        all.warnings());
  }

  private static Map<String, Long> jobsByQueue(TraceLog log) {
    Map<String, Long> jobs = new TreeMap<>();
    for (long i = 0; i < log.usable().size(); i++) {
      jobs.merge(log.queues().all().get(log.table().queue(log.usable().get(i))).key, 1L, Long::sum);
    }
    jobs.remove(Partition.UNKNOWN);
    return jobs;
  }
}
