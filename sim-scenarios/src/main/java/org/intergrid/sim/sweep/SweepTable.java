package org.intergrid.sim.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.sim.report.TextTable;
import org.intergrid.sim.results.Figures;

/** A sweep's headline figures for the terminal: over all jobs, and then by group. */
public final class SweepTable {
  private static final int MOST_ROWS = 40;
  private static final int MOST_CUSTOM_METRICS = 3;

  private final SweepResults results;
  private final Design design;
  private final List<Point> shown;
  private final StringBuilder text = new StringBuilder();
  private boolean completedDiffers;

  private SweepTable(SweepResults results) {
    this.results = results;
    design = results.design();
    shown = design.points().subList(0, Math.min(design.points().size(), MOST_ROWS));
  }

  public static String of(SweepResults results) {
    SweepTable table = new SweepTable(results);
    table.heading();
    table.points();
    table.groups();
    table.notes();
    return table.text.toString();
  }

  private void heading() {
    text.append(Figures.printable(results.name())).append(", ").append(results.describeSeeds());
    text.append(design.seeds() > 1 ? ": means, with 95% intervals where the seed matters" : "");
    text.append("\n\n");
  }

  private void points() {
    List<String> custom = results.customNames().stream().limit(MOST_CUSTOM_METRICS).toList();
    List<String> headings = naming(design.headings());
    headings.add("runs");
    headings.addAll(figureHeadings());
    headings.addAll(custom);
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    for (Point point : shown) {
      List<String> row = naming(point.cells());
      row.add(Long.toString(results.counted(point)));
      row.addAll(figures(point, RunResult.ALL));
      for (int i = 0; i < custom.size(); i++) {
        row.add(cell(results.mean(point, RunResult.ALL, Measure.KEYS.size() + i), Figures::brief));
      }
      rows.add(row);
    }
    table(rows);
    more(design.points().size() - shown.size(), "points");
  }

  private void groups() {
    List<String> groups = distinctGroups();
    Set<String> longestWaits =
        groups.stream()
            .sorted(Comparator.comparingDouble(group -> -most(group, Measure.MEAN_WAIT)))
            .limit(MOST_ROWS / shown.size())
            .collect(Collectors.toSet());
    if (longestWaits.isEmpty()) {
      return;
    }
    List<String> headings = new ArrayList<>(List.of("group"));
    headings.addAll(naming(design.headings()));
    headings.addAll(figureHeadings());
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    for (String group : groups.stream().filter(longestWaits::contains).toList()) {
      for (Point point : shown) {
        List<String> row = new ArrayList<>(List.of(group));
        row.addAll(naming(point.cells()));
        row.addAll(figures(point, group));
        rows.add(row);
      }
    }
    table(rows);
    more(groups.size() - longestWaits.size(), "groups");
  }

  /** The grids, or a lone grid's sites, and the kinds of job: those that differ from the whole. */
  private List<String> distinctGroups() {
    Map<String, List<String>> bySort =
        shown.stream()
            .flatMap(point -> results.groups(point).stream())
            .distinct()
            .collect(Collectors.groupingBy(RunResult::sortOf));
    List<String> places = bySort.getOrDefault("grid", List.of());
    if (places.size() < 2) {
      places = bySort.getOrDefault("site", List.of());
    }
    List<String> kinds =
        bySort.getOrDefault("kind", List.of()).stream()
            .filter(kind -> most(kind, Measure.SUBMITTED) > 0)
            .toList();
    return Stream.of(places, kinds).filter(sort -> sort.size() > 1).flatMap(List::stream).toList();
  }

  /** A group's largest mean at any point shown, or -1 if it has none. */
  private double most(String group, int measure) {
    return shown.stream()
        .mapToDouble(point -> results.mean(point, group, measure).mean())
        .filter(mean -> !Double.isNaN(mean))
        .max()
        .orElse(-1);
  }

  /** The cells that name a point, less the alternative if the scenario has none. */
  private List<String> naming(List<String> cells) {
    int from = shown.get(0).alternative().isEmpty() ? 1 : 0;
    return new ArrayList<>(cells.subList(from, cells.size()));
  }

  private List<String> figureHeadings() {
    List<String> headings = new ArrayList<>(List.of("completed", "utilisation", "mean wait"));
    if (design.baseline() != null) {
      headings.add("against " + design.baseline());
    }
    headings.addAll(List.of("p95 wait", "redirected"));
    return headings;
  }

  private List<String> figures(Point point, String group) {
    Estimate owned = results.mean(point, group, Measure.OWNED_UTILISATION);
    boolean cloud = Double.isNaN(owned.mean());
    List<String> cells = new ArrayList<>();
    cells.add(
        cell(results.mean(point, group, Measure.COMPLETED), count -> Figures.plain(count, 1)));
    cells.add(
        cell(cloud ? results.mean(point, group, Measure.UTILISATION) : owned, SweepTable::percent));
    cells.add(cell(results.mean(point, group, Measure.MEAN_WAIT), Figures::roughDuration));
    if (design.baseline() != null) {
      cells.add(point.equals(design.baselineOf(point)) ? "baseline" : change(point, group));
    }
    cells.add(cell(results.mean(point, group, Measure.P95_WAIT), Figures::roughDuration));
    cells.add(cell(results.mean(point, group, Measure.BORROWED_SHARE), SweepTable::percent));
    return cells;
  }

  private String change(Point point, String group) {
    Estimate change = results.difference(point, group, Measure.MEAN_WAIT);
    boolean differs = results.completedDiffers(point, group);
    completedDiffers |= differs;
    return (differs ? "! " : "")
        + (change.mean() > 0 ? "+" : change.mean() < 0 ? "-" : "")
        + cell(change, seconds -> Figures.roughDuration(Math.abs(seconds)));
  }

  private void notes() {
    if (completedDiffers) {
      text.append(
          "! Completed counts differ from the baseline's, so the waits are of different jobs.\n");
    }
    if (shown.stream().anyMatch(this::hasClouds)) {
      text.append("Utilisation is of owned slots, except in a cloud's own rows.\n");
    }
    for (String sort : results.tooMany()) {
      text.append("The groups by ")
          .append(sort)
          .append(" are too many, and were left out. To keep them, name ");
      text.append(sort).append(" in --groups.\n");
    }
    if (results.kept() > 0) {
      text.append("Finished runs kept from before: ").append(results.kept()).append(".\n");
    }
  }

  private boolean hasClouds(Point point) {
    double owned = results.mean(point, RunResult.ALL, Measure.OWNED_UTILISATION).mean();
    return Math.abs(owned - results.mean(point, RunResult.ALL, Measure.UTILISATION).mean()) > 0;
  }

  private void table(List<List<String>> rows) {
    rows.replaceAll(row -> row.stream().map(Figures::printable).toList());
    text.append(TextTable.of(rows)).append('\n');
  }

  private void more(int count, String what) {
    if (count > 0) {
      text.append("(more ").append(what).append(" in points.csv: ").append(count).append(")\n");
    }
  }

  private static String percent(double share) {
    return Figures.fixed(100 * share, 1) + "%";
  }

  private static String cell(Estimate estimate, DoubleFunction<String> format) {
    if (Double.isNaN(estimate.mean())) {
      return "-";
    }
    double margin = estimate.high() - estimate.mean();
    return format.apply(estimate.mean())
        + (Double.isNaN(margin) ? "" : " ± " + format.apply(margin));
  }
}
