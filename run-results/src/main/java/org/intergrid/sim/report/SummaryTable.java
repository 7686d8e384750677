package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;

/** A run's summary for the terminal, on one screen however large the run. */
public final class SummaryTable {
  private static final int MOST_ROWS = 10;
  private static final int MOST_REASONS = 4;
  private static final int MOST_CUSTOM_GROUPS = 6;

  private final Summary summary;
  private final StringBuilder text = new StringBuilder();

  private SummaryTable(Summary summary) {
    this.summary = summary;
  }

  public static String of(Summary summary) {
    SummaryTable table = new SummaryTable(summary);
    table.heading();
    table.groups();
    table.text.append(FidelityTable.of(summary.fidelity()));
    table.customMetrics();
    table.notes();
    return table.text.toString();
  }

  private void heading() {
    RunInfo info = summary.info();
    text.append(Figures.printable(info.scenario())).append(", seed ").append(info.seed());
    if (summary.all().metric(Metric.MAKESPAN).isPresent()) {
      text.append(": makespan ").append(time(summary.all(), Metric.MAKESPAN));
    }
    if (!info.measuresAll()) {
      text.append("; metrics count jobs submitted from ");
      text.append(Figures.duration(info.measureFromMs()));
      if (info.measureToMs() != Long.MAX_VALUE) {
        text.append(" to ").append(Figures.duration(info.measureToMs()));
      }
    }
    text.append("\n\n");
  }

  private void groups() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "",
            "jobs",
            "completed",
            "rejected",
            "other",
            "mean wait",
            "AWRT",
            "slowdown",
            "utilisation",
            "redirected",
            "p95 wait"));
    rows.add(row("all", summary.all()));
    for (Map.Entry<String, Group> kind : summary.groupsOf("kind").entrySet()) {
      long submitted = kind.getValue().submitted();
      if (submitted > 0 && submitted < summary.all().submitted()) {
        rows.add(row(kind.getKey().equals("local") ? "local jobs" : "requests", kind.getValue()));
      }
    }
    Map<String, Group> grids = summary.groupsOf("grid");
    if (grids.size() > 1) {
      for (String name : shown(grids)) {
        String sort = summary.clouds().contains(name) ? "cloud " : "grid ";
        rows.add(row(sort + name, Objects.requireNonNull(grids.get(name))));
      }
    }
    text.append(TextTable.of(rows));
    more(grids.size() - MOST_ROWS, "grids");
  }

  /**
   * The clouds and the grids with the longest waits, as many as fit, in the order of their names.
   */
  private List<String> shown(Map<String, Group> grids) {
    Comparator<Map.Entry<String, Group>> cloudsFirst =
        Comparator.comparing(grid -> !summary.clouds().contains(grid.getKey()));
    return grids.entrySet().stream()
        .sorted(
            cloudsFirst.thenComparingDouble(
                grid -> -grid.getValue().metric(Metric.MEAN_WAIT).orElse(-1)))
        .limit(MOST_ROWS)
        .map(Map.Entry::getKey)
        .sorted(NameOrder.NATURAL)
        .toList();
  }

  private static List<String> row(String name, Group group) {
    long completed = group.count(Outcome.COMPLETED);
    long rejected = group.count(Outcome.REJECTED);
    OptionalDouble slowdown = group.metric(Metric.MEAN_BOUNDED_SLOWDOWN);
    boolean owned = group.metric(Metric.OWNED_UTILISATION).isPresent();
    return List.of(
        Figures.printable(name),
        Figures.grouped(group.submitted()),
        Figures.grouped(completed),
        Figures.grouped(rejected),
        Figures.grouped(group.submitted() - completed - rejected),
        time(group, Metric.MEAN_WAIT),
        time(group, Metric.AWRT),
        slowdown.isPresent() ? Figures.fixed(slowdown.getAsDouble(), 2) : "-",
        share(group, owned ? Metric.OWNED_UTILISATION : Metric.UTILISATION),
        // Unlike the redirected share, this counts local jobs that overflowed.
        share(group, Metric.BORROWED_SHARE),
        time(group, Metric.P95_WAIT));
  }

  /** A row for each metric, and a column for each of the first groups. */
  private void customMetrics() {
    Map<String, Map<String, Double>> byGroup = summary.customMetrics();
    if (byGroup.isEmpty()) {
      return;
    }
    List<String> groups = byGroup.keySet().stream().limit(MOST_CUSTOM_GROUPS).toList();
    Set<String> names = new TreeSet<>();
    byGroup.values().forEach(metrics -> names.addAll(metrics.keySet()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of(""), groups.stream().map(Figures::printable)).toList());
    for (String name : names.stream().limit(MOST_ROWS).toList()) {
      List<String> row = new ArrayList<>(List.of(name));
      for (String group : groups) {
        OptionalDouble value = summary.customMetric(group, name);
        row.add(value.isPresent() ? Figures.brief(value.getAsDouble()) : "-");
      }
      rows.add(row);
    }
    text.append('\n').append(TextTable.of(rows));
    more(names.size() - MOST_ROWS, "custom metrics");
    more(byGroup.size() - groups.size(), "groups with custom metrics");
  }

  private void notes() {
    text.append('\n');
    measuredJobs();
    List<Reason> reasons = summary.reasons();
    for (Reason reason : reasons.subList(0, Math.min(reasons.size(), MOST_REASONS))) {
      note(reason.count(), Outcomes.word(reason.outcome()), reason.text());
    }
    more(reasons.size() - MOST_REASONS, "reasons");
    for (Map.Entry<String, Long> skipped : new TreeMap<>(summary.host().skipped()).entrySet()) {
      note(skipped.getValue(), "skipped", skipped.getKey());
    }
    utilisation();
    if (summary.all().metric(Metric.MEAN_NEEDLESS_WAIT).isPresent()) {
      text.append("Needless wait, with room idle in reach: ");
      text.append(time(summary.all(), Metric.MEAN_NEEDLESS_WAIT)).append(" of the mean wait.\n");
    }
    if (summary.all().metric(Metric.MISSED_DEADLINE_SHARE).isPresent()) {
      text.append("Missed deadlines: ").append(Figures.grouped(total(Metric.MISSED_DEADLINES)));
      text.append(", or ").append(share(summary.all(), Metric.MISSED_DEADLINE_SHARE)).append(".\n");
    }
    long retries = total(Metric.RETRIES);
    long violated = total(Metric.VIOLATED_PERMISSIONS);
    if (retries + violated > 0) {
      text.append("Retries: ").append(Figures.grouped(retries));
      text.append(". Violated permissions: ").append(Figures.grouped(violated));
      text.append(". Wasted slot-seconds: ");
      text.append(Figures.grouped(total(Metric.WASTED_SLOT_SECONDS))).append(".\n");
    }
    double paid = 0;
    for (Trade trade : summary.trades()) {
      paid += trade.paid();
    }
    if (paid > 0) {
      text.append("Paid between grids: ").append(Figures.fixed(paid / Money.UNIT, 2)).append(".\n");
    }
    text.append(summary.brokerJobs().lines());
    text.append(LiveLines.of(summary));
    long violations = summary.violationCount();
    text.append(
        violations == 0 ? "Audit: clean." : "Audit: FAILED, violations: " + violations + ".");
    int expected = summary.info().expectations().size();
    if (expected > 0) {
      text.append(" Expectations met: ").append(expected - summary.unmetExpectations().size());
      text.append(" of ").append(expected).append('.');
    }
    text.append('\n');
  }

  /** The table's counts would otherwise be taken for those of the jobs behind its means. */
  private void measuredJobs() {
    if (!summary.info().measuresAll()) {
      long measured = Outcomes.ALL.stream().mapToLong(summary.all()::measured).sum();
      text.append("Jobs submitted in that span: ").append(Figures.grouped(measured));
      text.append(". Counts of jobs, payments and violated permissions are of the whole run.\n");
    }
  }

  private void utilisation() {
    String overall = share(summary.all(), Metric.UTILISATION);
    if (!summary.clouds().isEmpty() && summary.all().metric(Metric.OWNED_UTILISATION).isPresent()) {
      text.append("Utilisation is of owned slots. With the clouds' slots it is ")
          .append(overall)
          .append(".\n");
    }
    String working = share(summary.all(), Metric.WORKING_UTILISATION);
    if (!working.equals(overall)) {
      text.append("Some slots were down or away. Of all that worked, ")
          .append(working)
          .append(" were in use.\n");
    }
  }

  private long total(Metric metric) {
    return Math.round(summary.all().metric(metric).orElse(0));
  }

  private void note(long count, String what, String why) {
    text.append(Figures.grouped(count)).append(' ').append(what).append(": ");
    text.append(Figures.printable(why)).append('\n');
  }

  private void more(int count, String what) {
    text.append(TextTable.more(count, what));
  }

  private static String time(Group group, Metric metric) {
    OptionalDouble seconds = group.metric(metric);
    return seconds.isPresent() ? Figures.roughDuration(seconds.getAsDouble()) : "-";
  }

  private static String share(Group group, Metric metric) {
    OptionalDouble share = group.metric(metric);
    return share.isPresent() ? Figures.fixed(100 * share.getAsDouble(), 1) + "%" : "-";
  }
}
