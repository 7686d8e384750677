package org.intergrid.sim.report;

import static java.util.Comparator.comparingDouble;
import static org.intergrid.sim.results.files.JsonObject.decimal;

import java.io.OutputStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.intergrid.protocol.Money;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.files.FidelityJson;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.files.SummaryJson;

/** Writes a run's report.html. Every list in it is cut short, so that it opens quickly. */
public final class RunReport {
  private static final int MOST_ROWS = 200;
  private static final int MOST_TRADES = 300;
  private static final int MOST_ACCOUNTS = 20;
  private static final int MOST_LOGGED_SITES = 40;

  private static final class GridAccount {
    double paid;
    double earned;
  }

  private RunReport() {}

  public static void write(Summary summary, RunCharts charts, OutputStream out) {
    JsonObject data =
        SummaryJson.heading(summary)
            // A JavaScript number would round a large seed.
            .with("seed_text", Long.toString(summary.info().seed()))
            .withAll(SummaryJson.verdicts(summary))
            .with("kinds", groups(summary, "kind"))
            .with("grids", groups(summary, "grid"))
            .with("sites", groups(summary, "site"))
            .with("loans", loans(summary.trades()))
            .with("accounts", accounts(summary.trades()))
            .with("fidelity", fidelity(summary))
            .withAll(charts.data(summary));
    ReportPage.write(out, summary.info().scenario(), RunReport.class, "run-report.js", data::write);
  }

  /**
   * The rows of greatest weight, the greatest first, and the count of all. Equals keep their order.
   */
  private static <T> JsonObject table(
      int most, Collection<T> all, Comparator<T> weight, Function<T, ?> row) {
    return new JsonObject()
        .with("count", all.size())
        .with("rows", all.stream().sorted(weight.reversed()).limit(most).map(row).toList());
  }

  /** All the groups of a sort in their own order, or if they are too many, the longest waits. */
  private static JsonObject groups(Summary summary, String sort) {
    Map<String, Group> groups = summary.groupsOf(sort);
    boolean allFit = groups.size() <= MOST_ROWS;
    return table(
        MOST_ROWS,
        groups.entrySet(),
        comparingDouble(row -> allFit ? 0 : row.getValue().metric(Metric.MEAN_WAIT).orElse(-1)),
        row ->
            new JsonObject()
                .with("name", row.getKey())
                .withAll(SummaryJson.group(row.getValue(), summary.info())));
  }

  private static JsonObject fidelity(Summary summary) {
    return table(
        MOST_LOGGED_SITES,
        summary.fidelity().entrySet(),
        Comparator.comparingLong(site -> site.getValue().all().jobs()),
        site ->
            new JsonObject().with("name", site.getKey()).withAll(FidelityJson.of(site.getValue())));
  }

  private static JsonObject loans(List<Trade> trades) {
    return table(
        MOST_TRADES,
        trades.stream().filter(trade -> trade.slotSeconds() > 0).toList(),
        comparingDouble(Trade::slotSeconds),
        loan -> List.of(loan.borrower(), loan.lender(), decimal(loan.slotSeconds(), 3)));
  }

  private static JsonObject accounts(List<Trade> trades) {
    Map<String, GridAccount> accounts = new LinkedHashMap<>();
    for (Trade trade : trades) {
      if (trade.paid() > 0 || trade.earned() > 0) {
        accounts.computeIfAbsent(trade.borrower(), grid -> new GridAccount()).paid += trade.paid();
        accounts.computeIfAbsent(trade.lender(), grid -> new GridAccount()).earned +=
            trade.earned();
      }
    }
    return table(
        MOST_ACCOUNTS,
        accounts.entrySet(),
        comparingDouble(row -> row.getValue().paid + row.getValue().earned),
        row ->
            List.of(
                row.getKey(),
                decimal(row.getValue().paid / Money.UNIT, 6),
                decimal(row.getValue().earned / Money.UNIT, 6)));
  }
}
