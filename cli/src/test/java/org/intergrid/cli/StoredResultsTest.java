package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is a folder of format 1. It never changes: every release must open it. */
class StoredResultsTest {
  private static final Path FIXTURE =
      Checkout.ROOT.resolve("cli/src/test/resources/results-format-1");

  @TempDir Path folder;

  private static String export(Path results, String format) {
    return Invocation.of("export", results, "--format", format).succeeded().out();
  }

  private Path changed(String name, String from, String to) throws IOException {
    for (String file :
        List.of("jobs.csv", "leases.csv", "summary.json", "resolved-scenario.yaml")) {
      String text = Files.readString(FIXTURE.resolve(file));
      Files.writeString(folder.resolve(file), file.equals(name) ? text.replace(from, to) : text);
    }
    return folder;
  }

  private static String refusal(Path results) {
    Invocation export = Invocation.of("export", results, "--format", "swf");
    assertThat(export.status()).isEqualTo(2);
    assertThat(export.out()).isEmpty();
    return export.err();
  }

  @Test
  void exportsSwfBySubmitTimeWithTheSiteAsPartition() {
    assertThat(export(FIXTURE, "swf"))
        .contains("; MaxProcs: 12\n", "; Partition: 2 b/s\n")
        .endsWith(
            """
            1 0 15 3600 10 -1 -1 10 3600 -1 1 1 1 -1 2 2 -1 -1
            2 13 0 600 2 -1 -1 2 600 -1 1 -1 1 -1 1 1 -1 -1
            3 60 -1 -1 -1 -1 -1 99 3600 -1 5 -1 1 -1 2 -1 -1 -1
            4 73 540 600 2 -1 -1 2 600 -1 1 -1 1 -1 1 1 -1 -1
            5 7200 10 1790 3 -1 -1 3 3600 -1 0 -1 2 -1 2 2 -1 -1
            """);
  }

  @Test
  void anExportedLogCanBeReadAgain() throws IOException {
    Path log = Files.writeString(folder.resolve("run.swf"), export(FIXTURE, "swf"));
    assertThat(Invocation.of("trace", log, "--json").succeeded().out().replaceAll("\\s", ""))
        .contains("\"records\":5", "\"usable\":4");
  }

  @Test
  void exportsBatsimWithARangeOfIdsForEachSite() {
    assertThat(export(FIXTURE, "batsim"))
        .isEqualTo(
            """
            job_id,workload_name,profile,submission_time,requested_number_of_resources,\
            requested_time,success,final_state,starting_time,execution_time,finish_time,\
            waiting_time,turnaround_time,stretch,allocated_resources,consumed_energy,metadata
            wide,a,request,0,10,3600,1,COMPLETED_SUCCESSFULLY,15.2,3600,3615.2,15.2,3615.2,\
            1.004222222,2-11,-1,
            a/s#1,a,local,12.806,2,600,1,COMPLETED_SUCCESSFULLY,12.806,600,612.806,0,600,1,0-1,-1,
            '=huge,a,request,60,99,3600,0,REJECTED,,,,,,,,-1,rejected
            a/s#2,a,local,73.441,2,600,1,COMPLETED_SUCCESSFULLY,612.806,600,1212.806,539.365,\
            1139.365,1.898941667,0-1,-1,
            unlucky,b,request,7200,3,3600,0,COMPLETED_KILLED,7210.15,1789.9,9000.05,10.15,1800.05,\
            1.005670708,4-6,-1,failed
            """);
  }

  @Test
  void explainsTheRunOfAnotherVersion() throws IOException {
    Path older = changed("summary.json", "\"0.1.0\"", "\"0.0.9\"");
    assertThat(Invocation.of("explain", older, "wide").succeeded().out())
        .contains(
            "submitted at 0s by Zoë, R.",
            "It held 8 slots at b/s from 5.2s to 1h15.2s, via a>b.",
            "It cost 12.033333.",
            "made by InterGrid 0.0.9");
  }

  private static String explainUnlucky(Path results) {
    return Invocation.of("explain", results, "unlucky").succeeded().out();
  }

  @Test
  void tellsAnotherVersionsStepsOnlyIfTheRowsBeforeAreRepeated() throws IOException {
    assertThat(explainUnlucky(FIXTURE)).contains("takes the request", "rebooking=false");
    assertThat(explainUnlucky(changed("jobs.csv", "73.441", "73.442")))
        .contains("unlucky failed", "departs from the stored rows at a/s#2")
        .doesNotContain("takes the request");
    assertThat(explainUnlucky(changed("leases.csv", "wide,b/s,8", "wide,b/s,7")))
        .contains("departs from the stored rows at wide")
        .doesNotContain("takes the request");
  }

  @Test
  void rowsSavedByASpreadsheetStillOpen() throws IOException {
    Path jobs = changed("jobs.csv", "\n", "\r\n").resolve("jobs.csv");
    Files.writeString(jobs, "\uFEFF" + Files.readString(jobs) + "\r\n");
    assertThat(export(folder, "batsim")).isEqualTo(export(FIXTURE, "batsim"));
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    assertThat(refusal(changed("summary.json", "\"format\": 1", "\"format\": 2")))
        .contains("format 2", "newer InterGrid");
  }

  @Test
  void missingRowsAreRefused() throws IOException {
    String lastRow = Files.readAllLines(FIXTURE.resolve("jobs.csv")).get(5);
    assertThat(refusal(changed("jobs.csv", lastRow, ""))).contains("has 4 rows", "counts 5 jobs");
  }

  @Test
  void damageIsRefusedWithItsPlace() throws IOException {
    assertThat(refusal(changed("jobs.csv", "73.441", "soon"))).contains("jobs.csv:4:", "'soon'");
    assertThat(refusal(changed("leases.csv", ",via", ",by"))).contains("leases.csv:2:", "via");
    assertThat(refusal(changed("jobs.csv", ",5399.55,3600,,", ""))).contains("jobs.csv");
    assertThat(refusal(changed("summary.json", "\"seed\":", "seed"))).contains("summary.json:4:");
  }
}
