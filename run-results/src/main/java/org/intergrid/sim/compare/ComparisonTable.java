package org.intergrid.sim.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.compare.JobPair.JobChange;
import org.intergrid.sim.report.TextTable;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.ResultFolder;

/** A comparison for the terminal, in a bounded number of lines however large the runs. */
public final class ComparisonTable {
  /** Of each sort of group, and of the grids that paid or earned. */
  private static final int MOST_ROWS = 10;

  private final Comparison comparison;
  private final StringBuilder text = new StringBuilder();

  private ComparisonTable(Comparison comparison) {
    this.comparison = comparison;
  }

  public static String of(Comparison comparison) {
    ComparisonTable table = new ComparisonTable(comparison);
    table.heading();
    table.groups();
    table.movers("largest gains", comparison.gains);
    table.movers("largest losses", comparison.losses);
    table.outcomes();
    table.payments();
    return table.text.toString();
  }

  private void heading() {
    line("before: " + describe(comparison.before));
    line("after:  " + describe(comparison.after));
    if (comparison.fromMs >= comparison.toMs) {
      line("The runs measure spans that do not overlap, so no job counts.");
    } else if (comparison.fromMs > 0 || comparison.toMs != Times.NEVER) {
      line(
          "Only the jobs submitted from "
              + Figures.duration(comparison.fromMs)
              + (comparison.toMs == Times.NEVER ? "" : " to " + Figures.duration(comparison.toMs))
              + " count.");
    }
    GroupChange all = comparison.all;
    line(
        "Jobs that completed in both: %s. Of those, %s waited less, %s waited longer, and %s the same to within %s."
            .formatted(
                Figures.grouped(all.completedInBoth()),
                count(all, JobChange.GAINED),
                count(all, JobChange.LOST),
                count(all, JobChange.UNCHANGED),
                Figures.duration(JobPair.LEAST_CHANGE_MS)));
    comparison.runTimes.lines(all).forEach(this::line);
  }

  private static String describe(ResultFolder run) {
    List<String> facts = new ArrayList<>(List.of(run.scenario()));
    run.alternative().ifPresent(name -> facts.add("--alternative " + name));
    run.settings().forEach(setting -> facts.add("--set " + setting));
    facts.add("seed " + run.seed());
    return run.path() + " (" + String.join(", ", facts) + ")";
  }

  private void groups() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "",
            "jobs",
            "gained",
            "lost",
            "mean wait",
            "after",
            "change",
            "p95 wait",
            "after",
            "extra completed",
            "extra cost"));
    rows.add(row(Summary.ALL, comparison.all));
    List<String> notes = new ArrayList<>();
    Map<String, GroupChange> grids = comparison.groupsOf("grid");
    for (String sort : GroupNames.SORTS) {
      Map<String, GroupChange> groups = comparison.groupsOf(sort);
      // A group with the same jobs as a larger one would only repeat its row.
      groups.values().removeIf(group -> group.jobs() == 0 || group.jobs() == comparison.all.jobs());
      if (sort.equals("site")) {
        groups.entrySet().removeIf(site -> isWholeGrid(site.getKey(), site.getValue(), grids));
      }
      List<String> shown =
          extremes(
              groups.keySet(), name -> Objects.requireNonNull(groups.get(name)).totalWaitDiff());
      for (String name : shown) {
        rows.add(row(sort + " " + name, Objects.requireNonNull(groups.get(name))));
      }
      if (shown.size() < groups.size()) {
        notes.add(
            "The %ss shown are those whose total wait changed most each way; %s more are not."
                .formatted(sort, Figures.grouped(groups.size() - shown.size())));
      }
    }
    table(rows);
    notes.forEach(this::line);
  }

  private static boolean isWholeGrid(
      String name, GroupChange site, Map<String, GroupChange> grids) {
    GroupChange grid = grids.get(Address.gridOf(name));
    return grid != null && grid.jobs() == site.jobs();
  }

  /** All the names if they fit, or else those of the lowest and highest values, lowest first. */
  private static List<String> extremes(Collection<String> names, ToDoubleFunction<String> value) {
    List<String> shown = new ArrayList<>(names);
    if (shown.size() > MOST_ROWS) {
      shown.sort(Comparator.comparingDouble(value));
      shown.subList(MOST_ROWS / 2, shown.size() - MOST_ROWS / 2).clear();
    }
    return shown;
  }

  private static List<String> row(String name, GroupChange group) {
    long completed =
        group.count(JobChange.NEWLY_COMPLETED) - group.count(JobChange.NO_LONGER_COMPLETED);
    return List.of(
        name,
        Figures.grouped(group.jobs()),
        count(group, JobChange.GAINED),
        count(group, JobChange.LOST),
        time(group.before.meanWait()),
        time(group.after.meanWait()),
        signed(group.after.meanWait() - group.before.meanWait(), Figures::roughDuration),
        time(group.before.p95Wait()),
        time(group.after.p95Wait()),
        signed((double) completed, count -> Figures.grouped((long) count)),
        signed(group.after.cost() - group.before.cost(), ComparisonTable::money));
  }

  private void movers(String title, Movers movers) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of(title, "user", "slots", "wait", "after", "change"));
    for (JobPair pair : movers.list()) {
      ComparedJob job = pair.job();
      double wait = (double) job.waitMs() / Times.SECOND;
      double change = (double) pair.waitDiffMs() / Times.SECOND;
      rows.add(
          List.of(
              job.id(),
              job.user().isEmpty() ? "-" : job.user(),
              Figures.grouped(job.slots()),
              time(wait),
              time(wait + change),
              signed(change, Figures::roughDuration)));
    }
    table(rows);
  }

  private void outcomes() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("changed outcomes", "jobs"));
    for (Outcome first : Outcomes.ALL) {
      for (Outcome second : Outcomes.ALL) {
        long count = comparison.count(first, second);
        if (first != second && count > 0) {
          rows.add(
              List.of(
                  Outcomes.word(first) + ", then " + Outcomes.word(second),
                  Figures.grouped(count)));
        }
      }
    }
    for (JobChange only : List.of(JobChange.ONLY_BEFORE, JobChange.ONLY_AFTER)) {
      if (comparison.all.count(only) > 0) {
        rows.add(List.of(only.key().replace('_', ' '), count(comparison.all, only)));
      }
    }
    table(rows);
  }

  private void payments() {
    Payments before = comparison.paymentsBefore;
    Payments after = comparison.paymentsAfter;
    ToDoubleFunction<String> change = grid -> after.net(grid) - before.net(grid);
    List<String> grids = comparison.tradingGrids();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("over the whole run", "paid", "after", "earned", "after", "net change"));
    for (String grid : extremes(grids, change)) {
      rows.add(
          List.of(
              "grid " + grid,
              money(before.paid(grid)),
              money(after.paid(grid)),
              money(before.earned(grid)),
              money(after.earned(grid)),
              signed(change.applyAsDouble(grid), ComparisonTable::money)));
    }
    table(rows);
    if (grids.size() > MOST_ROWS) {
      line(
          "Of %s grids, these are the %d whose balance changed most each way."
              .formatted(Figures.grouped(grids.size()), MOST_ROWS));
    }
  }

  /** It prints nothing if there are only the headings. */
  private void table(List<List<String>> rows) {
    if (rows.size() > 1) {
      rows.replaceAll(row -> row.stream().map(Figures::printable).toList());
      text.append('\n').append(TextTable.of(rows));
    }
  }

  private void line(String line) {
    text.append(Figures.printable(line)).append('\n');
  }

  private static String count(GroupChange group, JobChange change) {
    return Figures.grouped(group.count(change));
  }

  private static String time(double seconds) {
    return Double.isNaN(seconds) ? "-" : Figures.roughDuration(seconds);
  }

  private static String money(double amount) {
    return Figures.plain(amount, 2);
  }

  /** A change that is too small to show has no sign. */
  private static String signed(double change, DoubleFunction<String> format) {
    if (Double.isNaN(change)) {
      return "-";
    }
    String size = format.apply(Math.abs(change));
    return size.equals(format.apply(0)) ? size : (change < 0 ? "-" : "+") + size;
  }
}
