package org.intergrid.sim.sweep;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.intergrid.sim.report.ReportPage;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.files.JsonObject;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a sweep's report.html: the data that data.js describes, and sweep.js draws. */
final class SweepReport {
  /** The limit on points times groups, which keeps the page quick. points.csv has every group. */
  private static final int MOST_ROWS = 10_000;

  /** The sorts that can have most groups come last, and so are the first to be left out. */
  private static final List<String> SORTS = List.of("all", "kind", "width", "grid", "site", "user");

  private static final MathContext SHOWN = new MathContext(7);

  private final SweepResults results;
  private final Design design;
  private final List<String> keys;
  private final JsonGenerator json;

  private SweepReport(SweepResults results, JsonGenerator json) {
    this.results = results;
    this.design = results.design();
    this.keys = results.keys();
    this.json = json;
  }

  /** The settings are those of {@code --set}. */
  static void write(SweepResults results, List<String> settings, OutputStream out) {
    ReportPage.write(
        out,
        results.name(),
        SweepReport.class,
        "sweep.js",
        data -> {
          try (JsonGenerator json =
              new JsonFactory().createGenerator(ObjectWriteContext.empty(), data)) {
            new SweepReport(results, json).document(settings);
          }
        });
  }

  private void document(List<String> settings) {
    List<String> groups =
        design.points().stream()
            .flatMap(point -> results.groups(point).stream())
            .distinct()
            .sorted(
                Comparator.comparing((String group) -> SORTS.indexOf(RunResult.sortOf(group)))
                    .thenComparing(NameOrder.NATURAL))
            .toList();
    List<String> shown =
        groups.stream().limit(Math.max(1, MOST_ROWS / design.points().size())).toList();
    json.writeStartObject();
    json.writeStringProperty("name", results.name());
    json.writeStringProperty("seeds", results.describeSeeds());
    json.writeNumberProperty("runsEach", design.seeds());
    json.writeStringProperty("baseline", design.baseline());
    json.writeNumberProperty("groupsLeftOut", groups.size() - shown.size());
    texts("settings", settings);
    factors();
    texts("measures", keys);
    texts("groups", shown);
    texts("problems", results.problems());
    json.writeArrayPropertyStart("points");
    design.points().forEach(point -> point(point, shown));
    json.writeEndArray();
    json.writeEndObject();
  }

  /** The alternative, and then each varied key. */
  private void factors() {
    json.writeArrayPropertyStart("factors");
    List<String> headings = design.headings();
    for (int i = 0; i < headings.size(); i++) {
      int cell = i;
      List<String> values =
          design.points().stream().map(point -> point.cells().get(cell)).distinct().toList();
      json.writeStartObject();
      json.writeStringProperty("key", headings.get(cell));
      texts("values", values);
      AxisAmounts scale = cell == 0 ? null : AxisAmounts.of(values);
      if (scale != null) {
        json.writeStringProperty("quantity", scale.quantity());
        json.writeArrayPropertyStart("amounts");
        scale.amounts().forEach(amount -> json.writeNumber(JsonObject.decimal(amount, 12)));
        json.writeEndArray();
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void point(Point point, List<String> groups) {
    json.writeStartObject();
    texts("cells", point.cells());
    json.writeNumberProperty("runs", results.counted(point));
    json.writeBooleanProperty("isBaseline", point.equals(design.baselineOf(point)));
    json.writeArrayPropertyStart("groups");
    for (String group : groups) {
      json.writeStartObject();
      json.writeBooleanProperty("flagged", results.completedDiffers(point, group));
      json.writeArrayPropertyStart("means");
      for (int measure = 0; measure < keys.size(); measure++) {
        estimate(results.mean(point, group, measure));
      }
      json.writeEndArray();
      json.writeArrayPropertyStart("differences");
      for (int measure = 0; measure < keys.size(); measure++) {
        estimate(results.difference(point, group, measure));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** As [mean, low, high], [mean] or []. */
  private void estimate(Estimate estimate) {
    json.writeStartArray();
    for (double value : new double[] {estimate.mean(), estimate.low(), estimate.high()}) {
      if (!Double.isNaN(value)) {
        json.writeNumber(BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros());
      }
    }
    json.writeEndArray();
  }

  private void texts(String name, Collection<String> texts) {
    json.writeArrayPropertyStart(name);
    texts.forEach(json::writeString);
    json.writeEndArray();
  }
}
