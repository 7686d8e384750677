package org.intergrid.sim.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.intergrid.sim.report.TextTable;
import org.intergrid.sim.results.Figures;

/** A sweep's headline figures, over all jobs, for the terminal. */
public final class SweepTable {
  private static final int MOST_ROWS = 40;
  private static final int MOST_CUSTOM_METRICS = 3;

  private SweepTable() {}

  public static String of(SweepResults results) {
    Design design = results.design();
    List<Point> points = design.points();
    List<Point> shown = points.subList(0, Math.min(points.size(), MOST_ROWS));
    List<String> headings = design.headings();
    headings.addAll(List.of("runs", "completed", "utilisation", "mean wait"));
    if (design.baseline() != null) {
      headings.add("against " + design.baseline());
    }
    results.customNames().stream().limit(MOST_CUSTOM_METRICS).forEach(headings::add);
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    shown.forEach(point -> rows.add(row(results, point)));
    int from = points.get(0).alternative().isEmpty() ? 1 : 0;
    rows.replaceAll(row -> row.stream().skip(from).map(Figures::printable).toList());

    StringBuilder text = new StringBuilder(Figures.printable(results.name()));
    text.append(", ").append(results.describeSeeds());
    text.append(design.seeds() > 1 ? ": means, with 95% intervals where the seed matters" : "");
    text.append("\n\n").append(TextTable.of(rows)).append('\n');
    if (points.size() > shown.size()) {
      text.append("(more points in points.csv: ")
          .append(points.size() - shown.size())
          .append(")\n");
    }
    if (shown.stream().anyMatch(point -> results.completedDiffers(point, RunResult.ALL))) {
      text.append(
          "! Completed counts differ from the baseline's, so the waits are of different jobs.\n");
    }
    if (results.kept() > 0) {
      text.append("Finished runs kept from before: ").append(results.kept()).append(".\n");
    }
    return text.toString();
  }

  private static List<String> row(SweepResults results, Point point) {
    String all = RunResult.ALL;
    List<String> row = point.cells();
    row.add(Long.toString(results.counted(point)));
    row.add(cell(results.mean(point, all, Measure.COMPLETED), count -> Figures.plain(count, 1)));
    row.add(
        cell(results.mean(point, all, Measure.UTILISATION), u -> Figures.fixed(100 * u, 1) + "%"));
    row.add(cell(results.mean(point, all, Measure.MEAN_WAIT), Figures::roughDuration));
    Point baseline = results.design().baselineOf(point);
    if (point.equals(baseline)) {
      row.add("baseline");
    } else if (baseline != null) {
      Estimate change = results.difference(point, all, Measure.MEAN_WAIT);
      String sign = change.mean() > 0 ? "+" : change.mean() < 0 ? "-" : "";
      row.add(
          (results.completedDiffers(point, all) ? "! " : "")
              + sign
              + cell(change, seconds -> Figures.roughDuration(Math.abs(seconds))));
    }
    for (int i = 0; i < Math.min(results.customNames().size(), MOST_CUSTOM_METRICS); i++) {
      row.add(cell(results.mean(point, all, Measure.KEYS.size() + i), Figures::brief));
    }
    return row;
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
