package org.intergrid.sim.report;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.Money;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.files.SummaryJson;
import tools.jackson.core.JsonGenerator;

/** Writes a run's report.html. Every list in it is cut short, so that it opens quickly. */
public final class RunReport {
  private static final int MOST_ROWS = 200;
  private static final int MOST_TRADES = 300;
  private static final int MOST_ACCOUNTS = 20;

  private RunReport() {}

  public static void write(Summary summary, RunCharts charts, OutputStream out) {
    ReportPage.write(
        out,
        summary.info().scenario(),
        RunReport.class,
        "run-report.js",
        json -> {
          json.writeStartObject();
          SummaryJson shared = new SummaryJson(summary, json);
          shared.heading();
          // A JavaScript number would round a large seed.
          json.writeStringProperty("seed_text", Long.toString(summary.info().seed()));
          shared.verdicts();
          shared.reasons();
          groups(json, shared, "kinds", summary.groupsOf("kind"));
          groups(json, shared, "grids", summary.groupsOf("grid"));
          groups(json, shared, "sites", summary.groupsOf("site"));
          trades(json, summary.trades());
          accounts(json, summary.trades());
          charts.write(json, summary);
          json.writeEndObject();
        });
  }

  private static void groups(
      JsonGenerator json, SummaryJson shared, String name, Map<String, Group> groups) {
    List<Map.Entry<String, Group>> rows = new ArrayList<>(groups.entrySet());
    if (rows.size() > MOST_ROWS) {
      rows.sort((a, b) -> Double.compare(meanWait(b.getValue()), meanWait(a.getValue())));
    }
    json.writeObjectPropertyStart(name).writeNumberProperty("count", rows.size());
    json.writeArrayPropertyStart("rows");
    for (Map.Entry<String, Group> row : first(MOST_ROWS, rows)) {
      json.writeStartObject().writeStringProperty("name", row.getKey());
      shared.group(row.getValue());
      json.writeEndObject();
    }
    json.writeEndArray().writeEndObject();
  }

  private static double meanWait(Group group) {
    return group.metric(Metric.MEAN_WAIT).orElse(-1);
  }

  private static void trades(JsonGenerator json, List<Trade> trades) {
    List<Trade> loans = new ArrayList<>();
    for (Trade trade : trades) {
      if (trade.slotSeconds() > 0) {
        loans.add(trade);
      }
    }
    loans.sort((a, b) -> Double.compare(b.slotSeconds(), a.slotSeconds()));
    json.writeObjectPropertyStart("loans").writeNumberProperty("count", loans.size());
    json.writeArrayPropertyStart("rows");
    for (Trade loan : first(MOST_TRADES, loans)) {
      json.writeStartArray().writeString(loan.borrower()).writeString(loan.lender());
      json.writeNumber(Figures.plain(loan.slotSeconds(), 3)).writeEndArray();
    }
    json.writeEndArray().writeEndObject();
  }

  private static final class Account {
    double paid;
    double earned;

    double turnover() {
      return paid + earned;
    }
  }

  private static void accounts(JsonGenerator json, List<Trade> trades) {
    Map<String, Account> accounts = new LinkedHashMap<>();
    for (Trade trade : trades) {
      if (trade.paid() > 0 || trade.earned() > 0) {
        accounts.computeIfAbsent(trade.borrower(), grid -> new Account()).paid += trade.paid();
        accounts.computeIfAbsent(trade.lender(), grid -> new Account()).earned += trade.earned();
      }
    }
    List<Map.Entry<String, Account>> rows = new ArrayList<>(accounts.entrySet());
    rows.sort((a, b) -> Double.compare(b.getValue().turnover(), a.getValue().turnover()));
    json.writeObjectPropertyStart("accounts").writeNumberProperty("count", rows.size());
    json.writeArrayPropertyStart("rows");
    for (Map.Entry<String, Account> row : first(MOST_ACCOUNTS, rows)) {
      json.writeStartArray().writeString(row.getKey());
      json.writeNumber(Figures.plain(row.getValue().paid / Money.UNIT, 6));
      json.writeNumber(Figures.plain(row.getValue().earned / Money.UNIT, 6)).writeEndArray();
    }
    json.writeEndArray().writeEndObject();
  }

  private static <T> List<T> first(int count, List<T> list) {
    return list.subList(0, Math.min(count, list.size()));
  }
}
