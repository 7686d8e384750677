package org.intergrid.sim.report;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.UsedStep;
import org.intergrid.protocol.Money;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.files.FidelityJson;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.files.SummaryJson;

/** Writes a run's report.html. run/data.js describes its data. */
public final class RunReport {
  private RunReport() {}

  public static void write(Summary summary, RunCharts charts, OutputStream out) {
    JsonObject data =
        SummaryJson.heading(summary)
            // A JavaScript number would round a large seed.
            .with("seed_text", Long.toString(summary.info().seed()))
            .with("clouds", sorted(summary.clouds()))
            .with("network", network(summary.info().conditions().network()))
            .with("message_steps", summary.host().steps().stream().map(RunReport::step).toList())
            .withAll(SummaryJson.verdicts(summary))
            .with("broker_jobs", SummaryJson.brokerJobs(summary.brokerJobs()))
            .with("groups", GroupTables.of(summary))
            .withOptional("custom_metrics", SummaryJson.customMetrics(summary))
            .with("trades", summary.trades().stream().map(RunReport::trade).toList())
            .with("fidelity", fidelity(summary));
    ReportPage.write(
        out,
        summary.info().scenario(),
        RunReport.class,
        "run/main.js",
        page -> charts.writeWith(data, page));
  }

  private static JsonObject network(NetworkFaults faults) {
    List<JsonObject> blackouts = new ArrayList<>();
    for (NetworkFaults.Blackout blackout : faults.blackouts()) {
      blackouts.add(
          new JsonObject()
              .with("start_ms", blackout.startMs())
              .with("end_ms", blackout.endMs())
              .with("sides", sides(blackout)));
    }
    return new JsonObject()
        .with("loss", JsonObject.decimal(faults.loss(), 9))
        .with("duplicates", JsonObject.decimal(faults.duplicates(), 9))
        .with("jitter_ms", faults.jitterMs())
        .with("blackouts", blackouts);
  }

  /** The grids on each side of a cut, or the one whose gateway is silent. */
  private static List<List<String>> sides(NetworkFaults.Blackout blackout) {
    if (blackout instanceof NetworkFaults.NetworkCut cut) {
      return List.of(sorted(cut.first()), sorted(cut.second()));
    }
    if (blackout instanceof NetworkFaults.Cut cut) {
      return List.of(List.of(cut.first()), List.of(cut.second()));
    }
    return List.of(List.of(((NetworkFaults.GatewayOutage) blackout).grid()));
  }

  private static JsonObject step(UsedStep used) {
    return new JsonObject()
        .with("mishap", used.step().mishap().word())
        .with("kind", used.step().kind())
        .with("delay_ms", used.step().delayMs())
        .with("transmissions", used.transmissions())
        .with("first_ms", used.firstMs())
        .with("last_ms", used.lastMs())
        .with("sides", List.of(sorted(used.sendingGrids()), sorted(used.receivingGrids())));
  }

  private static List<String> sorted(Collection<String> grids) {
    return grids.stream().sorted(NameOrder.NATURAL).toList();
  }

  private static List<Object> trade(Trade trade) {
    return List.of(
        trade.borrower(),
        trade.lender(),
        JsonObject.decimal(trade.slotSeconds(), 3),
        JsonObject.decimal((double) trade.paid() / Money.UNIT, 6));
  }

  private static List<JsonObject> fidelity(Summary summary) {
    List<JsonObject> sites = new ArrayList<>();
    summary
        .fidelity()
        .forEach(
            (name, site) ->
                sites.add(new JsonObject().with("name", name).withAll(FidelityJson.of(site))));
    return sites;
  }
}
