package org.intergrid.sim.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.StagedFiles;
import org.jspecify.annotations.Nullable;

/** Two finished runs, paired job by job. Every difference is the second run's less the first's. */
public final class Comparison {

  final ResultFolder before;
  final ResultFolder after;
  final Payments paymentsBefore;
  final Payments paymentsAfter;
  final GroupChange all = new GroupChange();
  final Movers gains = new Movers();
  final Movers losses = new Movers();
  final RunTimeChanges runTimes = new RunTimeChanges();

  /** The span that both runs measure. Only the jobs submitted in it are added up. */
  final long fromMs;

  final long toMs;

  private final Map<String, Map<String, GroupChange>> groupsBySort = new HashMap<>();
  private final long[][] outcomes = new long[Outcomes.ALL.size()][Outcomes.ALL.size()];
  private final WorkloadCheck workloads = new WorkloadCheck();

  private Comparison(ResultFolder before, ResultFolder after) {
    this.before = before;
    this.after = after;
    paymentsBefore = new Payments(before.trades());
    paymentsAfter = new Payments(after.trades());
    fromMs = Math.max(before.measureFromMs(), after.measureFromMs());
    toMs = Math.min(before.measureToMs(), after.measureToMs());
    // A grid that only lends has no jobs, but it earns.
    tradingGrids().forEach(grid -> group("grid", grid));
  }

  /**
   * Reads both runs.
   *
   * @param out a folder for the CSV files, or null to write none
   * @throws BadInput if either run's files are damaged; nothing is then written
   */
  public static Comparison of(ResultFolder before, ResultFolder after, @Nullable Path out) {
    Comparison comparison = new Comparison(before, after);
    if (out == null) {
      Pairing.pair(before, after, comparison::add);
      return comparison;
    }
    try (StagedFiles files = new StagedFiles(out)) {
      PairRows rows = new PairRows(files.create(PairRows.NAME));
      Pairing.pair(
          before,
          after,
          pair -> {
            comparison.add(pair);
            rows.add(pair, comparison.measures(pair));
          });
      rows.flush();
      GroupRows.write(comparison, files.create(GroupRows.NAME));
      files.commit();
    }
    return comparison;
  }

  private boolean measures(JobPair pair) {
    return pair.job().submitMs() >= fromMs && pair.job().submitMs() < toMs;
  }

  private void add(JobPair pair) {
    workloads.add(pair);
    if (!measures(pair)) {
      return;
    }
    ComparedJob job = pair.job();
    all.add(pair);
    group("kind", job.kind()).add(pair);
    group("grid", job.grid()).add(pair);
    group("width", job.width()).add(pair);
    if (!job.homeSite().isEmpty()) {
      group("site", job.homeSite()).add(pair);
    }
    if (!job.user().isEmpty()) {
      group("user", job.grid() + "/" + job.user()).add(pair);
    }
    if (pair.before() != null && pair.after() != null) {
      outcomes[pair.before().outcome().getNumber()][pair.after().outcome().getNumber()]++;
    }
    if (pair.completedInBoth()) {
      runTimes.add(pair);
    }
    if (pair.change() == JobPair.JobChange.GAINED) {
      gains.add(pair);
    } else if (pair.change() == JobPair.JobChange.LOST) {
      losses.add(pair);
    }
  }

  private GroupChange group(String sort, String name) {
    return groupsBySort
        .computeIfAbsent(sort, unused -> new HashMap<>())
        .computeIfAbsent(name, unused -> new GroupChange());
  }

  /** The groups of one sort, in the order of their names. */
  Map<String, GroupChange> groupsOf(String sort) {
    return NameOrder.sorted(groupsBySort.getOrDefault(sort, Map.of()));
  }

  /** The grids that paid or earned anything in either run, in the order of their names. */
  List<String> tradingGrids() {
    return Stream.concat(paymentsBefore.grids(), paymentsAfter.grids())
        .distinct()
        .sorted(NameOrder.NATURAL)
        .toList();
  }

  /** How many jobs had the one outcome in the first run, and the other in the second. */
  long count(Outcome first, Outcome second) {
    return outcomes[first.getNumber()][second.getNumber()];
  }

  /** A line for each reason that the figures may mislead. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(workloads.warnings(before.seed(), after.seed()));
    if (before.measureFromMs() != after.measureFromMs()
        || before.measureToMs() != after.measureToMs()) {
      warnings.add(
          "the runs measure different spans, so only the jobs submitted within both are added up");
    }
    for (ResultFolder run : List.of(before, after)) {
      if (run.violations() > 0) {
        warnings.add(run.path() + " failed its audit, so its results cannot be trusted");
      }
    }
    String first = before.provenance().version();
    String second = after.provenance().version();
    if (!first.equals(second)) {
      warnings.add(
          "the runs were made by versions %s and %s, which may itself change results"
              .formatted(first, second));
    }
    return warnings.stream().map(line -> "warning: " + Figures.printable(line)).toList();
  }
}
