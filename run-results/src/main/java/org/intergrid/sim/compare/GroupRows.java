package org.intergrid.sim.compare;

import java.io.OutputStream;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.CsvRows;
import org.jspecify.annotations.Nullable;

/** Writes a comparison's row for each group. */
final class GroupRows {
  static final String NAME = "compared-groups.csv";

  private final Comparison comparison;
  private final CsvRows csv;

  private GroupRows(Comparison comparison, OutputStream out) {
    this.comparison = comparison;
    csv = new CsvRows(out);
  }

  static void write(Comparison comparison, OutputStream out) {
    GroupRows rows = new GroupRows(comparison, out);
    rows.header();
    rows.row(Summary.ALL, comparison.all, null);
    for (String sort : GroupNames.SORTS) {
      comparison
          .groupsOf(sort)
          .forEach(
              (name, group) ->
                  rows.row(sort + ":" + name, group, sort.equals("grid") ? name : null));
    }
    rows.csv.flush();
  }

  private void header() {
    csv.text("group").text("jobs");
    for (JobPair.JobChange change : JobPair.JobChange.values()) {
      csv.text(change.key());
    }
    for (String figure :
        List.of("mean_wait", "p95_wait", "mean_response", "cost", "paid", "earned")) {
      csv.text(figure + "_before").text(figure + "_after").text(figure + "_diff");
    }
    csv.endRow();
  }

  private void row(String key, GroupChange group, @Nullable String grid) {
    csv.text(key).number(group.jobs());
    for (JobPair.JobChange change : JobPair.JobChange.values()) {
      csv.number(group.count(change));
    }
    figures(group.before.meanWait(), group.after.meanWait(), Metric.MEAN_WAIT);
    figures(group.before.p95Wait(), group.after.p95Wait(), Metric.P95_WAIT);
    figures(group.before.meanResponse(), group.after.meanResponse(), Metric.MEAN_RESPONSE);
    figures(group.before.cost(), group.after.cost(), Metric.COST);
    payments(grid, Payments::paid);
    payments(grid, Payments::earned);
    csv.endRow();
  }

  private void payments(@Nullable String grid, ToDoubleBiFunction<Payments, String> amount) {
    if (grid == null) {
      csv.empty().empty().empty();
    } else {
      figures(
          amount.applyAsDouble(comparison.paymentsBefore, grid),
          amount.applyAsDouble(comparison.paymentsAfter, grid),
          Metric.COST);
    }
  }

  /** Three fields, with as many decimals as that metric has in a run's summary. */
  private void figures(double before, double after, Metric like) {
    for (double value : new double[] {before, after, after - before}) {
      csv.decimal(Figures.asWritten(value, like.decimals()));
    }
  }
}
