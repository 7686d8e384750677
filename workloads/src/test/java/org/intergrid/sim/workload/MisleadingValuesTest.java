package org.intergrid.sim.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.sim.workload.Logs.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.log.DateOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that could be read without an error, but as something else than they mean. */
class MisleadingValuesTest {
  private static final Map<String, String> BY_DATES =
      Map.of("submit", "Submit", "start", "Start", "end", "End", "slots", "NCPUS");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0, true", "1970-01-01 00:00:00, true", "1970-01-01T01:00:00, false"})
  void theZeroOfUnixTimeIsNoDate(String zero, boolean mapped) {
    String log =
        """
        JobID|Submit|Start|End|NCPUS
        1|1709539200|1709539260|1709539320|4
        2|1709539210|ZERO|1709539300|4
        3|1709539220|1709539230|ZERO|4
        """
            .replace("ZERO", zero);

    Workload jobs =
        read(folder, log, TraceOptions.builder().mapping(mapped ? BY_DATES : Map.of()).build());

    assertThat(jobs).extracting(WorkloadJob::runMs).containsExactly(Times.MINUTE);
    assertThat(jobs.skipped()).isEqualTo(Map.of("never started", 1L, "not ended", 1L));
  }

  @Test
  void aLogThatCountsFromItsBeginningMayStartAJobAtZero() {
    assertThat(
            read(
                folder,
                "Submit,Start,End,NCPUS\n0,0,60,4\n",
                TraceOptions.builder().mapping(BY_DATES).build()))
        .extracting(WorkloadJob::runMs, WorkloadJob::loggedWaitMs)
        .containsExactly(tuple(Times.MINUTE, 0L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1-12:30", "1 day 12:30", "1-12:30:00", "2190:00"})
  void hoursFollowDays(String limit) {
    assertThat(
            read(
                folder,
                "JobID|Submit|Elapsed|Timelimit|NCPUS\n1|2024-03-04|00:05|" + limit + "|1\n"))
        .extracting(WorkloadJob::estimateMs)
        .containsExactly(36 * Times.HOUR + 30 * Times.MINUTE);
  }

  @Test
  void aSheetThatCountsItsDatesInDaysCountsItsDurationsSoToo() {
    String log =
        """
        JobID|Submit|Elapsed|Timelimit|NCPUS
        1|45355.5|0.0625|0.083333333|1
        2|45355.6|6.94444E-04|1-00:00:00|1
        3|45355.7|90|120|1
        """;

    assertThat(read(folder, log))
        .extracting(WorkloadJob::runMs, WorkloadJob::estimateMs)
        .containsExactly(
            tuple(90 * Times.MINUTE, 2 * Times.HOUR),
            tuple(Times.MINUTE, Times.DAY),
            tuple(90 * Times.SECOND, 2 * Times.HOUR));
  }

  @Test
  void yearsOfTwoDigitsCrossTheCentury() {
    String log = "JobID|Submit|Elapsed|NCPUS\n1|12/31/99|01:00|1\n2|1/1/00|01:00|1\n";

    assertThat(read(folder, log, TraceOptions.builder().dateOrder(DateOrder.MONTH_FIRST).build()))
        .extracting(WorkloadJob::number, WorkloadJob::submitMs)
        .containsExactly(tuple("1", 0L), tuple("2", Times.DAY));
  }

  @Test
  void rowsWithNoHeaderMayEndInTheirDelimiter() {
    TraceOptions options =
        TraceOptions.builder()
            .mapping(BY_DATES)
            .columns(List.of("Submit", "Start", "End", "NCPUS"))
            .build();

    assertThat(read(folder, "0,5,65,4,\n", options))
        .extracting(WorkloadJob::runMs)
        .containsExactly(Times.MINUTE);
  }
}
