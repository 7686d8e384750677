package org.intergrid.sim.results.files;

import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.audit.Violation;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.NodeReport;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes summary.json, and the parts of it that the report shares. It uses Jackson's generator
 * alone, which loads quickly.
 */
public final class SummaryJson {
  private final Summary summary;
  private final JsonGenerator json;

  public SummaryJson(Summary summary, JsonGenerator json) {
    this.summary = summary;
    this.json = json;
  }

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      DefaultIndenter lines = new DefaultIndenter("  ", "\n");
      return new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(lines)
          .withArrayIndenter(lines);
    }
  }

  public static void write(Summary summary, StoredProvenance recipe, OutputStream out) {
    try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), out)) {
      new SummaryJson(summary, json).document(recipe);
      json.writeRaw('\n');
    }
  }

  private void document(StoredProvenance recipe) {
    json.writeStartObject();
    heading();
    verdicts();
    reasons();
    ledger();
    summary.brokerJobs().write(json);
    nodes();
    provenance(recipe);
    groups();
    json.writeEndObject();
  }

  public void heading() {
    RunInfo info = summary.info();
    json.writeNumberProperty("format", ResultFolder.FORMAT);
    json.writeStringProperty("scenario", info.scenario());
    json.writeNumberProperty("seed", info.seed());
    json.writeStringProperty("version", StoredProvenance.currentVersion());
    if (!info.measuresAll()) {
      json.writeObjectPropertyStart("measure");
      number("from", Figures.seconds(info.measureFromMs()));
      number("to", info.measureToMs() == Times.NEVER ? null : Figures.seconds(info.measureToMs()));
      json.writeEndObject();
    }
    group(summary.all());
    json.writeObjectPropertyStart("skipped");
    for (Map.Entry<String, Long> skipped : new TreeMap<>(summary.host().skipped()).entrySet()) {
      json.writeNumberProperty(skipped.getKey(), skipped.getValue());
    }
    json.writeEndObject();
    json.writeNumberProperty("messages", summary.host().messages());
  }

  private void groups() {
    json.writeObjectPropertyStart("groups");
    for (Map.Entry<String, Group> group : summary.groups().entrySet()) {
      String key = group.getKey();
      json.writeObjectPropertyStart(key);
      Long slots =
          key.startsWith("site:") ? summary.slots().get(key.substring("site:".length())) : null;
      if (slots != null) {
        json.writeNumberProperty("slots", slots);
      }
      group(group.getValue());
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  public void group(Group group) {
    counts("jobs", group, false);
    if (!summary.info().measuresAll()) {
      counts("measured", group, true);
    }
    json.writeObjectPropertyStart("metrics");
    for (Metric metric : Metric.values()) {
      OptionalDouble value = group.metric(metric);
      number(
          metric.key(),
          value.isPresent() ? Figures.plain(value.getAsDouble(), metric.decimals()) : null);
    }
    json.writeEndObject();
  }

  private void counts(String name, Group group, boolean measured) {
    long submitted = 0;
    for (Outcome outcome : Outcomes.ALL) {
      submitted += measured ? group.measured(outcome) : group.count(outcome);
    }
    json.writeObjectPropertyStart(name);
    json.writeNumberProperty("submitted", submitted);
    for (Outcome outcome : Outcomes.ALL) {
      json.writeNumberProperty(
          Outcomes.key(outcome), measured ? group.measured(outcome) : group.count(outcome));
    }
    json.writeEndObject();
  }

  public void verdicts() {
    json.writeObjectPropertyStart("audit");
    json.writeNumberProperty("violations", summary.violationCount());
    json.writeArrayPropertyStart("details");
    for (Violation violation : summary.violations()) {
      json.writeStartObject();
      json.writeNumberProperty("invariant", violation.invariant().number());
      number("at", Figures.seconds(violation.atMs()));
      json.writeStringProperty("detail", violation.detail());
      json.writeEndObject();
    }
    json.writeEndArray().writeEndObject();
    json.writeObjectPropertyStart("expectations");
    json.writeNumberProperty("checked", summary.info().expectations().size());
    json.writeArrayPropertyStart("unmet");
    for (String unmet : summary.unmetExpectations()) {
      json.writeString(unmet);
    }
    json.writeEndArray().writeEndObject();
  }

  public void reasons() {
    json.writeArrayPropertyStart("reasons");
    for (Reason reason : summary.reasons()) {
      json.writeStartObject();
      json.writeStringProperty("outcome", Outcomes.word(reason.outcome()));
      json.writeStringProperty("reason", reason.text());
      json.writeNumberProperty("jobs", reason.count());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void ledger() {
    long paid = 0;
    long earned = 0;
    for (Trade trade : summary.trades()) {
      paid = Times.plus(paid, trade.paid());
      earned = Times.plus(earned, trade.earned());
    }
    json.writeObjectPropertyStart("ledger");
    number("paid", Money.format(paid));
    number("earned", Money.format(earned));
    json.writeArrayPropertyStart("trades");
    for (Trade trade : summary.trades()) {
      json.writeStartObject();
      json.writeStringProperty("borrower", trade.borrower());
      json.writeStringProperty("lender", trade.lender());
      number("slot_seconds", Figures.plain(trade.slotSeconds(), 3));
      number("paid", Money.format(trade.paid()));
      number("earned", Money.format(trade.earned()));
      json.writeEndObject();
    }
    json.writeEndArray().writeEndObject();
  }

  private void nodes() {
    json.writeArrayPropertyStart("nodes");
    for (NodeReport node : summary.host().nodes()) {
      json.writeStartObject();
      json.writeStringProperty("address", node.address());
      json.writeNumberProperty("components", node.components());
      json.writeNumberProperty("messages_from_other_nodes", node.messagesFromOtherNodes());
      instant("joined", node.joined());
      instant("left", node.left());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void provenance(StoredProvenance recipe) {
    json.writeObjectPropertyStart("provenance");
    json.writeStringProperty("base_folder", recipe.baseFolder());
    json.writeStringProperty("base_folder_from_results", recipe.baseFromResults());
    files("inputs", recipe.inputs());
    files("plugins", recipe.plugins());
    json.writeEndObject();
  }

  private void files(String name, List<StoredProvenance.Input> inputs) {
    json.writeArrayPropertyStart(name);
    for (StoredProvenance.Input input : inputs) {
      json.writeStartObject();
      json.writeStringProperty("path", input.path());
      json.writeStringProperty("sha256", input.sha256());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void instant(String name, @Nullable Instant at) {
    if (at == null) {
      json.writeNullProperty(name);
    } else {
      json.writeStringProperty(name, at.toString());
    }
  }

  private void number(String name, @Nullable String digits) {
    if (digits == null) {
      json.writeNullProperty(name);
    } else {
      json.writeName(name).writeNumber(digits);
    }
  }
}
