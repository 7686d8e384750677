package org.intergrid.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs other simulators on the work of bench-local.yaml: 100-slot sites that replay one log. */
final class OtherSimulators {
  static final int JOBS_PER_SITE = 2000;

  private static final String SLOTS = "100";

  private final Bench bench;
  private double fcfsWaitSeconds = Double.NaN;

  OtherSimulators(Bench bench) {
    this.bench = bench;
  }

  /** SimGrid's time. Its mean wait must be the one that InterGrid finds under FCFS. */
  Timed simGrid(int sites, String... options) {
    if (Double.isNaN(fcfsWaitSeconds)) {
      prepareSimGrid();
    }
    List<String> command = new ArrayList<>(List.of("./simgrid-fcfs"));
    command.addAll(List.of(options));
    Timed timed = replay(command, sites);
    double waitSeconds = Double.parseDouble(words(timed)[1]) / sites / JOBS_PER_SITE;
    Bench.require(
        Math.abs(waitSeconds - fcfsWaitSeconds) < 0.01,
        "SimGrid's mean wait is " + waitSeconds + " s, and InterGrid's " + fcfsWaitSeconds);
    return timed;
  }

  private void prepareSimGrid() {
    Path source = bench.root.resolve("benchmarks/speed/src/main/cpp/simgrid-fcfs.cpp");
    bench.time(
        "",
        List.of("g++", "-O2", "-std=c++17", source.toString(), "-lsimgrid", "-o", "simgrid-fcfs"));
    bench.replayLocal(
        "", 10 * JOBS_PER_SITE, "--set=grids.g.count=1", "--set=grids.g.sites.s.scheduler=fcfs");

    fcfsWaitSeconds = bench.summary().at("/metrics/mean_wait").asDouble();
  }

  Timed cloudSimPlus(int sites) {
    return replay(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx4g",
            "-XX:+UseSerialGC",
            "-XX:+UseTransparentHugePages",
            "-cp",
            System.getProperty("java.class.path"),
            CloudSimReplay.class.getName()),
        sites);
  }

  private Timed replay(List<String> program, int sites) {
    List<String> command = new ArrayList<>(program);
    command.addAll(
        List.of(bench.kthLog(), String.valueOf(sites), SLOTS, String.valueOf(JOBS_PER_SITE)));
    Timed timed = bench.time("", command);
    Bench.require(
        words(timed)[0].equals(String.valueOf(sites * JOBS_PER_SITE)),
        command + " left jobs undone: " + timed.output());
    return timed;
  }

  /** Of the last line. */
  private static String[] words(Timed timed) {
    String output = timed.output().strip();
    return output.substring(output.lastIndexOf('\n') + 1).split(" ", -1);
  }
}
