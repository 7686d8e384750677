package org.intergrid.sim.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.files.ResultFolder;

/**
 * What exports need of a row of jobs.csv. They sort whole runs, so it is kept small.
 *
 * @param startMs negative if it never started
 */
record FinishedJob(
    String id,
    String grid,
    boolean local,
    String user,
    long submitMs,
    long startMs,
    long endMs,
    long estimateMs,
    int slotsRequested,
    int slots,
    Outcome outcome) {

  /** Every job, by submit time. Ties keep the order of the file. */
  static List<FinishedJob> read(ResultFolder results) {
    Map<String, String> names = new HashMap<>();
    List<FinishedJob> jobs = new ArrayList<>();
    results.jobs(row -> jobs.add(of(row, names)));
    jobs.sort(Comparator.comparingLong(FinishedJob::submitMs));
    return jobs;
  }

  private static FinishedJob of(JobEnded row, Map<String, String> names) {
    return new FinishedJob(
        row.getId(),
        names.computeIfAbsent(row.getGrid(), name -> name),
        !row.getHomeSite().isEmpty(),
        names.computeIfAbsent(row.getUser(), name -> name),
        row.getSubmitMs(),
        row.hasStartMs() ? row.getStartMs() : -1,
        row.getEndMs(),
        row.getEstimateMs(),
        row.getSlotsRequested(),
        row.getSlots(),
        row.getOutcome());
  }

  boolean started() {
    return startMs >= 0;
  }
}
