package org.intergrid.sim.sweep;

import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.files.CsvRows;

/** Writes runs.csv and points.csv. */
final class SweepCsv {
  private static final List<String> SUFFIXES =
      List.of("", "_low", "_high", "_diff", "_diff_low", "_diff_high");

  /**
   * Release 0.1.0 put the status after these measures. Newer ones follow it, so no column moves.
   */
  private static final int BEFORE_STATUS =
      Measure.KEYS.indexOf(Metric.VIOLATED_PERMISSIONS.key()) + 1;

  private SweepCsv() {}

  static void runs(SweepResults results, OutputStream out) {
    CsvRows csv = new CsvRows(out);
    Design design = results.design();
    design.headings().forEach(csv::text);
    csv.text("seed").text("group");
    Measure.KEYS.subList(0, BEFORE_STATUS).forEach(csv::text);
    csv.text("status").text("problem");
    results.keys().stream().skip(BEFORE_STATUS).forEach(csv::text);
    csv.endRow();
    for (Point point : design.points()) {
      for (int i = 0; i < design.seeds(); i++) {
        RunResult run = results.runs(point).get(i);
        Map<String, double[]> groups =
            run.groups().isEmpty() ? Map.of(RunResult.ALL, new double[0]) : run.groups();
        for (Map.Entry<String, double[]> group : groups.entrySet()) {
          point.cells().forEach(csv::text);
          csv.number(results.seed(i)).text(group.getKey());
          double[] values = group.getValue();
          for (int measure = 0; measure < Measure.KEYS.size(); measure++) {
            if (measure == BEFORE_STATUS) {
              csv.text(run.status().word()).text(run.problem());
            }
            csv.decimal(measure < values.length ? values[measure] : Double.NaN);
          }
          results.customNames().forEach(name -> csv.decimal(run.custom(group.getKey(), name)));
          csv.endRow();
        }
      }
    }
    csv.flush();
  }

  static void points(SweepResults results, OutputStream out) {
    CsvRows csv = new CsvRows(out);
    Design design = results.design();
    design.headings().forEach(csv::text);
    csv.text("group").text("runs").text("completed_differs");
    List<String> keys = results.keys();
    keys.forEach(key -> SUFFIXES.forEach(suffix -> csv.text(key + suffix)));
    csv.endRow();
    for (Point point : design.points()) {
      for (String group : results.groups(point)) {
        point.cells().forEach(csv::text);
        csv.text(group).number(results.counted(point));
        csv.text(design.baseline() == null ? "" : "" + results.completedDiffers(point, group));
        for (int measure = 0; measure < keys.size(); measure++) {
          write(csv, results.mean(point, group, measure));
          write(csv, results.difference(point, group, measure));
        }
        csv.endRow();
      }
    }
    csv.flush();
  }

  private static void write(CsvRows csv, Estimate estimate) {
    csv.decimal(estimate.mean()).decimal(estimate.low()).decimal(estimate.high());
  }
}
