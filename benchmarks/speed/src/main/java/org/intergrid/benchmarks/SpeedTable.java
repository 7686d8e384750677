package org.intergrid.benchmarks;

import static org.intergrid.benchmarks.Markdown.row;
import static org.intergrid.benchmarks.Markdown.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the speed table. Takes the checkout, then the rows; exits 1 if a target is missed. */
public final class SpeedTable {
  private static final String FEDERATION = "bench-federation";
  private static final int SITES = 500;
  private static final int MILLION = 1_000_000;
  private static final Pattern HEAP_AFTER = Pattern.compile("->(\\d+)M");

  private final Bench bench;
  private final OtherSimulators peers;
  private final Map<String, Runnable> rows = new LinkedHashMap<>();
  private final SpeedTargets targets = new SpeedTargets();
  private @Nullable SimGrid simGrid;

  private record SimGrid(Timed installed, Timed tuned) {}

  private SpeedTable(Bench bench) {
    this.bench = bench;
    peers = new OtherSimulators(bench);
    rows.put("local", this::local);
    rows.put("federation", this::federation);
    rows.put("cloudsim", this::cloudSim);
    rows.put("sites", this::sites);
    rows.put("heap", this::heap);
    rows.put("fit", this::fit);
    rows.put("start-up", this::startUp);
    LoadRows load = new LoadRows(bench, targets);
    rows.put("one-grid", load::oneGrid);
    rows.put("co-allocation", load::coAllocation);
    rows.put("burst", load::burst);
    rows.put("conservative-backlog", load::conservativeBacklog);
    rows.put("slurm", load::slurm);
    rows.put("mesh", load::mesh);
    rows.put("message-storm", load::messageStorm);
    rows.put("six-grids", load::sixGrids);
    rows.put("three-nodes", this::threeNodes);
    rows.put("readme", this::readme);
  }

  public static void main(String[] arguments) throws IOException {
    SpeedTable table = new SpeedTable(new Bench(Path.of(arguments[0])));
    List<String> picked = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
    if (picked.isEmpty() || picked.equals(List.of("all"))) {
      picked = List.copyOf(table.rows.keySet());
    } else if (!table.rows.keySet().containsAll(picked)) {
      System.err.println("the rows are " + String.join(", ", table.rows.keySet()) + "; or all");
      System.exit(2);
    }
    table.print(picked);
    System.exit(table.targets.anyMissed() ? 1 : 0);
  }

  private void print(List<String> picked) {
    // The launcher builds whatever is stale, and that must not be timed.
    bench.time("", List.of(bench.launcher(), "--version"));
    System.out.println("| Work | Wall | CPU | Result | Target |\n|---|--:|--:|---|---|");
    try {
      rows.entrySet().stream()
          .filter(row -> picked.contains(row.getKey()))
          .forEach(row -> row.getValue().run());
    } finally {
      bench.discardResults();
    }
  }

  /** Timed once, for whichever row first needs it. */
  private SimGrid simGrid() {
    if (simGrid == null) {
      Timed installed = peers.simGrid(SITES);
      row("SimGrid on the work of `bench-local`, as installed", installed.cells(), "", "");
      // By default it maps and guards a large stack for every actor.
      String[] tuning = {"--cfg=contexts/stack-size:64", "--cfg=contexts/guard-size:0"};
      Timed tuned = median(3, () -> peers.simGrid(SITES, tuning));
      row("SimGrid on the same, tuned", tuned.cells(), "", "");
      simGrid = new SimGrid(installed, tuned);
    }
    return simGrid;
  }

  private void local() {
    SimGrid peer = simGrid();
    Timed own = median(3, () -> bench.replayLocal("-Xmx1g", MILLION));
    beside("`bench-local`, 1 GB heap", own, peer, 5);
  }

  private void federation() {
    SimGrid peer = simGrid();
    Timed own = median(3, () -> bench.intergrid("-Xmx1g", MILLION, bench.scenario(FEDERATION)));
    beside("`bench-federation`, 1 GB heap", own, peer, 1.3);
  }

  private void beside(String work, Timed own, SimGrid peer, double least) {
    double installed = peer.installed.wallSeconds() / own.wallSeconds();
    double tuned = peer.tuned.wallSeconds() / own.wallSeconds();
    row(
        work,
        own.cells(),
        text("%.2f× tuned SimGrid's speed; %.2f× as installed", tuned, installed),
        targets.of(text("at least %.1f× tuned", least), tuned >= least));
  }

  private void cloudSim() {
    Timed peer = peers.cloudSimPlus(50);
    row("CloudSim Plus on 50 of those sites", peer.cells(), "", "");
    Timed own =
        bench.replayLocal("-Xmx1g", 50 * OtherSimulators.JOBS_PER_SITE, "--set=grids.g.count=5");
    String speed = text("%.1f× CloudSim Plus's speed", peer.wallSeconds() / own.wallSeconds());
    row("`bench-local` cut to 50 sites", own.cells(), speed, "");
  }

  private void sites() {
    Timed few = federationOf("-Xmx2g", 100, 50);
    row("1,000 sites, 100,000 jobs, 2 GB heap", few.cells(), "", "");
    Timed many = federationOf("-Xmx2g", 1000, 50);
    double ratio = many.wallSeconds() / few.wallSeconds();
    row(
        "10,000 sites, a million jobs, 2 GB heap",
        many.cells(),
        text("%.1f× the time", ratio),
        targets.of("at most 13×", ratio <= 13));
  }

  /** Each grid has ten sites, and as many requests as local jobs. */
  private Timed federationOf(String javaOptions, int grids, int jobsPerSite, String... more) {
    Stream<String> arguments =
        Stream.of(
            bench.scenario(FEDERATION),
            "--set=grids.g.count=" + grids,
            "--set=grids.g.workload.jobs=" + 10 * jobsPerSite,
            "--set=grids.g.sites.s.workload.jobs=" + jobsPerSite);
    return bench.intergrid(
        javaOptions,
        20L * grids * jobsPerSite,
        Stream.concat(arguments, Stream.of(more)).toArray(String[]::new));
  }

  private void heap() {
    oneSlotSites("500 one-slot sites, a million jobs, 512 MB heap", 2000);
    oneSlotSites("The same with ten million jobs", 20_000);
  }

  private void oneSlotSites(String work, int jobsPerSite) {
    StringBuilder log = new StringBuilder();
    for (int k = 0; k < jobsPerSite; k++) {
      log.append(text("%d %d -1 5 1 -1 -1 1 5 -1 1 1 1 -1 1 1 -1 -1\n", k + 1, 10 * k));
    }
    bench.write("steady.swf", log.toString());
    bench.write(
        "steady.yaml",
        """
        name: steady
        grids:
          - name: g
            count: 50
            sites:
              - {name: s, count: 10, slots: 1, provisioning: none, workload: {trace: steady.swf}}
        """);
    Timed timed =
        bench.intergrid(
            "-Xmx512m -Xlog:gc:file=gc.log::filecount=0",
            (long) SITES * jobsPerSite,
            "steady.yaml");
    Bench.require(bench.summary().at("/metrics/mean_wait").asDouble(-1) == 0, "a job waited");
    int mostMb =
        HEAP_AFTER
            .matcher(bench.read("gc.log"))
            .results()
            .mapToInt(after -> Integer.parseInt(after.group(1)))
            .max()
            .orElseThrow();
    row(work, timed.cells(), "at most " + mostMb + " MB in use after a collection", "it fits: met");
  }

  private void fit() {
    search("Earliest fit", "fit", true);
    search("A change, an earliest fit, and the change undone", "fitAfterChange", false);
  }

  private void search(String work, String benchmark, boolean judged) {
    double fewNs = nanoseconds(benchmark, 1000);
    double manyNs = nanoseconds(benchmark, 100_000);
    row(
        work + ", among 1,000 and 100,000 reservations",
        text("%.0f ns, %.0f ns |", fewNs, manyNs),
        text("%.1f× the time", manyNs / fewNs),
        judged ? targets.of("at most 5×", manyNs <= 5 * fewNs) : "");
  }

  private static double nanoseconds(String benchmark, int reservations) {
    try {
      return new Runner(
              new OptionsBuilder()
                  .include("EarliestFit\\." + benchmark + "$")
                  .param("reservations", String.valueOf(reservations))
                  .verbosity(VerboseMode.SILENT)
                  .shouldFailOnError(true)
                  .build())
          .runSingle()
          .getPrimaryResult()
          .getScore();
    } catch (RunnerException e) {
      throw new IllegalStateException("JMH failed", e);
    }
  }

  private void startUp() {
    bench.write(
        "small.yaml",
        """
        name: small
        grids:
          - name: g
            count: 3
            workload: {model: lublin, jobs: 50, load: 0.4}
            sites:
              - {name: s, slots: 64, workload: {model: lublin, jobs: 50, load: 0.4}}
        peering:
          - {topology: mesh}
        """);
    Timed timed = median(11, () -> bench.intergrid("", 300, "small.yaml"));
    row(
        "Three grids and 300 jobs, from command to exit",
        timed.cells(),
        "",
        targets.of("under 1.5 s", timed.wallSeconds() < 1.5));
  }

  private void threeNodes() {
    Timed alone = median(3, () -> federationOf("", 50, 100));
    row("`bench-federation` cut to 100,000 jobs", alone.cells(), "", "");
    Timed nodes = federationOf("", 50, 100, "--nodes=3");
    double ratio = nodes.wallSeconds() / alone.wallSeconds();
    row(
        "The same on three nodes",
        nodes.cells(),
        text("%.1f× the time; %d MB of journal", ratio, bench.journalBytes() / MILLION),
        targets.of("at most 15×", ratio <= 15));
  }

  private void readme() {
    String scenario = bench.root.resolve("examples/federation.yaml").toString();
    Timed timed = median(3, () -> bench.audited(scenario, "--nodes=3"));
    row(
        "The README's run on three nodes",
        timed.cells(),
        "",
        targets.of("at most 16 s", timed.wallSeconds() <= 16));
  }

  private static Timed median(int runs, Supplier<Timed> run) {
    return Timed.median(Stream.generate(run).limit(runs).toList());
  }
}
