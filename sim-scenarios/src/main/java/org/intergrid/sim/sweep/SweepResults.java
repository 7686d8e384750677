package org.intergrid.sim.sweep;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.sweep.RunResult.Status;

/** The runs of a sweep, and the statistics drawn from them. */
public final class SweepResults {
  private static final int MOST_PROBLEMS = 20;

  private final String name;
  private final Design design;
  private final long firstSeed;
  private final Map<Point, List<RunResult>> runs;
  private final int kept;
  private final Set<String> tooMany;
  private final List<String> customNames;

  /**
   * Takes each point's runs in order of seed, how many came from an earlier sweep, and the sorts of
   * group that were left out for being too many.
   */
  SweepResults(
      String name,
      Design design,
      long firstSeed,
      Map<Point, List<RunResult>> runs,
      int kept,
      Set<String> tooMany) {
    this.name = name;
    this.design = design;
    this.firstSeed = firstSeed;
    this.runs = runs;
    this.kept = kept;
    this.tooMany = tooMany;
    customNames =
        runs.values().stream()
            .flatMap(List::stream)
            .flatMap(run -> run.custom().values().stream())
            .flatMap(metrics -> metrics.keySet().stream())
            .distinct()
            .sorted()
            .toList();
  }

  /** Those of the listeners' metrics that any run has. They are numbered after the measures. */
  List<String> customNames() {
    return customNames;
  }

  /** Every measure's column, by its number. The prefix keeps users' names apart from our own. */
  List<String> keys() {
    return Stream.concat(Measure.KEYS.stream(), customNames.stream().map(one -> "custom_" + one))
        .toList();
  }

  private double value(RunResult run, String group, int measure) {
    int custom = measure - Measure.KEYS.size();
    if (custom < 0) {
      return run.value(group, measure);
    }
    return run.status().counts() ? run.custom(group, customNames.get(custom)) : Double.NaN;
  }

  /** Whether every run reached its end. */
  public boolean finished() {
    return runs.values().stream().flatMap(List::stream).noneMatch(r -> r.status() == Status.ERROR);
  }

  /** Whether every run ended with a clean audit and its expectations met. */
  public boolean passed() {
    return runs.values().stream().flatMap(List::stream).allMatch(r -> r.status() == Status.OK);
  }

  /** How many runs were taken from an earlier sweep. */
  public int kept() {
    return kept;
  }

  /** A line for each of the first runs that did not pass. */
  public List<String> problems() {
    List<String> lines = new ArrayList<>();
    int count = 0;
    for (Point point : design.points()) {
      for (int i = 0; i < design.seeds(); i++) {
        RunResult run = runs(point).get(i);
        if (run.status() != Status.OK && count++ < MOST_PROBLEMS) {
          String where = describe(point, i);
          lines.add(Figures.printable(where + ": " + run.status().word() + ": " + run.problem()));
        }
      }
    }
    if (count > MOST_PROBLEMS) {
      lines.add("and " + (count - MOST_PROBLEMS) + " more, which runs.csv lists");
    }
    return lines;
  }

  /** What the runs warned of, such as a step that took no message: each once, with its runs. */
  public List<String> warnings() {
    Map<String, List<String>> runsByWarning = new LinkedHashMap<>();
    for (Point point : design.points()) {
      for (int i = 0; i < design.seeds(); i++) {
        for (String warning : runs(point).get(i).warnings()) {
          runsByWarning
              .computeIfAbsent(warning, unused -> new ArrayList<>())
              .add(describe(point, i));
        }
      }
    }
    int total = design.points().size() * design.seeds();
    List<String> lines = new ArrayList<>();
    runsByWarning.forEach(
        (warning, where) ->
            lines.add(
                Figures.printable(
                    "%s (in %s of %s runs, such as %s)"
                        .formatted(
                            warning,
                            Figures.grouped(where.size()),
                            Figures.grouped(total),
                            where.get(0)))));
    return lines;
  }

  private String describe(Point point, int seedIndex) {
    return design.describe(point) + ", seed " + seed(seedIndex);
  }

  String name() {
    return name;
  }

  Design design() {
    return design;
  }

  long seed(int index) {
    return firstSeed + index;
  }

  String describeSeeds() {
    return design.seeds() == 1
        ? "seed " + firstSeed
        : "seeds " + firstSeed + " to " + seed(design.seeds() - 1);
  }

  List<RunResult> runs(Point point) {
    return Objects.requireNonNull(runs.get(point));
  }

  /** How many runs of a point its means are taken over. */
  long counted(Point point) {
    return runs(point).stream().filter(run -> run.status().counts()).count();
  }

  /** The sorts of group that were left out for being too many. */
  Set<String> tooMany() {
    return tooMany;
  }

  /** By sort and then by name. They include a width or a user that only its baseline has. */
  Set<String> groups(Point point) {
    Set<String> groups = new HashSet<>(List.of(RunResult.ALL));
    runs(point).forEach(run -> groups.addAll(run.groups().keySet()));
    Point baseline = design.baselineOf(point);
    if (baseline != null && counted(point) > 0) {
      runs(baseline).stream()
          .flatMap(run -> run.groups().keySet().stream())
          .filter(RunResult::needsJobs)
          .forEach(groups::add);
    }
    List<String> ordered = new ArrayList<>(groups);
    ordered.sort(
        Comparator.comparing((String group) -> GroupChoice.SORTS.indexOf(RunResult.sortOf(group)))
            .thenComparing(NameOrder.NATURAL));
    return new LinkedHashSet<>(ordered);
  }

  Estimate mean(Point point, String group, int measure) {
    return Estimate.of(
        runs(point).stream().mapToDouble(run -> value(run, group, measure)).toArray());
  }

  /** The point less its baseline, seed by seed. */
  Estimate difference(Point point, String group, int measure) {
    return Estimate.of(differences(point, group, measure));
  }

  /**
   * Whether the point and its baseline complete different numbers of jobs. If so, their means are
   * over different jobs, and rejecting a job can look like a shorter wait.
   */
  boolean completedDiffers(Point point, String group) {
    for (double difference : differences(point, group, Measure.COMPLETED)) {
      if (Math.abs(difference) > 0) {
        return true;
      }
    }
    return false;
  }

  private double[] differences(Point point, String group, int measure) {
    Point baseline = design.baselineOf(point);
    if (baseline == null) {
      return new double[0];
    }
    List<RunResult> these = runs(point);
    List<RunResult> those = runs(baseline);
    return IntStream.range(0, design.seeds())
        .mapToDouble(
            i -> minus(value(these.get(i), group, measure), value(those.get(i), group, measure)))
        .toArray();
  }

  /** Subtracts in decimal, so that differences that are equal as written come out equal. */
  private static double minus(double one, double other) {
    return Double.isNaN(one) || Double.isNaN(other)
        ? Double.NaN
        : BigDecimal.valueOf(one).subtract(BigDecimal.valueOf(other)).doubleValue();
  }
}
