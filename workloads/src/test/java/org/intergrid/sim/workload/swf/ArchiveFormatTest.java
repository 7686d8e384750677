package org.intergrid.sim.workload.swf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.workload.Logs.read;
import static org.intergrid.sim.workload.Logs.swf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.Logs;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveFormatTest {
  @TempDir Path folder;

  @Test
  void readsSizesEstimatesAndFractions() {
    Workload log = read(folder, Logs.SWF);

    assertThat(log)
        .containsExactly(
            new WorkloadJob("1", 0, 4, 100_000, 200_000, "7", 5000),
            new WorkloadJob("2", 10_000, 2, 600, 600, "8", -1));
    assertThat(log.skipped()).isEqualTo(Map.of("negative run time", 1L));
    assertThat(log.adjusted()).isEqualTo(Map.of("missing estimate set to the run time", 1L));
  }

  @Test
  void readsGwfWithUnixTimesAndSpacesInNames() {
    String log = Logs.GWF + Logs.gwf("a3", 1125553400, 5, "Ann Lee", "New York");

    assertThat(read(folder, log).iterator().next())
        .isEqualTo(new WorkloadJob("a1", 0, 1, 67_000, 67_000, "Zoë", 3000));
    assertThat(read(folder, log, TraceOptions.builder().partitions(List.of("New York")).build()))
        .containsExactly(new WorkloadJob("a3", 177_000, 1, 5000, 5000, "Ann Lee", 3000));
  }

  @Test
  void countsEachSkipUnderItsReason() {
    Workload log =
        read(folder, swf(1, -1, 5, 1, 1, 1) + swf(2, 0, 5, 0, 1, 1) + swf(3, 0, 0, 1, 5, 1));

    assertThat(log).extracting(WorkloadJob::number).containsExactly("3");
    assertThat(log.skipped()).isEqualTo(Map.of("negative submit time", 1L, "no positive size", 1L));
  }

  @Test
  void skipsPartsOnlyWhereTheJobHasASummary() {
    Workload log =
        read(
            folder,
            swf(1, 0, 5, 1, 2, 1)
                + swf(1, 0, 9, 1, 1, 1)
                + swf(1, 0, 4, 1, 3, 1)
                + swf(2, 1, 5, 1, 2, 1)
                + swf(2, 1, 6, 1, 4, 1));

    assertThat(log).extracting(WorkloadJob::number).containsExactly("1", "2", "2~2");
    assertThat(log).extracting(WorkloadJob::runMs).containsExactly(9000L, 5000L, 6000L);
    assertThat(log.skipped()).isEqualTo(Map.of("part of a job that has a summary record", 2L));
  }

  @Test
  void sortsBySubmitTimeWithTiesInFileOrder() {
    String log = swf(9, 3_000_000_000L, 1, 1, 1, 1) + swf(5, 7, 1, 1, 1, 1) + swf(4, 7, 1, 1, 1, 1);

    assertThat(read(folder, log)).extracting(WorkloadJob::number).containsExactly("5", "4", "9");
    assertThat(read(folder, log))
        .extracting(WorkloadJob::submitMs)
        .containsExactly(7000L, 7000L, 3_000_000_000_000L);
  }

  @Test
  void capsAnEndlessEstimateWithoutOverflow() {
    assertThat(read(folder, "1 10 -1 432000 1 -1 -1 1 9223372036854775807 -1 1 1 1 1 1 1 -1 -1"))
        .extracting(WorkloadJob::estimateMs)
        .containsExactly(Times.LONGEST);
  }

  @Test
  void readsFloatsAndSpreadsheetRows() {
    String floats = swf("1.0", "1e1", "2.5E+1", "4.00", 1, 1);
    WorkloadJob job = new WorkloadJob("1", 10_000, 4, 25_000, 25_000, "", -1);

    assertThat(read(folder, floats)).containsExactly(job);
    assertThat(read(folder, "JobID" + ",x".repeat(17) + "\n" + floats.replace(' ', ',')))
        .containsExactly(job);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          abc    | 1           | field 4 (run time): 'abc' is not a number
          0,6    | 1           | no comma
          NaN    | 1           | not a number
          1e30   | 1           | over 10,000 years
          5      | 2.5         | not a whole number
          5      | 99999999999 | over 2147483647 processors
          ""     | 1           | has 17 fields, but SWF has 18
          """)
  void namesTheLineAndCauseOrCountsASkip(String run, String slots, String cause) {
    String log = "; note\r\n\r\n" + swf(1, 0, run, slots, 1, 1) + swf(2, 0, 1, 1, 1, 1);

    assertThatThrownBy(() -> read(folder, log))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("log:3: ", cause);
    assertThat(read(folder, log, Logs.LENIENT)).hasSize(1);
    assertThat(read(folder, log, Logs.LENIENT).skipped()).isEqualTo(Map.of("unreadable line", 1L));
  }
}
