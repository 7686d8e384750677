package org.intergrid.sim.report;

import static java.util.Comparator.comparingDouble;
import static org.intergrid.sim.results.files.ResultJson.decimal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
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
import org.intergrid.sim.results.files.GroupJson;
import org.intergrid.sim.results.files.SummaryJson;

/** Writes a run's report.html. Every list in it is cut short, so that it opens quickly. */
public final class RunReport {
  private static final int MOST_ROWS = 200;
  private static final int MOST_TRADES = 300;
  private static final int MOST_ACCOUNTS = 20;

  /**
   * What run-report.js draws.
   *
   * @param seedText the seed again, because a JavaScript number would round a large one
   */
  private record Data(
      @JsonUnwrapped SummaryJson.Heading heading,
      String seedText,
      @JsonUnwrapped SummaryJson.Verdicts verdicts,
      Table kinds,
      Table grids,
      Table sites,
      Table loans,
      Table accounts,
      @JsonUnwrapped RunCharts.Data charts) {}

  /** The first rows of a table that has {@code count} in all. */
  private record Table(int count, List<?> rows) {
    /** The rows of greatest weight, the greatest first. Equals keep their order. */
    static <T> Table top(int most, Collection<T> all, Comparator<T> weight, Function<T, ?> row) {
      return new Table(
          all.size(), all.stream().sorted(weight.reversed()).limit(most).map(row).toList());
    }
  }

  private record GroupRow(String name, @JsonUnwrapped GroupJson figures) {}

  private static final class Account {
    double paid;
    double earned;
  }

  private RunReport() {}

  public static void write(Summary summary, RunCharts charts, OutputStream out) {
    Data data =
        new Data(
            SummaryJson.Heading.of(summary),
            Long.toString(summary.info().seed()),
            SummaryJson.Verdicts.of(summary),
            groups(summary, "kind"),
            groups(summary, "grid"),
            groups(summary, "site"),
            loans(summary.trades()),
            accounts(summary.trades()),
            charts.data(summary));
    ReportPage.write(
        out,
        summary.info().scenario(),
        RunReport.class,
        "run-report.js",
        json -> json.writePOJO(data));
  }

  /** All the groups of a sort in their own order, or if they are too many, the longest waits. */
  private static Table groups(Summary summary, String sort) {
    Map<String, Group> groups = summary.groupsOf(sort);
    boolean allFit = groups.size() <= MOST_ROWS;
    return Table.top(
        MOST_ROWS,
        groups.entrySet(),
        comparingDouble(row -> allFit ? 0 : row.getValue().metric(Metric.MEAN_WAIT).orElse(-1)),
        row -> new GroupRow(row.getKey(), GroupJson.of(row.getValue(), summary.info(), null)));
  }

  private static Table loans(List<Trade> trades) {
    return Table.top(
        MOST_TRADES,
        trades.stream().filter(trade -> trade.slotSeconds() > 0).toList(),
        comparingDouble(Trade::slotSeconds),
        loan -> List.of(loan.borrower(), loan.lender(), decimal(loan.slotSeconds(), 3)));
  }

  private static Table accounts(List<Trade> trades) {
    Map<String, Account> accounts = new LinkedHashMap<>();
    for (Trade trade : trades) {
      if (trade.paid() > 0 || trade.earned() > 0) {
        accounts.computeIfAbsent(trade.borrower(), grid -> new Account()).paid += trade.paid();
        accounts.computeIfAbsent(trade.lender(), grid -> new Account()).earned += trade.earned();
      }
    }
    return Table.top(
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
