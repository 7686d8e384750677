package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import org.intergrid.sim.results.Fidelity;
import org.intergrid.sim.results.Figures;

/** Logged beside simulated waits, for the terminal. */
final class FidelityTable {
  private static final int MOST_ROWS = 10;
  private static final int MOST_WARNINGS = 3;

  private FidelityTable() {}

  static String of(Map<String, Fidelity> sites) {
    if (sites.isEmpty()) {
      return "";
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "logged wait", "simulated", "error", "by user", "r"));
    sites.entrySet().stream()
        .limit(MOST_ROWS)
        .forEach(site -> rows.add(row(site.getKey(), site.getValue())));
    String more = TextTable.more(sites.size() - MOST_ROWS, "sites");
    return "\n" + TextTable.of(rows) + more + warnings(sites);
  }

  private static List<String> row(String name, Fidelity site) {
    boolean none = site.all().jobs() == 0;
    return List.of(
        "site " + Figures.printable(name),
        none ? "-" : Figures.roughDuration(site.all().logged()),
        none ? "-" : Figures.roughDuration(site.all().simulated()),
        score(site.meanError(), error -> (error >= 0.005 ? "+" : "") + Fidelity.percent(error)),
        score(site.userError(), Fidelity::percent),
        score(site.correlation(), r -> Figures.fixed(r, 2)));
  }

  private static String score(OptionalDouble value, DoubleFunction<String> format) {
    return value.isPresent() ? format.apply(value.getAsDouble()) : "-";
  }

  private static String warnings(Map<String, Fidelity> sites) {
    StringBuilder text = new StringBuilder();
    int far = 0;
    for (Map.Entry<String, Fidelity> site : sites.entrySet()) {
      List<String> misses = site.getValue().misses();
      if (!misses.isEmpty() && far++ < MOST_WARNINGS) {
        text.append("Warning: simulated waits at ").append(Figures.printable(site.getKey()));
        text.append(" are far from the logged ones: ").append(String.join(", ", misses));
        text.append(".\n");
      }
    }
    text.append(TextTable.more(far - MOST_WARNINGS, "such sites"));
    if (far > 0) {
      text.append("Unless you changed the site on purpose, its model lacks something.");
      text.append(" report.html shows where the waits part.\n");
    }
    return text.toString();
  }
}
