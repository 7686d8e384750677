package org.intergrid.sim.results.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.results.recording.RecordedRuns.INFO;
import static org.intergrid.sim.results.recording.RecordedRuns.federation;
import static org.intergrid.sim.results.recording.RecordedRuns.json;
import static org.intergrid.sim.results.recording.RecordedRuns.write;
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
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.NodeReport;
import org.intergrid.sim.results.Provenance;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.RowFiles;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.results.metrics.Projection;
import org.intergrid.sim.results.rows.RowSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The result folder: what it holds, and how it is left when a run goes wrong. */
class RunRecorderTest {

  @TempDir Path folder;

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
  void aFailedAuditStillGivesResults() {
    Summary summary = write(INFO, federation().local("a/s#3", 4, 0, 52, 53), folder, true);
    assertThat(summary.problems())
        .containsExactly("audit: invariant 1 broken at 52 s: a/s runs 6 slots of 4");
    assertThat(json(folder).at("/audit/violations").asInt()).isEqualTo(1);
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
    assertThat(json(folder).at("/nodes/0/left").asString()).isEqualTo("1970-01-01T00:01:00Z");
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
