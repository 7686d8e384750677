package org.intergrid.benchmarks;

import static org.intergrid.benchmarks.Markdown.row;
import static org.intergrid.benchmarks.Markdown.text;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The rows for busy federations: what they cost in CPU and messages, and how long work waits. */
final class LoadRows {
  /** A run that may not end for hours is stopped at this multiple of its target. */
  private static final int STOPPED_AT = 3;

  /** A quarter of the 60 s that release 0.1.0 takes. */
  private static final int CO_ALLOCATION_CPU_S = 15;

  /**
   * An alternative of six-grids.yaml.
   *
   * @param plannerWaitS the mean wait under one planner with no delays, over the same reach
   * @param releasedMessages the messages for each request in release 0.1.0
   */
  private record Peering(String alternative, int plannerWaitS, int releasedMessages) {}

  private static final List<Peering> PEERINGS =
      List.of(
          new Peering("one-hop", 3889, 11),
          new Peering("two-hops", 2778, 15),
          new Peering("mesh", 2618, 15));

  private final Bench bench;
  private final SpeedTargets targets;

  LoadRows(Bench bench, SpeedTargets targets) {
    this.bench = bench;
    this.targets = targets;
  }

  void oneGrid() {
    String scenario = bench.scenario("one-grid");
    Timed tenth =
        bench.intergrid(
            "",
            4000,
            scenario,
            "--set=grids.g.workload.jobs=3000",
            "--set=grids.g.sites.s.count=50");
    row("`one-grid` with a tenth of the sites and requests", tenth.cells(), "", "");
    cpuRatio("`one-grid`: 500 sites, 30,000 requests", scenario, 40_000, tenth, 10);
  }

  void slurm() {
    String scenario = bench.scenario("slurm-centre");
    Timed few = bench.intergrid("-Xmx1g", 100_000, scenario);
    row(
        "`slurm-centre`: 100,000 jobs on 1,000 nodes, 1 GB heap",
        few.cells(),
        "",
        targets.of("under 3 minutes", few.wallSeconds() < 180));
    Timed many =
        bench.intergrid(
            "-Xmx1g", 1_000_000, scenario, "--set=grids.g.sites.s.workload.jobs=1000000");
    double ratio = many.wallSeconds() / few.wallSeconds();
    row(
        "The same with a million jobs",
        many.cells(),
        text("%.1f× the time", ratio),
        targets.of("at most 13×", ratio <= 13));
  }

  void conservativeBacklog() {
    String scenario = bench.scenario("conservative-backlog");
    Timed quarter =
        bench.intergrid("", 20_000, scenario, "--set=grids.g.sites.s.workload.jobs=10000");
    row("`conservative-backlog` with a quarter of the jobs", quarter.cells(), "", "");
    cpuRatio("`conservative-backlog`: 80,000 jobs", scenario, 80_000, quarter, 6);
  }

  private void cpuRatio(String work, String scenario, long jobs, Timed smaller, int most) {
    long limitS = (long) Math.ceil(STOPPED_AT * most * smaller.cpuSeconds());
    Optional<Timed> whole = bench.intergridWithin(limitS, jobs, scenario);
    String target = text("at most %d×", most);
    if (whole.isEmpty()) {
      row(work, "|", text("stopped after %d CPU s", limitS), targets.of(target, false));
      return;
    }
    double ratio = whole.get().cpuSeconds() / smaller.cpuSeconds();
    row(work, whole.get().cells(), text("%.1f× the CPU", ratio), targets.of(target, ratio <= most));
  }

  void coAllocation() {
    Timed timed = bench.intergrid("", 10_000, bench.scenario("co-allocation"));
    row(
        "`co-allocation`: 10,000 requests over 500 sites",
        timed.cells(),
        text("%.1f messages a request", messagesEach()),
        targets.of(
            text("at most %d CPU s", CO_ALLOCATION_CPU_S),
            timed.cpuSeconds() <= CO_ALLOCATION_CPU_S));
  }

  void burst() {
    for (int requests : List.of(500, 2000, 8000)) {
      Timed timed =
          bench.intergrid(
              "",
              requests,
              bench.scenario("burst"),
              "--set=grids.borrower.workload.tasks=" + requests,
              "--set=grids.borrower.workload.jobs=" + requests);
      messagesRow(text("`burst` of %,d requests", requests), timed, 60);
    }
  }

  void mesh() {
    messagesRow("`mesh` of 200 grids", bench.intergrid("", 20_000, bench.scenario("mesh")), 40);
  }

  private void messagesRow(String work, Timed timed, int most) {
    double each = messagesEach();
    row(
        work,
        timed.cells(),
        text("%.1f messages a request", each),
        targets.of("at most " + most, each <= most));
  }

  /** Its faults make many of its jobs fail, so only the audit says whether the work was done. */
  void messageStorm() {
    Timed timed = bench.audited(bench.scenario("message-storm"));
    long messages = bench.summary().required("messages").asLong();
    row(
        "`message-storm`",
        timed.cells(),
        text("%,d messages", messages),
        targets.of("under 30,000", messages < 30_000));
  }

  void sixGrids() {
    for (Peering peering : PEERINGS) {
      Timed timed =
          bench.audited(bench.scenario("six-grids"), "--alternative=" + peering.alternative);
      JsonNode summary = bench.summary();
      // A request that is turned away waits for nothing, and would flatter the mean.
      Bench.require(
          summary.requiredAt("/jobs/completed").equals(summary.requiredAt("/jobs/submitted")),
          peering.alternative + " left requests undone");
      double waitS = summary.requiredAt("/metrics/mean_wait").asDouble();
      double ratio = waitS / peering.plannerWaitS;
      double each = messagesEach();
      int mostMessages = 2 * peering.releasedMessages;
      row(
          "`six-grids`, " + peering.alternative,
          timed.cells(),
          text(
              "mean wait %,.0f s, %.2f× one planner's; %.1f messages a request",
              waitS, ratio, each),
          targets.of("at most 1.15×", ratio <= 1.15)
              + "; "
              + targets.of("at most " + mostMessages + " messages", each <= mostMessages));
    }
  }

  /** Of the latest run, which must have had no local jobs. */
  private double messagesEach() {
    JsonNode summary = bench.summary();
    return summary.required("messages").asDouble()
        / summary.requiredAt("/jobs/submitted").asDouble();
  }
}
