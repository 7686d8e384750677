package org.intergrid.sim.workload.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.sim.workload.Logs.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {
  private static final String LOG =
      """
      Jobs of March
      ,Job No,note,queued,waited,secs,limit,cores,line
      0,7.0,"two, or
      ""three"" lines",1709539260,5,3632.92,90,512.0,fast
      1,8,,1709539200,,10,,4E+00,slow
      """;
  private static final Map<String, String> MAPPING =
      Map.of(
          "id",
          "job_no",
          "submit",
          "queued",
          "wait",
          "waited",
          "run",
          "secs",
          "estimate",
          "limit in minutes",
          "slots",
          "cores",
          "queue",
          "line");

  @TempDir Path folder;

  private static TraceOptions.Builder mapped() {
    return TraceOptions.builder().mapping(MAPPING);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t"})
  void readsTheMappedColumns(String delimiter) {
    assertThat(read(folder, LOG.replace(",", delimiter), mapped().build()))
        .containsExactly(
            new WorkloadJob("8", 0, 4, 10_000, 10_000, "", -1),
            new WorkloadJob("7", 60_000, 512, 3_632_920, 5_400_000, "", 5000));
  }

  @Test
  void keepsTheQueuesThatAreAskedFor() {
    String swf =
        "; Queue: 2 long\n1 0 0 9 1 -1 -1 1 9 -1 1 1 1 -1 1 -1 -1 -1\n2 0 0 9 1 -1 -1 1 9 -1 1 1 1 -1 2 -1 -1 -1\n";

    assertThat(read(folder, LOG, mapped().queues(List.of("fast")).build()))
        .extracting(WorkloadJob::number)
        .containsExactly("7");
    assertThat(read(folder, swf, TraceOptions.builder().queues(List.of("long")).build()))
        .extracting(WorkloadJob::number)
        .containsExactly("2");
    assertThat(read(folder, swf, TraceOptions.builder().queues(List.of("1")).build()))
        .extracting(WorkloadJob::number)
        .containsExactly("1");
    assertThatThrownBy(() -> read(folder, swf, TraceOptions.builder().queues(List.of("3")).build()))
        .hasMessage("the log has no queue '3'; it has 'long', '1'");
  }

  @Test
  void aSpreadsheetsNumbersAreReadOnlyWhereTheyAreUnambiguous() {
    String log = "at;took;n\n45355,5;12,5;1\n45356;1,200.5;1\n";
    TraceOptions bare =
        mapped().mapping(Map.of("submit", "at", "run", "took", "slots", "n")).build();
    TraceOptions days =
        mapped()
            .mapping(Map.of("submit", "at in days", "run", "took", "slots", "n"))
            .origin("2024-03-04")
            .build();

    assertThatThrownBy(() -> read(folder, log, bare))
        .hasMessageContaining("log:2: at '45355.5' may be a spreadsheet's date");
    assertThatThrownBy(() -> read(folder, log.replace("200.5", "200"), days))
        .hasMessageContaining("log:3: took '1,200' may be read in two ways");
    assertThat(read(folder, log, days))
        .extracting(WorkloadJob::submitMs, WorkloadJob::runMs)
        .containsExactly(tuple(12 * Times.HOUR, 12_500L), tuple(Times.DAY, 1_200_500L));
  }

  @Test
  void namesWhatIsWrong() {
    assertThatThrownBy(() -> read(folder, LOG)).hasMessageContaining("'mapping'");
    assertThatThrownBy(() -> read(folder, LOG.replace("cores", "cpus"), mapped().build()))
        .hasMessageContainingAll("'slots' from the column 'cores'", "'cpus'");
    assertThatThrownBy(() -> read(folder, LOG.replace("4E+00", "four"), mapped().build()))
        .hasMessageContaining("log:5: cores 'four' is not a whole number");
    assertThatThrownBy(() -> read(folder, LOG.replace("slow", "\"slow"), mapped().build()))
        .hasMessageContaining("log:5: a quote opens");
    assertThatThrownBy(() -> mapped().mapping(Map.of("submit", "a")))
        .hasMessageContaining("a mapping needs");
    assertThatThrownBy(() -> mapped().mapping(Map.of("cores", "a")))
        .hasMessageContaining("a job has no 'cores'");
  }
}
