package org.intergrid.sim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.sim.scenario.Simulation;
import org.jspecify.annotations.Nullable;

/** Every combination of a scenario's alternatives and some varied values, with the same seeds. */
public final class Sweep {
  /** Points are checked and identified under one fixed seed, whichever seeds are then run. */
  private static final long CHECKING_SEED = 1;

  private final Experiment experiment;
  private final Design design;
  private final GroupChoice groups;
  private final List<String> settings;
  private final String name;
  private final long firstSeed;
  private final List<Prepared> prepared = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  /** The identity is equal for two points only if they must give the same results. */
  private record Prepared(Point point, SweepRun sweepRun, String identity) {
    String key(long seed) {
      return identity + "/" + seed;
    }
  }

  /**
   * Is told, as the runs begin, how many there are, and given a count of the finished ones that any
   * thread may read.
   */
  public interface Progress {
    void begin(LongSupplier done, int total);
  }

  /**
   * Checks every point and reads every log, so that a mistake shows before the first run.
   *
   * @param source its seed is the first; an alternative in it is the only one swept
   * @param baseline an alternative, a varied {@code KEY=VALUE}, or {@code base}
   * @param sorts the sorts of group to keep, such as {@code site}; with none, all that fit
   * @throws BadInput if anything is wrong with any point
   */
  public Sweep(
      ScenarioSource source,
      List<Axis> axes,
      int seeds,
      @Nullable String baseline,
      List<String> sorts) {
    settings = source.sets();
    experiment = new Experiment(source.file(), source.plugins(), source.programs());
    List<String> declared = experiment.alternatives();
    design = new Design(declared, source.alternative(), List.copyOf(axes), seeds, baseline);
    groups = new GroupChoice(sorts, (long) design.points().size() * seeds);
    for (Point point : design.points()) {
      String alternative = point.alternative();
      boolean bare =
          alternative.isEmpty()
              || (alternative.equals(Design.BASE) && !declared.contains(alternative));
      List<String> sets = new ArrayList<>(source.sets());
      sets.addAll(design.settings(point));
      SweepRun sweepRun = new SweepRun(bare ? null : alternative, sets, CHECKING_SEED);
      Simulation simulation = experiment.prepare(sweepRun);
      warnings.addAll(simulation.warnings());
      prepared.add(new Prepared(point, sweepRun, identity(simulation)));
    }
    Scenario first = experiment.builder(prepared.get(0).sweepRun()).build();
    name = first.name();
    firstSeed = Objects.requireNonNullElse(source.seed(), first.seed());
  }

  /** A sweep that keeps all the groups that fit. */
  public Sweep(ScenarioSource source, List<Axis> axes, int seeds, @Nullable String baseline) {
    this(source, axes, seeds, baseline, List.of());
  }

  private static String identity(Simulation simulation) {
    String version = Sweep.class.getPackage().getImplementationVersion();
    return UUID.nameUUIDFromBytes(
            (version + Measure.KEYS + simulation.fingerprint()).getBytes(UTF_8))
        .toString();
  }

  /** The scenario's name. */
  public String name() {
    return name;
  }

  /** What is allowed but probably unmeant, at any point. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /**
   * Makes the runs, and writes runs.csv, points.csv and report.html.
   *
   * @param resume whether to keep the runs in the folder whose inputs have not changed
   */
  public SweepResults run(Path folder, boolean resume, Workers workers, Progress progress) {
    try (StagedFiles files = new StagedFiles(folder);
        FinishedRuns finished = new FinishedRuns(folder)) {
      Map<String, SweepRun> missing = sweepRuns();
      Map<String, RunResult> results =
          new HashMap<>(resume ? finished.find(missing.keySet(), groups) : Map.of());
      int kept = results.size();
      missing.keySet().removeAll(results.keySet());
      List<String> keys = List.copyOf(missing.keySet());
      if (!keys.isEmpty()) {
        AtomicLong done = new AtomicLong();
        progress.begin(done::get, keys.size());
        workers.run(
            experiment,
            List.copyOf(missing.values()),
            (whole, index) -> {
              RunResult result = whole.without(groups.unwanted(whole));
              results.put(keys.get(index), result);
              if (result.status() != RunResult.Status.ERROR) {
                finished.add(keys.get(index), result);
              }
              done.incrementAndGet();
            });
      }
      // A sort that one run lacks would be averaged over the others only, so it goes from all.
      Set<String> leftOut = new TreeSet<>();
      results.values().forEach(result -> leftOut.addAll(result.leftOut().keySet()));
      results.replaceAll((key, result) -> result.without(leftOut));
      SweepResults sweepResults =
          new SweepResults(
              name,
              design,
              firstSeed,
              byPoint(results),
              kept,
              groups.isDefault() ? leftOut : Set.of());
      SweepCsv.runs(sweepResults, files.create("runs.csv"));
      SweepReport.write(sweepResults, settings, files.create("report.html"));
      SweepCsv.points(sweepResults, files.create("points.csv"));
      files.commit();
      return sweepResults;
    }
  }

  /**
   * The runs to make, seed by seed, so that an interrupted sweep can still compare each point with
   * its baseline. Points with the same identity share their runs.
   */
  private Map<String, SweepRun> sweepRuns() {
    Map<String, SweepRun> sweepRuns = new LinkedHashMap<>();
    for (int i = 0; i < design.seeds(); i++) {
      for (Prepared each : prepared) {
        sweepRuns.put(each.key(firstSeed + i), each.sweepRun().withSeed(firstSeed + i));
      }
    }
    return sweepRuns;
  }

  private Map<Point, List<RunResult>> byPoint(Map<String, RunResult> results) {
    Map<Point, List<RunResult>> byPoint = new LinkedHashMap<>();
    for (Prepared each : prepared) {
      List<RunResult> runs = new ArrayList<>();
      for (int i = 0; i < design.seeds(); i++) {
        runs.add(Objects.requireNonNull(results.get(each.key(firstSeed + i))));
      }
      byPoint.put(each.point(), runs);
    }
    return byPoint;
  }
}
