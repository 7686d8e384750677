package org.intergrid.sim.results.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.report.SummaryTable;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.NodeReport;
import org.intergrid.sim.results.Provenance;
import org.intergrid.sim.results.Reason;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.RowFiles;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.results.metrics.Projection;
import org.intergrid.sim.results.rows.RowSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RunRecorderTest {
  private static final RunInfo INFO = RunInfo.of("test", 7);
  private static final HostReport HOST = HostReport.oneProcess(12, Map.of("no size", 3L), 5);

  @TempDir Path folder;

  /** Grid a runs a local job and a request at home, and borrows from b for another request. */
  private static Transcript federation() {
    return new Transcript()
        .site("a/s", 4)
        .site("b/s", 6)
        .contract(-1, "a", "b", 6)
        .local("a/s#1", 2, 0, 50, 55)
        .rejected("a/s#2", 9, 20, "needs 9 slots, and the site has 4")
        .request("home", "a", "a/s", 1, 110, 200)
        .request("away", "a>b", "b/s", 3, 310, 400);
  }

  private static Summary summarise(RunInfo info, Transcript run) {
    try (RunRecorder recorder = RunRecorder.summaryOnly(info)) {
      run.play(recorder);
      return recorder.finish(HOST);
    }
  }

  private static Summary write(RunInfo info, Transcript run, Path out, boolean secondThread) {
    try (RunRecorder recorder = RunRecorder.toFolder(info, out, secondThread)) {
      run.play(recorder);
      return recorder.finish(HOST);
    }
  }

  private static double metric(Summary summary, String group, Metric metric) {
    return (group.equals("all") ? summary.all() : summary.groups().get(group))
        .metric(metric)
        .orElse(Double.NaN);
  }

  private JsonNode json() {
    return JsonMapper.shared().readTree(folder.resolve("summary.json"));
  }

  private static Map<String, String> contents(Path out) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        contents.put(file.getFileName().toString(), StoredProvenance.sha256(file));
      }
    }
    return contents;
  }

  @Test
  void writesARowForEachJobAndLease() {
    write(INFO, federation(), folder, true);
    assertThat(folder.resolve("jobs.csv"))
        .hasContent(
            """
            id,kind,grid,submit,start,end,slots_requested,slots,outcome,reason,\
            cost,user,retries,wasted_slot_seconds,estimate,logged_wait,home_site,kept_run,deadline
            a/s#2,local,a,20,,20,9,0,rejected,"needs 9 slots, and the site has 4",0,,0,0,0,,a/s,0,
            a/s#1,local,a,0,50,55,2,2,completed,,0,,0,0,0,,a/s,0,
            home,request,a,99,110,200,1,1,completed,,0,,0,0,0,,,0,
            away,request,a,299,310,400,3,3,completed,,0,,0,0,0,,,0,
            """);
    assertThat(folder.resolve("leases.csv"))
        .hasContent(
            """
            id,site,slots,start,end,via
            a/s#1,a/s,2,50,55,
            home,a/s,1,100,200,a
            away,b/s,3,300,400,a>b
            """);
  }

  @Test
  void metricsBelongToTheSubmitterAndUtilisationToTheProvider() {
    Summary summary = summarise(INFO, federation());
    assertThat(summary.passed()).isTrue();
    assertThat(summary.groups().keySet())
        .containsExactly(
            "kind:local",
            "kind:request",
            "grid:a",
            "grid:b",
            "site:a/s",
            "site:b/s",
            "width:1",
            "width:2",
            "width:3-4",
            "width:9-16");
    assertThat(metric(summary, "all", Metric.MEAN_WAIT)).isEqualTo(24);
    assertThat(metric(summary, "all", Metric.MAKESPAN)).isEqualTo(400);
    assertThat(metric(summary, "all", Metric.UTILISATION)).isEqualTo(410.0 / 4000);
    assertThat(metric(summary, "all", Metric.REDIRECTED_SHARE)).isEqualTo(0.75);
    assertThat(metric(summary, "all", Metric.BORROWED_SHARE)).isEqualTo(300.0 / 410);
    assertThat(metric(summary, "kind:local", Metric.MEAN_BOUNDED_SLOWDOWN)).isEqualTo(5.5);
    assertThat(metric(summary, "kind:local", Metric.REDIRECTED_SHARE)).isNaN();
    assertThat(metric(summary, "kind:request", Metric.AWRT)).isEqualTo(101);
    assertThat(metric(summary, "grid:a", Metric.UTILISATION)).isEqualTo(110.0 / 1600);
    assertThat(metric(summary, "grid:b", Metric.UTILISATION)).isEqualTo(300.0 / 2400);
    assertThat(metric(summary, "grid:b", Metric.MEAN_WAIT)).isNaN();
    assertThat(summary.groups().get("site:a/s").submitted()).isEqualTo(2);
    assertThat(summary.trades()).containsExactly(new Trade("a", "b", 300, 1_000_000, 1_000_000));
    assertThat(summary.reasons())
        .containsExactly(new Reason(Outcome.REJECTED, "needs N slots, and the site has N", 1));
  }

  @Test
  void makespanRunsFromTheFirstSubmission() {
    Transcript run =
        new Transcript()
            .site("a/s", 4)
            .local("a/s#1", 4, 1000, 1000, 1100)
            .local("a/s#2", 4, 1000, 1100, 1200)
            .rejected("a/s#3", 8, 1000, "too wide");
    write(INFO, run, folder, false);
    JsonNode metrics = json().get("metrics");
    assertThat(metrics.get("makespan").asDouble()).isEqualTo(200);
    assertThat(metrics.get("mean_wait").asDouble()).isEqualTo(50);
    assertThat(metrics.get("awrt").asDouble()).isEqualTo(150);
    assertThat(metrics.get("utilisation").asDouble()).isEqualTo(1);
    assertThat(json().get("jobs").toString())
        .isEqualTo(
            "{\"submitted\":3,\"completed\":2,\"rejected\":1,\"timed_out\":0,\"cancelled\":0,"
                + "\"failed\":0}");
  }

  @Test
  void withNothingToAverageMetricsAreNull() {
    Transcript run = new Transcript().site("a/s", 4).rejected("a/s#3", 8, 1000, "too wide");
    assertThat(write(INFO, run, folder, false).passed()).isTrue();
    for (String key : List.of("mean_wait", "awrt", "mean_bounded_slowdown", "utilisation")) {
      assertThat(json().get("metrics").get(key).isNull()).as(key).isTrue();
    }
  }

  @Test
  void measureLimitsTheMetricsButNotTheCounts() {
    RunInfo info = new RunInfo("test", 1, 99_000, 299_000, List.of(), Provenance.NONE);
    Summary summary = write(info, federation(), folder, false);
    assertThat(json().at("/jobs/submitted").asInt()).isEqualTo(4);
    assertThat(json().at("/measured/submitted").asInt()).isEqualTo(1);
    assertThat(metric(summary, "all", Metric.MEAN_WAIT)).isEqualTo(11);
    assertThat(metric(summary, "all", Metric.UTILISATION)).isEqualTo(100.0 / (10 * 200));
    assertThat(metric(summary, "all", Metric.REDIRECTED_SHARE)).isZero();
  }

  @Test
  void loggedWaitsAndFaultsAreCountedWhereTheyBelong() {
    Transcript run =
        federation()
            .local("a/s#3", 1, 0, 0, 1)
            .change(
                JobEnded.class,
                end ->
                    switch (end.getId()) {
                      case "a/s#1" -> end.toBuilder().setLoggedWaitMs(70_000).build();
                      case "away" -> end.toBuilder().setRetries(2).setWastedSlotMs(1500).build();
                      default -> end;
                    })
            .change(
                HoldReleased.class,
                e -> e.toBuilder().setViolation(e.getId().equals("away")).build());
    Summary summary = summarise(INFO, run);
    assertThat(metric(summary, "site:a/s", Metric.MEAN_LOGGED_WAIT)).isEqualTo(70);
    assertThat(metric(summary, "site:a/s", Metric.MEAN_WAIT_OF_LOGGED)).isEqualTo(50);
    assertThat(metric(summary, "grid:a", Metric.RETRIES)).isEqualTo(2);
    assertThat(metric(summary, "grid:a", Metric.WASTED_SLOT_SECONDS)).isEqualTo(1.5);
    assertThat(metric(summary, "grid:a", Metric.VIOLATED_PERMISSIONS)).isZero();
    assertThat(metric(summary, "grid:b", Metric.VIOLATED_PERMISSIONS)).isEqualTo(1);
    assertThat(SummaryTable.of(summary))
        .containsPattern("all +5 +4 +1 +0 +18s ")
        .containsPattern("site a/s +1m10s +50s")
        .contains("3 skipped: no size", "Retries: 2. Violated permissions: 1.", "Audit: clean.");
  }

  @Test
  void eachPartOfAnExpectationCanFail() {
    List<Expectation> expectations =
        List.of(
            new Expectation(
                "f:1", "away", Outcome.COMPLETED, 3, List.of("b/s"), 310_000L, 310_000L),
            new Expectation("f:2", "away", Outcome.TIMED_OUT, null, null, null, null),
            new Expectation("f:3", "away", null, 2, null, null, null),
            new Expectation("f:4", "away", null, null, List.of("a/s", "b/s"), null, null),
            new Expectation("f:5", "away", null, null, null, 310_001L, null),
            new Expectation("f:6", "away", null, null, null, null, 309_999L),
            new Expectation("f:7", "a/s#2", null, null, List.of(), null, 99_000L),
            new Expectation("f:8", "nobody", null, null, null, null, null));
    Summary summary =
        summarise(
            new RunInfo("test", 1, 0, Times.NEVER, expectations, Provenance.NONE), federation());
    assertThat(summary.passed()).isFalse();
    assertThat(summary.problems())
        .containsExactly(
            "f:2: expected away to be timed-out, but it was completed",
            "f:3: expected away to start with 2 slots, but it had 3",
            "f:4: expected away to hold [a/s, b/s], but it held [b/s]",
            "f:5: expected away to start at or after 310.001 s, but it started at 310 s",
            "f:6: expected away to start by 309.999 s, but it started at 310 s",
            "f:7: expected a/s#2 to start by 99 s, but it never started",
            "f:8: expected nobody to end, but no such request did");
  }

  @Test
  void aFailedAuditStillGivesResults() {
    Summary summary = write(INFO, federation().local("a/s#3", 4, 0, 52, 53), folder, true);
    assertThat(summary.problems())
        .containsExactly("audit: invariant 1 broken at 52 s: a/s runs 6 slots of 4");
    assertThat(json().at("/audit/violations").asInt()).isEqualTo(1);
  }

  @Test
  void recordsHowTheRunWasMade(@TempDir Path base) throws IOException {
    Path trace = Files.writeString(base.resolve("log.swf"), "abc");
    Provenance provenance =
        new Provenance("name: test\n", base, List.of(trace, trace), List.of(), List.of());
    NodeReport node = new NodeReport("n1", 3, 9, Instant.EPOCH, Instant.ofEpochSecond(60));
    try (RunRecorder recorder =
        RunRecorder.toFolder(
            new RunInfo("test", 7, 0, Times.NEVER, List.of(), provenance), folder, false)) {
      recorder.finish(new HostReport(0, Map.of(), List.of(node)));
    }
    assertThat(folder.resolve("resolved-scenario.yaml")).hasContent("name: test");
    assertThat(ResultFolder.open(folder).provenance().inputs())
        .containsExactly(
            new StoredProvenance.Input(
                "log.swf", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
    assertThat(json().at("/nodes/0/left").asString()).isEqualTo("1970-01-01T00:01:00Z");
  }

  private static Transcript manyJobs() {
    Transcript run = new Transcript().site("a/s", 1);
    for (int i = 0; i < 20_000; i++) {
      run.local("a/s#" + i, 1, i, i, i + 1);
    }
    return run;
  }

  @Test
  void theSecondThreadChangesNothing() throws IOException {
    Transcript run = manyJobs();
    assertThat(write(INFO, run, folder.resolve("one"), false).all().submitted()).isEqualTo(20_000);
    write(INFO, run, folder.resolve("two"), true);
    assertThat(contents(folder.resolve("two"))).isEqualTo(contents(folder.resolve("one")));
  }

  @Test
  void anAbandonedRunLeavesTheFolderAsItWas() throws IOException {
    Files.writeString(folder.resolve("cluster.json"), "[]");
    Files.writeString(folder.resolve("scenario.yaml"), "the user's own");
    write(INFO, federation(), folder, true);
    Map<String, String> before = contents(folder);
    for (Path out : List.of(folder, folder.resolve("new"))) {
      try (RunRecorder recorder = RunRecorder.toFolder(INFO, out, true)) {
        manyJobs().play(recorder);
      }
    }
    assertThat(contents(folder)).isEqualTo(before).hasSize(7);
    assertThat(folder.resolve("scenario.yaml")).hasContent("the user's own");
  }

  @Test
  void draftsOfADeadProcessAreRemoved() throws IOException {
    Path abandoned = Files.createFile(folder.resolve(".intergrid-99999999-1.part"));
    Path live =
        Files.createFile(folder.resolve(".intergrid-" + ProcessHandle.current().pid() + "-0.part"));
    write(INFO, federation(), folder, false);
    assertThat(abandoned).doesNotExist();
    assertThat(live).exists();
  }

  @Test
  void aFileInPlaceOfTheFolderIsBadInput() throws IOException {
    Path file = Files.writeString(folder.resolve("notes"), "keep");
    assertThatThrownBy(() -> RunRecorder.toFolder(INFO, file.resolve("below"), false))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("notes: this is a file");
  }

  @Test
  void aFullDiskOnTheSecondThreadStopsTheRun() throws IOException {
    assumeTrue(Files.isWritable(Path.of("/dev/full")), "needs /dev/full");
    try (OutputStream full =
        StagedFiles.reporting(new FileOutputStream("/dev/full"), Path.of("jobs.csv"))) {
      RowSink rows = new RowFiles(new StagedFiles(folder), full, OutputStream.nullOutputStream());
      try (BackgroundSink thread =
          new BackgroundSink(() -> {}, new Projection(INFO, List.of(rows), new Auditor()))) {
        assertThatThrownBy(() -> manyJobs().play(thread))
            .isInstanceOf(CouldNotFinish.class)
            .hasMessageStartingWith("jobs.csv: could not be written: ");
      }
    }
  }
}
