package org.intergrid.sim.compare;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.files.CsvRows;
import org.jspecify.annotations.Nullable;

/** Writes a comparison's row for each job. */
final class PairRows {
  static final String NAME = "compared-jobs.csv";

  private final CsvRows csv;

  PairRows(OutputStream out) {
    csv =
        new CsvRows(out)
            .header(
                "id,kind,grid,home_site,user,slots_requested,submit,measured,mismatched,change,"
                    + "outcome_before,outcome_after,wait_before,wait_after,wait_diff,"
                    + "response_before,response_after,response_diff,cost_before,cost_after,cost_diff");
  }

  void add(JobPair pair, boolean measured) {
    ComparedJob job = pair.job();
    ComparedJob before = pair.before();
    ComparedJob after = pair.after();
    csv.text(job.id()).text(job.kind()).text(job.grid()).text(job.homeSite()).text(job.user());
    csv.number(job.slots()).seconds(job.submitMs());
    csv.text(Boolean.toString(measured))
        .text(Boolean.toString(pair.isMismatched()))
        .text(pair.change().key());
    csv.text(outcome(before)).text(outcome(after));
    figures(ifCompleted(before), ifCompleted(after), ComparedJob::waitMs, csv::seconds);
    figures(ifCompleted(before), ifCompleted(after), ComparedJob::responseMs, csv::seconds);
    figures(before, after, ComparedJob::cost, csv::money);
    csv.endRow();
  }

  private static String outcome(@Nullable ComparedJob job) {
    return job == null ? "" : Outcomes.word(job.outcome());
  }

  private static @Nullable ComparedJob ifCompleted(@Nullable ComparedJob job) {
    return job != null && job.completed() ? job : null;
  }

  /** Three fields: a figure in each run, and the difference. */
  private void figures(
      @Nullable ComparedJob before,
      @Nullable ComparedJob after,
      ToLongFunction<ComparedJob> figure,
      LongConsumer field) {
    for (ComparedJob job : Arrays.asList(before, after)) {
      if (job == null) {
        csv.empty();
      } else {
        field.accept(figure.applyAsLong(job));
      }
    }
    if (before == null || after == null) {
      csv.empty();
    } else {
      field.accept(figure.applyAsLong(after) - figure.applyAsLong(before));
    }
  }

  void flush() {
    csv.flush();
  }
}
