package org.intergrid.sim.results.files;

import static org.intergrid.sim.results.files.JsonObject.decimal;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.audit.Violation;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.NodeReport;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.events.MetricReport;
import org.jspecify.annotations.Nullable;

/** The contents of summary.json. The report's data shares the public parts. */
public final class SummaryJson {

  private SummaryJson() {}

  public static void write(Summary summary, StoredProvenance provenance, OutputStream out)
      throws IOException {
    heading(summary)
        .withAll(verdicts(summary))
        .with("ledger", ledger(summary.trades()))
        .withOptional("broker_jobs", brokerJobs(summary.brokerJobs()))
        .with("nodes", summary.host().nodes().stream().map(SummaryJson::node).toList())
        .with("provenance", provenance(provenance))
        .with("groups", groups(summary))
        .withOptional("custom_metrics", customMetrics(summary))
        .withOptional("fidelity", fidelity(summary))
        .writeIndented(out);
  }

  /** Which run this was, and its figures over all jobs. */
  public static JsonObject heading(Summary summary) {
    RunInfo info = summary.info();
    List<String> settings = info.conditions().settings();
    return new JsonObject()
        .with("format", ResultFolder.FORMAT)
        .with("scenario", info.scenario())
        .with("seed", info.seed())
        .with("version", StoredProvenance.currentVersion())
        .withOptional("alternative", info.conditions().alternative())
        .withOptional("settings", settings.isEmpty() ? null : settings)
        .withOptional("measure", info.measuresAll() ? null : measure(info))
        .withOptional("span", LiveJson.of(info.conditions().span()))
        .withOptional("live", LiveJson.of(summary.host().live()))
        .withAll(group(summary.all(), info))
        .with("skipped", new TreeMap<>(summary.host().skipped()))
        .with("messages", summary.host().messages());
  }

  private static JsonObject measure(RunInfo info) {
    return new JsonObject()
        .with("from", seconds(info.measureFromMs()))
        .with("to", info.measureToMs() == Times.NEVER ? null : seconds(info.measureToMs()));
  }

  private static JsonObject groups(Summary summary) {
    JsonObject groups = new JsonObject();
    for (Map.Entry<String, Group> group : summary.groups().entrySet()) {
      String key = group.getKey();
      boolean cloud = summary.clouds().contains(GroupNames.nameIn(key, GroupNames.GRID));
      groups.put(
          key,
          new JsonObject()
              .withOptional("slots", summary.slots().get(GroupNames.nameIn(key, GroupNames.SITE)))
              .withOptional("cloud", cloud ? true : null)
              .withAll(group(group.getValue(), summary.info())));
    }
    return groups;
  }

  private static @Nullable JsonObject fidelity(Summary summary) {
    JsonObject sites = new JsonObject();
    summary.fidelity().forEach((site, scores) -> sites.put(site, FidelityJson.of(scores)));
    return sites.isEmpty() ? null : sites;
  }

  public static JsonObject group(Group group, RunInfo info) {
    JsonObject metrics = new JsonObject();
    for (Metric metric : Metric.values()) {
      OptionalDouble value = group.metric(metric);
      metrics.put(
          metric.key(), value.isPresent() ? decimal(value.getAsDouble(), metric.decimals()) : null);
    }
    return new JsonObject()
        .with("jobs", counts(group::count))
        .withOptional("measured", info.measuresAll() ? null : counts(group::measured))
        .with("metrics", metrics);
  }

  public static @Nullable JsonObject customMetrics(Summary summary) {
    JsonObject groups = new JsonObject();
    summary
        .customMetrics()
        .forEach(
            (group, values) -> {
              JsonObject metrics = new JsonObject();
              values.forEach(
                  (name, value) ->
                      metrics.put(
                          name, value.isNaN() ? null : decimal(value, MetricReport.DECIMALS)));
              groups.put(group, metrics);
            });
    return groups.isEmpty() ? null : groups;
  }

  private static JsonObject counts(ToLongFunction<Outcome> count) {
    JsonObject counts =
        new JsonObject().with("submitted", Outcomes.ALL.stream().mapToLong(count).sum());
    for (Outcome outcome : Outcomes.ALL) {
      counts.put(Outcomes.key(outcome), count.applyAsLong(outcome));
    }
    return counts;
  }

  /** Whether the run passed, and why any jobs did not complete. */
  public static JsonObject verdicts(Summary summary) {
    JsonObject audit =
        new JsonObject()
            .with("violations", summary.violationCount())
            .with("details", summary.violations().stream().map(SummaryJson::violation).toList());
    JsonObject expectations =
        new JsonObject()
            .with("checked", summary.info().expectations().size())
            .with("unmet", summary.unmetExpectations());
    return new JsonObject()
        .with("audit", audit)
        .with("expectations", expectations)
        .with("reasons", summary.reasons().stream().map(SummaryJson::reason).toList());
  }

  private static JsonObject violation(Violation violation) {
    return new JsonObject()
        .with("invariant", violation.invariant().number())
        .with("at", seconds(violation.atMs()))
        .with("detail", violation.detail());
  }

  private static JsonObject reason(Reason reason) {
    return new JsonObject()
        .with("outcome", Outcomes.word(reason.outcome()))
        .with("reason", reason.text())
        .with("jobs", reason.count());
  }

  private static JsonObject ledger(List<Trade> trades) {
    return new JsonObject()
        .with("paid", money(trades.stream().mapToLong(Trade::paid).reduce(0, Times::plus)))
        .with("earned", money(trades.stream().mapToLong(Trade::earned).reduce(0, Times::plus)))
        .with("trades", trades.stream().map(SummaryJson::trade).toList());
  }

  private static JsonObject trade(Trade trade) {
    return new JsonObject()
        .with("borrower", trade.borrower())
        .with("lender", trade.lender())
        .with("slot_seconds", decimal(trade.slotSeconds(), 3))
        .with("paid", money(trade.paid()))
        .with("earned", money(trade.earned()));
  }

  public static @Nullable JsonObject brokerJobs(BrokerJobs jobs) {
    if (jobs.submitted() == 0) {
      return null;
    }
    JsonObject json = new JsonObject().with("submitted", jobs.submitted());
    for (String state : List.of("done", "refused", "aborted", "cancelled")) {
      json.put(state, jobs.count(state));
    }
    OptionalDouble wait = jobs.meanWaitSeconds();
    return json.with("resubmissions", jobs.resubmissions())
        .with("mean_wait", wait.isPresent() ? wait.getAsDouble() : null)
        .with("done_by", jobs.doneBy());
  }

  private static JsonObject node(NodeReport node) {
    return new JsonObject()
        .with("address", node.address())
        .with("components", node.components())
        .with("messages_from_other_nodes", node.messagesFromOtherNodes())
        .with("joined", Objects.toString(node.joined(), null))
        .with("left", Objects.toString(node.left(), null));
  }

  private static JsonObject provenance(StoredProvenance provenance) {
    return new JsonObject()
        .with("base_folder", provenance.baseFolder())
        .with("base_folder_from_results", provenance.baseFromResults())
        .with("inputs", provenance.inputs().stream().map(SummaryJson::file).toList())
        .with("plugins", provenance.plugins().stream().map(SummaryJson::file).toList())
        .withOptional(
            "programs",
            provenance.programs().isEmpty()
                ? null
                : provenance.programs().stream().map(SummaryJson::file).toList());
  }

  private static JsonObject file(StoredProvenance.Input input) {
    return new JsonObject().with("path", input.path()).with("sha256", input.sha256());
  }

  private static BigDecimal seconds(long ms) {
    return new BigDecimal(Figures.seconds(ms));
  }

  private static BigDecimal money(long amount) {
    return new BigDecimal(Money.format(amount));
  }
}
