package org.intergrid.sim.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.files.CsvRows;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.SlotRanges;
import org.intergrid.sim.results.rows.SlotRanges.Range;

/** Writes a run as Batsim's jobs file, in which each site has a range of resource ids. */
public final class BatsimExport {
  private static final String HEADER =
      "job_id,workload_name,profile,submission_time,requested_number_of_resources,requested_time,"
          + "success,final_state,starting_time,execution_time,finish_time,waiting_time,"
          + "turnaround_time,stretch,allocated_resources,consumed_energy,metadata";

  private BatsimExport() {}

  public static void write(ResultFolder results, Writer out) throws IOException {
    List<FinishedJob> jobs = FinishedJob.read(results);
    Map<String, List<Range>> resources = resources(results, new StartingLeases(results, jobs));
    out.write(HEADER + "\n");
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    CsvRows rows = new CsvRows(line);
    for (FinishedJob job : jobs) {
      row(rows, job, resources.getOrDefault(job.id(), List.of()));
      rows.flush();
      out.write(line.toString(StandardCharsets.UTF_8));
      line.reset();
    }
  }

  private static Map<String, List<Range>> resources(ResultFolder results, StartingLeases starting) {
    Map<String, Long> slots = results.slots();
    Map<String, List<LeaseRow>> bySite = new LinkedHashMap<>();
    slots.keySet().forEach(site -> bySite.put(site, new ArrayList<>()));
    results.leases(
        lease -> bySite.computeIfAbsent(lease.site(), s -> new ArrayList<>()).add(lease));
    Map<String, List<Range>> resources = new HashMap<>();
    long firstId = 0;
    for (Map.Entry<String, List<LeaseRow>> site : bySite.entrySet()) {
      long used = assign(site.getValue(), firstId, starting, resources);
      // Of another deployment's site, only its leases show how large it is.
      firstId += Math.max(used, slots.getOrDefault(site.getKey(), 0L));
      site.getValue().clear();
    }
    return resources;
  }

  /** Adds the ids that jobs had at one site, and returns how many ids its leases needed. */
  private static long assign(
      List<LeaseRow> leases,
      long firstId,
      StartingLeases starting,
      Map<String, List<Range>> resources) {
    return SlotRanges.assign(
        leases,
        (lease, ranges) -> {
          Deque<Range> left = new ArrayDeque<>(ranges);
          for (StartingLeases.JobShare share : starting.shares(lease)) {
            List<Range> held =
                resources.computeIfAbsent(share.job().id(), id -> new ArrayList<>(1));
            for (long wanted = share.slots(); wanted > 0 && !left.isEmpty(); ) {
              Range range = left.remove();
              long end = Math.min(range.end(), range.first() + wanted);
              held.add(new Range(firstId + range.first(), firstId + end));
              wanted -= end - range.first();
              if (end < range.end()) {
                left.addFirst(new Range(end, range.end()));
              }
            }
          }
        });
  }

  private static void row(CsvRows rows, FinishedJob job, List<Range> resources) {
    boolean completed = job.outcome() == Outcome.COMPLETED;
    rows.text(job.id())
        .text(job.grid())
        .text(job.local() ? "local" : "request")
        .seconds(job.submitMs())
        .number(job.slotsRequested())
        .seconds(job.estimateMs() == Times.NEVER ? -Times.SECOND : job.estimateMs())
        .number(completed ? 1 : 0);
    if (job.started()) {
      long runMs = job.endMs() - job.startMs();
      long turnaroundMs = job.endMs() - job.submitMs();
      rows.text(completed ? "COMPLETED_SUCCESSFULLY" : "COMPLETED_KILLED")
          .seconds(job.startMs())
          .seconds(runMs)
          .seconds(job.endMs())
          .seconds(job.startMs() - job.submitMs())
          .seconds(turnaroundMs)
          .decimal((double) turnaroundMs / runMs)
          .text(intervals(resources));
    } else {
      rows.text("REJECTED").empty().empty().empty().empty().empty().empty().empty();
    }
    rows.number(-1).text(completed ? "" : Outcomes.word(job.outcome())).endRow();
  }

  private static String intervals(List<Range> ranges) {
    List<Range> sorted = new ArrayList<>(ranges);
    sorted.sort(Comparator.comparingLong(Range::first));
    StringJoiner text = new StringJoiner(" ");
    int next = 0;
    while (next < sorted.size()) {
      long first = sorted.get(next).first();
      long end = first;
      while (next < sorted.size() && sorted.get(next).first() == end) {
        end = sorted.get(next++).end();
      }
      text.add(end - first == 1 ? Long.toString(first) : first + "-" + (end - 1));
    }
    return text.toString();
  }
}
