package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.torture.Torture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In random federations, each group's figures are those that its rows in the CSV files add up to.
 */
class MetricsFromRowsTest {
  @TempDir Path out;

  private final Map<String, JobEnded> jobs = new HashMap<>();
  private final List<LeaseRow> leases = new ArrayList<>();

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyGroupAgreesWithItsRows(long seed) {
    ScenarioBuilder scenario = ScenarioBuilder.fromText(new Torture(Policies.builtIn()).yaml(seed));
    long fromMs = seed % 2 == 0 ? 0 : 10 * Times.MINUTE;
    long toMs = seed % 2 == 0 ? Times.NEVER : Times.HOUR;
    scenario.set(seed % 2 == 0 ? "measure={from: 0s}" : "measure={from: 10m, to: 1h}");
    Summary summary = Simulation.of(scenario.build()).run(out);
    ResultFolder.open(out).jobs(job -> jobs.put(job.getId(), job));
    ResultFolder.open(out).leases(leases::add);
    Predicate<JobEnded> measured = job -> job.getSubmitMs() >= fromMs && job.getSubmitMs() < toMs;

    assertThat(summary.groups().keySet())
        .containsAll(jobs.values().stream().flatMap(job -> groupsOf(job).stream()).toList());
    summary
        .groups()
        .forEach(
            (key, group) -> {
              Predicate<JobEnded> member = job -> groupsOf(job).contains(key);
              assertThat(group.submitted())
                  .as(key)
                  .isEqualTo(jobs.values().stream().filter(member).count());
              checkWaits(key, group, member.and(measured));
              check(
                  key,
                  group,
                  Metric.BORROWED_SLOT_SECONDS,
                  awaySlotSeconds(member.and(measured), lease -> true));
              if (key.startsWith("grid:") || key.startsWith("site:")) {
                check(
                    key,
                    group,
                    Metric.LENT_SLOT_SECONDS,
                    awaySlotSeconds(
                        measured,
                        lease ->
                            List.of("site:" + lease.site(), "grid:" + Address.gridOf(lease.site()))
                                .contains(key)));
              }
            });
    checkPartsOfUtilisation(summary, fromMs, toMs);
  }

  private static List<String> groupsOf(JobEnded job) {
    int most = 1;
    while (most < job.getSlotsRequested()) {
      most *= 2;
    }
    List<String> groups = new ArrayList<>(List.of("grid:" + job.getGrid()));
    groups.add("width:" + (most <= 2 ? "" : most / 2 + 1 + "-") + most);
    groups.addAll(
        job.getHomeSite().isEmpty()
            ? List.of("kind:request")
            : List.of("kind:local", "site:" + job.getHomeSite()));
    if (!job.getUser().isEmpty()) {
      groups.add("user:" + job.getGrid() + "/" + job.getUser());
    }
    return groups;
  }

  private void checkWaits(String key, Group group, Predicate<JobEnded> counted) {
    double[] waits =
        jobs.values().stream()
            .filter(counted)
            .filter(job -> job.getOutcome() == Outcome.COMPLETED)
            .mapToDouble(
                job -> (job.getStartMs() - job.getSubmitMs() - job.getKeptRunMs()) / 1000.0)
            .sorted()
            .toArray();
    Map.of(Metric.P50_WAIT, 0.5, Metric.P95_WAIT, 0.95, Metric.P99_WAIT, 0.99)
        .forEach(
            (metric, share) -> {
              if (waits.length == 0) {
                assertThat(group.metric(metric)).as(key).isEmpty();
              } else {
                double rank = (waits.length - 1) * share;
                double below = waits[(int) rank];
                check(
                    key,
                    group,
                    metric,
                    below + (waits[(int) Math.ceil(rank)] - below) * (rank % 1));
              }
            });
  }

  /** The slot time that some jobs held outside their own grids. */
  private double awaySlotSeconds(Predicate<JobEnded> holder, Predicate<LeaseRow> place) {
    return leases.stream()
        .filter(place)
        .filter(lease -> holder.test(jobs.get(lease.id())))
        .filter(lease -> !Address.gridOf(lease.site()).equals(jobs.get(lease.id()).getGrid()))
        .mapToDouble(lease -> lease.slots() * (lease.endMs() - lease.startMs()) / 1000.0)
        .sum();
  }

  /** No file says which slots were down, but the groups' parts must be as their leases are. */
  private void checkPartsOfUtilisation(Summary summary, long fromMs, long toMs) {
    Map<String, Double> slotMs = new HashMap<>();
    for (LeaseRow lease : leases) {
      double inSpan =
          lease.slots()
              * (double)
                  Math.max(0, Math.min(lease.endMs(), toMs) - Math.max(lease.startMs(), fromMs));
      groupsOf(jobs.get(lease.id())).forEach(key -> slotMs.merge(key, inSpan, Double::sum));
      slotMs.merge(Summary.ALL, inSpan, Double::sum);
    }
    double whole = summary.all().metric(Metric.WORKING_UTILISATION).orElse(0);
    summary
        .groups()
        .forEach(
            (key, group) -> {
              assertThat(group.metric(Metric.WORKING_UTILISATION).orElse(0))
                  .as(key)
                  .isBetween(0.0, 1 + 1e-9);
              if (whole > 0 && !key.startsWith("grid:") && !key.startsWith("site:")) {
                check(
                    key,
                    group,
                    Metric.WORKING_UTILISATION,
                    whole * slotMs.getOrDefault(key, 0.0) / slotMs.get(Summary.ALL));
              }
            });
  }

  private static void check(String key, Group group, Metric metric, double expected) {
    assertThat(group.metric(metric))
        .as("%s of %s", metric, key)
        .hasValueCloseTo(expected, within(1e-5));
  }
}
