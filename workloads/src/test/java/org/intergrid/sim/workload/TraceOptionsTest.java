package org.intergrid.sim.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.intergrid.sim.workload.Logs.list;
import static org.intergrid.sim.workload.Logs.swf;
import static org.intergrid.sim.workload.TraceOptions.builder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceOptionsTest {
  private static final long MIDNIGHT = 1_483_056_000; // 2016-12-30
  private static final String LOG =
      swf(1, MIDNIGHT - 10, 50, 1, 1, 3)
          + swf(2, MIDNIGHT + 10, -1, 1, 1, 7)
          + swf(3, MIDNIGHT + 30, 50, 1, 1, 7)
          + swf(4, MIDNIGHT + 90, 50, 2, 1, 7);

  @TempDir Path folder;

  private List<Long> seconds(String log, TraceOptions.Builder options) {
    return list(Logs.read(folder, log, options.build())).stream()
        .map(job -> job.submitMs() / 1000)
        .toList();
  }

  @Test
  void shiftsBeforeFilteringAndLimitsAfter() {
    assertThat(seconds(LOG, builder())).containsExactly(0L, 40L, 100L);
    assertThat(seconds(LOG, builder().partitions(List.of("7")).limit(1))).containsExactly(40L);
  }

  @Test
  void startsAtAnOrigin() {
    assertThat(seconds(LOG, builder().origin("2016-12-30"))).containsExactly(30L, 90L);
    assertThat(Logs.read(folder, LOG, builder().origin("2016-12-30").build()).skipped())
        .isEqualTo(Map.of("negative run time", 1L, "submitted before the origin", 1L));
    assertThat(seconds("; UnixStartTime: 1483056005\n" + Logs.SWF, builder().origin("2016-12-30")))
        .containsExactly(5L, 15L);
  }

  @Test
  void keepsAHalfOpenWindowAndStartsItAtZero() {
    assertThat(seconds(LOG, builder().fromMs(30_000).toMs(100_000))).containsExactly(10L);
  }

  @Test
  void scalesArrivalsByAFactorOrToALoad() {
    assertThat(seconds(LOG, builder().loadScale(2))).containsExactly(0L, 20L, 50L);
    // 200 slot-seconds fill half of ten slots for 40 s.
    assertThat(seconds(LOG, builder().load(0.5))).containsExactly(0L, 16L, 40L);
  }

  @Test
  void countsOnlyTheSkipsOfItsOwnPartitions() {
    assertThat(Logs.read(folder, LOG, builder().partitions(List.of("3")).build()).skipped())
        .isEmpty();
  }

  @Test
  void refusesOptionsThatDoNotFitTheLog() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> seconds(LOG, builder().partitions(List.of("3", "8"))))
        .withMessage("the log has no partition '8'; it has '3', '7'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> seconds(Logs.SWF, builder().origin("2016-12-30")))
        .withMessageContaining("needs a log with dates");
  }

  @Test
  void readsAFileOnceForAllItsViews() throws IOException {
    Path file = Logs.save(folder, LOG.getBytes(UTF_8));
    Traces traces = new Traces();
    traces.workload(file, TraceOptions.ALL, 1);
    Files.delete(file);

    assertThat(traces.workload(file, builder().limit(2).build(), 1)).hasSize(2);
  }

  @Test
  void aLongUnsortedLogIsTheSameOffTheHeap() {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder();
    List<WorkloadJob> expected = new ArrayList<>();
    int[] uses = new int[20_000];
    for (int i = 0; i < 40_000; i++) {
      int number = random.nextInt(uses.length);
      int submit = random.nextInt(5000);
      log.append(swf(number, submit, i, 1, 1, 1));
      String unique = number + (++uses[number] == 1 ? "" : "~" + uses[number]);
      expected.add(new WorkloadJob(unique, submit * 1000L, 1, i * 1000L, i * 1000L, "", -1));
    }
    expected.sort(Comparator.comparingLong(WorkloadJob::submitMs));
    Path file = Logs.save(folder, log.toString().getBytes(UTF_8));

    assertThat(list(new Traces(Map.of(), 0).workload(file, TraceOptions.ALL, 1)))
        .isEqualTo(expected);
  }
}
