package org.intergrid.sim.workload.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.workload.Logs.SACCT;
import static org.intergrid.sim.workload.Logs.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.workload.Logs;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SacctFormatTest {
  private static final List<WorkloadJob> JOBS =
      List.of(
          new WorkloadJob(
              "7",
              0,
              8,
              3_600_000,
              86_400_000,
              "zoé",
              30_000,
              JobResources.getDefaultInstance(),
              BatchFacts.newBuilder().addPartitions("été").build()),
          new WorkloadJob(
              "8_2",
              60_000,
              1,
              5000,
              5000,
              "al",
              0,
              JobResources.getDefaultInstance(),
              BatchFacts.newBuilder().addPartitions("long").build()));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"|", ";|;", "\t", ",", ";", " | ", "^"})
  void findsTheDelimiter(String delimiter) {
    Workload log = read(folder, SACCT.replace("|", delimiter));

    assertThat(log).containsExactlyElementsOf(JOBS);
    assertThat(log.skipped()).isEqualTo(Map.of("job step", 1L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a|b", "||", "a\nb", "a|\n\nb|c\nd", "\"open"})
  void mendsDelimitersAndLineBreaksInAName(String name) {
    assertThat(read(folder, SACCT.replace("fit", name))).containsExactlyElementsOf(JOBS);
  }

  @Test
  void readsTitlesTrailingDelimitersQuotesAndRepeatedHeaders() {
    String header = SACCT.lines().findFirst().orElseThrow();
    String quoted = SACCT.replaceAll("[^|\n]+", "\"$0\"").replace('|', ',').replace("fit", "a,b");

    assertThat(read(folder, "$ sacct -p\n" + SACCT.replace("\n", "|\n")))
        .containsExactlyElementsOf(JOBS);
    assertThat(read(folder, SACCT.replace("\n8_2", "\n" + header + "\n8_2")))
        .containsExactlyElementsOf(JOBS);
    assertThat(read(folder, quoted)).containsExactlyElementsOf(JOBS);
  }

  @Test
  void letsAClosingSubmitLineRunOverSeveralLines() {
    String log =
        """
        JobID|Submit|Elapsed|NCPUS|SubmitLine
        1|2024-01-01T00:00:00|00:01:00|2|sbatch --wrap=if true
          then ls | wc
        fi
        2|2024-01-01T00:00:09|00:01:00|2|sbatch x
        """;

    assertThat(read(folder, log)).extracting(WorkloadJob::number).containsExactly("1", "2");
    assertThat(read(folder, log).skipped()).isEmpty();
  }

  @Test
  void neverMergesACutLineWithTheNextRecord() {
    String log = SACCT.replace("7.batch", "6|cut\n7.batch");

    assertThatThrownBy(() -> read(folder, log))
        .hasMessageContaining("log:3: the line has 2 fields, but the log has 11 columns");
    assertThat(read(folder, log, Logs.LENIENT).skipped())
        .isEqualTo(Map.of("job step", 1L, "unreadable line", 1L));
  }

  @Test
  void skipsJobsThatHaveNotEndedOrNeverStarted() {
    String log =
        """
        JobID|Submit|Start|End|AllocTRES|State
        1|2024-01-01T00:00:00|2024-01-01T00:00:01|Unknown|cpu=2|RUNNING
        2|2024-01-01T00:00:00|None|2024-01-01T00:05:00||CANCELLED by 5
        3|2024-01-01T01:00:00+0100|2024-01-01T00:00:07Z|2024-01-01T00:01:07|billing=9,cpu=2K|FAILED
        """;

    assertThat(read(folder, log))
        .containsExactly(new WorkloadJob("3", 0, 2048, 60_000, 60_000, "", 7000));
    assertThat(read(folder, log).skipped()).isEqualTo(Map.of("not ended", 1L, "never started", 1L));
  }

  @Test
  void usesTheTimeZoneAcrossAClockChange() {
    String log =
        "Submit|ElapsedRaw|TimelimitRaw|NCPUS\n2024-03-31T01:30:00|5|2|1\n2024-03-31T03:30:00|5|2|1";

    assertThat(read(folder, log, TraceOptions.builder().timeZone("Europe/Paris").build()))
        .last()
        .isEqualTo(new WorkloadJob("2", 3_600_000, 1, 5000, 120_000, "", -1));
  }

  @Test
  void needsTheColumnsOfAnUnknownLayout() {
    String header = SACCT.lines().findFirst().orElseThrow();
    String bare = SACCT.substring(header.length());
    TraceOptions named = TraceOptions.builder().columns(List.of(header.split("\\|"))).build();

    assertThatThrownBy(() -> read(folder, bare)).hasMessageContainingAll("log:2: ", "'columns'");
    assertThat(read(folder, bare, named)).containsExactlyElementsOf(JOBS);
  }

  @Test
  void tellsAStepFromAnIdSavedAsAFloat() {
    Workload log = read(folder, SACCT.replace("\n7|", "\n7.0|").replace("7.batch", "7.0"));

    assertThat(log).containsExactlyElementsOf(JOBS);
    assertThat(log.skipped()).isEqualTo(Map.of("job step", 1L));
  }

  @Test
  void refusesWhatItWouldHaveToGuess() {
    assertThatThrownBy(() -> read(folder, SACCT.replace("8_2", "#N/A")))
        .hasMessageContaining("log:4: JobID '#N/A' is not a Slurm job id");
    assertThatThrownBy(() -> read(folder, SACCT.replace("2024-03-01T10:01:00", "01/03/2024 10:01")))
        .hasMessageContaining(
            "log:4: Submit '01/03/2024 10:01' may have the day or the month first");
    assertThatThrownBy(() -> read(folder, "JobID|JobName|AllocCPUS|State\n1|a|2|COMPLETED"))
        .hasMessageContaining("log:1: this sacct log has no column Submit");
    assertThatThrownBy(() -> read(folder, "JobID    JobName  State\n-------- -------- -----"))
        .hasMessageContaining("has no column Submit; export it with sacct -P");
  }
}
