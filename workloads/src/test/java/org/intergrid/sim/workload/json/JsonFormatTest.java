package org.intergrid.sim.workload.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.sim.workload.Logs.read;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFormatTest {
  private static final String BATSIM =
      """
      {"jobs": [
        {"id": "a", "subtime": 0.5, "res": 2, "profile": "twice", "walltime": -1},
        {"id": 7, "subtime": 3, "res": 1, "profile": "ten", "walltime": 4},
        {"id": 8, "subtime": 4, "res": 1, "profile": "sum"}],
       "nb_res": 4,
       "profiles": {
        "twice": {"type": "composed", "repeat": 2, "seq": ["ten", "ten"]},
        "sum": {"type": "ParallelTaskProfile", "cpu": [5e6], "com": [0]},
        "ten": {"type": "DelayProfile", "delay": 10.1}}}
      """;

  @TempDir Path folder;

  @Test
  void aBatsimJobRunsForItsDelaysOrUntilItsWalltime() {
    Workload log = read(folder, BATSIM);

    assertThat(log)
        .containsExactly(
            new WorkloadJob("a", 500, 2, 40_400, 40_400, "", -1),
            new WorkloadJob("7", 3000, 1, 4000, 4000, "", -1));
    assertThat(log.skipped()).isEqualTo(Map.of("run time depends on a platform", 1L));
  }

  @Test
  void namesWhatIsWrong() {
    assertThatThrownBy(() -> read(folder, BATSIM.replace("[\"ten\",", "[\"twice\",")))
        .hasMessageContaining("log:2: the profile 'twice' contains itself");
    assertThatThrownBy(() -> read(folder, BATSIM.replace("\"sum\"}", "\"x\"}")))
        .hasMessageContaining("log:4: the profile 'x' is not in 'profiles'");
    assertThatThrownBy(() -> read(folder, BATSIM.substring(0, 100)))
        .hasMessageContaining("log:3: the JSON is damaged, cut short");
    assertThatThrownBy(() -> read(folder, "{\"nodes\": []}"))
        .hasMessageContaining("no list of 'jobs'");
    assertThatThrownBy(() -> read(folder, "{\"x\": " + "[".repeat(101)))
        .hasMessageContaining("past a limit");
  }

  @Test
  void readsPlainNumbersAndThoseThatSayWhetherTheyAreSet() {
    String job =
        """
        {"job_id": %d, "array": {"job_id": 40, "task_id": %s}, "state": {"current": %s}, "account": "x",
         "time": {"submission": 1709539200, "eligible": 1709539210, "start": %d, "end": 1709539290, "elapsed": %d, "limit": %s},
         "tres": {"allocated": [{"type": "cpu", "name": null, "count": 4}, {"type": "gres", "name": "gpu", "count": 2}]}}
        """;
    String old = job.formatted(41, "1", "\"COMPLETED\"", 1709539230, 60, "2");
    String recent =
        job.formatted(
            42,
            "{\"set\": false, \"number\": 0}",
            "[\"FAILED\"]",
            1709539230,
            60,
            "{\"set\": true, \"infinite\": true, \"number\": 9}");
    String cancelled = job.formatted(43, "3", "[\"CANCELLED\"]", 0, 0, "2");
    Workload log =
        read(
            folder,
            "{\"jobs\": [" + old + "," + cancelled + "]}{\"jobs\": [" + old + "," + recent + "]}");

    assertThat(log)
        .extracting(
            WorkloadJob::number,
            WorkloadJob::estimateMs,
            WorkloadJob::loggedWaitMs,
            each -> each.resources().getTotalGpus())
        .containsExactly(tuple("40_1", 120_000L, 20_000L, 2), tuple("42", 60_000L, 20_000L, 2));
    assertThat(log.skipped())
        .isEqualTo(Map.of("never started", 1L, "same run as an earlier record", 1L));
  }

  @Test
  void oneLineMayBeLongerThanALineOfText() {
    String jobs =
        IntStream.range(0, 25_000)
            .mapToObj(i -> "{\"id\":" + i + ",\"subtime\":0,\"res\":1,\"profile\":\"p\"}")
            .collect(Collectors.joining(","));

    assertThat(
            read(
                folder,
                "{\"jobs\":[" + jobs + "],\"profiles\":{\"p\":{\"type\":\"delay\",\"delay\":1}}}"))
        .hasSize(25_000);
  }
}
