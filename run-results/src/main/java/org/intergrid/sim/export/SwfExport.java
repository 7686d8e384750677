package org.intergrid.sim.export;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.files.ResultFolder;

/** Writes a run as a log in the Standard Workload Format, whose times are whole seconds. */
public final class SwfExport {
  private static final long UNKNOWN = -1;

  private final Writer out;
  private final Map<String, Integer> partitions = new LinkedHashMap<>();
  private final Map<String, Integer> groups = new LinkedHashMap<>();

  /** By grid and name, since two logs may both have a user 7. */
  private final Map<String, Integer> users = new HashMap<>();

  private final Map<String, PartitionShare> largestShares = new HashMap<>();

  private record PartitionShare(int partition, int slots) {}

  private SwfExport(Writer out) {
    this.out = out;
  }

  public static void write(ResultFolder results, Writer out) throws IOException {
    new SwfExport(out).log(results);
  }

  private void log(ResultFolder results) throws IOException {
    List<FinishedJob> jobs = FinishedJob.read(results);
    results.slots().keySet().forEach(site -> number(partitions, site));
    jobs.forEach(job -> number(groups, job.grid()));
    StartingLeases starting = new StartingLeases(results, jobs);
    results.leases(
        lease -> {
          for (StartingLeases.JobShare held : starting.shares(lease)) {
            PartitionShare share =
                new PartitionShare(number(partitions, lease.site()), held.slots());
            largestShares.merge(held.job().id(), share, (a, b) -> b.slots > a.slots ? b : a);
          }
        });
    header(results, jobs.size());
    for (int i = 0; i < jobs.size(); i++) {
      record(i + 1, jobs.get(i));
    }
  }

  private void header(ResultFolder results, int jobs) throws IOException {
    long slots = results.slots().values().stream().mapToLong(Long::longValue).sum();
    comment("Version: 2.2");
    comment("Computer: InterGrid simulation of " + results.scenario() + ", seed " + results.seed());
    comment("MaxJobs: " + jobs);
    comment("MaxRecords: " + jobs);
    comment("MaxProcs: " + slots);
    comment("MaxQueues: 2");
    comment("Queue: 1 local");
    comment("Queue: 2 request");
    comment("MaxPartitions: " + partitions.size());
    for (Map.Entry<String, Integer> partition : partitions.entrySet()) {
      comment("Partition: " + partition.getValue() + " " + partition.getKey());
    }
    for (Map.Entry<String, Integer> group : groups.entrySet()) {
      comment("Note: group " + group.getValue() + " is the grid " + group.getKey());
    }
  }

  private void comment(String text) throws IOException {
    out.write("; " + Figures.printable(text) + "\n");
  }

  private void record(int number, FinishedJob job) throws IOException {
    PartitionShare share = largestShares.get(job.id());
    // Rounding instants, and not spans, keeps jobs that follow one another from overlapping.
    long submit = seconds(job.submitMs());
    long start = seconds(job.startMs());
    long[] fields = {
      number,
      submit,
      job.started() ? start - submit : UNKNOWN,
      job.started() ? seconds(job.endMs()) - start : UNKNOWN,
      job.started() ? job.slots() : UNKNOWN,
      UNKNOWN,
      UNKNOWN,
      job.slotsRequested(),
      job.estimateMs() == Times.NEVER ? UNKNOWN : seconds(job.estimateMs()),
      UNKNOWN,
      switch (job.outcome()) {
        case COMPLETED -> 1;
        case FAILED -> 0;
        default -> 5;
      },
      job.user().isEmpty() ? UNKNOWN : number(users, job.grid() + "/" + job.user()),
      number(groups, job.grid()),
      UNKNOWN,
      job.local() ? 1 : 2,
      share == null ? UNKNOWN : share.partition,
      UNKNOWN,
      UNKNOWN
    };
    StringBuilder line = new StringBuilder();
    for (long field : fields) {
      line.append(line.isEmpty() ? "" : " ").append(field);
    }
    out.append(line.append('\n'));
  }

  private static long seconds(long ms) {
    return Times.plus(ms, Times.SECOND / 2) / Times.SECOND;
  }

  /** A name's number, from 1 in order of first use. */
  private static int number(Map<String, Integer> numbers, String name) {
    return numbers.computeIfAbsent(name, unused -> numbers.size() + 1);
  }
}
