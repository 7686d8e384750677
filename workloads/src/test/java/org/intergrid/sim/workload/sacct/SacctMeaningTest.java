package org.intergrid.sim.workload.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.sim.workload.Logs.list;
import static org.intergrid.sim.workload.Logs.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.workload.Logs;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.log.DateOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Slurm's records mean, beyond their form. */
class SacctMeaningTest {
  private static final long GIB = 1L << 30;
  private static final String DAY = "2024-03-04T";

  @TempDir Path folder;

  private JobResources resources(String columns, String values) {
    return list(read(folder, "JobID|Submit|Elapsed|" + columns + "\n1|2024-03-04|01:00|" + values))
        .get(0)
        .resources();
  }

  @Test
  void aJobAsksForWhatItGot() {
    String columns = "ReqNodes|NNodes|NCPUS|ReqMem|ReqTRES|AllocTRES";
    JobResources onTwo = JobResources.newBuilder().setNodes(2).build();

    assertThat(resources(columns, "1|2|12|12G|cpu=12,mem=12G|cpu=12,mem=24G,node=2"))
        .isEqualTo(onTwo.toBuilder().setMemoryPerNodeBytes(12 * GIB).build());
    assertThat(
            resources(columns, "1|2|12|12G|cpu=12,mem=12G|cpu=12,gres/gpu:a100=4,mem=12G,node=2"))
        .isEqualTo(
            onTwo.toBuilder()
                .setMemoryPerCoreBytes(GIB)
                .setGpusPerNode(2)
                .setEvenSplitAssumed(true)
                .build());
    assertThat(resources("NNodes|NCPUS|ReqMem|ReqGRES", "2|4|2147484672Mn|gpu:k80:3"))
        .isEqualTo(onTwo.toBuilder().setMemoryPerCoreBytes(GIB).setGpusPerNode(3).build());
    assertThat(resources("NCPUS|Constraints|SubmitLine", "4|(amd|intel)&ib|sbatch --exclusive x"))
        .isEqualTo(
            JobResources.newBuilder()
                .addFeatures("amd|intel")
                .addFeatures("ib")
                .setExclusive(true)
                .build());
  }

  @Test
  void whatDoesNotDivideEvenlyIsAskedForInAll() {
    String columns = "NNodes|NCPUS|AllocTRES|SubmitLine";
    JobResources onThree = JobResources.newBuilder().setNodes(3).build();
    assertThat(resources(columns, "3|6|gres/gpu=7,mem=7G|sbatch x"))
        .isEqualTo(
            onThree.toBuilder()
                .setTotalGpus(7)
                .setGpusPerNode(1)
                .setTotalMemoryBytes(7 * GIB)
                .build());
    assertThat(resources(columns, "3|6|gres/gpu=6,mem=6G|sbatch --gpus=6 --mem-per-gpu=1G x"))
        .isEqualTo(
            onThree.toBuilder()
                .setTotalGpus(6)
                .setGpusPerNode(1)
                .setTotalMemoryBytes(6 * GIB)
                .build());
    assertThat(resources("NCPUS|AllocTRES", "64|gres/gpu=8"))
        .isEqualTo(JobResources.newBuilder().setTotalGpus(8).build());
  }

  @Test
  void noMemoryMeansAllOfItWhereSlurmCountsMemory() {
    String columns = "NNodes|NCPUS|ReqMem|AllocTRES|SubmitLine";
    JobResources all = JobResources.newBuilder().setNodes(2).setAllMemory(true).build();
    assertThat(resources(columns, "2|4|0n|cpu=4,mem=192G|")).isEqualTo(all);
    assertThat(resources(columns, "2|4|128G|cpu=4,mem=192G|sbatch --mem=0 x")).isEqualTo(all);
    assertThat(resources(columns, "2|4|0n|cpu=4|").getAllMemory()).isFalse();
    assertThat(resources(columns, "2|4|0?|cpu=4,mem=1G|sbatch --mem=0.5G x").getAllMemory())
        .isFalse();
  }

  @Test
  void aChoiceOfFeaturesIsNotTakenForTheNextColumn() {
    assertThat(
            resources(
                    "NCPUS|Constraints|NodeList|Priority|SubmitLine",
                    "4|a|b|n1|7|sbatch --wrap=ls | wc")
                .getFeaturesList())
        .containsExactly("a|b");
  }

  @Test
  void resourcesThatCannotBeReadAreLeftOutAndCounted() {
    Workload log =
        read(folder, "JobID|Submit|Elapsed|NCPUS|Constraints\n1|2024-03-04|01:00|4|[a*2&b*2]");

    assertThat(list(log).get(0).resources()).isEqualTo(JobResources.getDefaultInstance());
    assertThat(log.adjusted()).containsEntry("unreadable resources, account or QOS left out", 1L);
  }

  @Test
  void joinedExportsKeepEachRunOfARequeuedJobOnce() {
    String first = "JobID|Submit|Elapsed|NCPUS\n1|@08:00:00|01:00|4\n1|@09:00:00|02:00|4\n";
    String second = "JobID|NCPUS|Submit|Elapsed\n1|4|@08:00:00|01:00\n1|4|@09:00:00|02:00\n";
    Workload log = read(folder, (first + second).replace("@", DAY));

    assertThat(log).extracting(WorkloadJob::number).containsExactly("1", "1~2");
    assertThat(log.skipped()).isEqualTo(Map.of("same run as an earlier record", 2L));
  }

  @Test
  void aPartitionsBareNameStandsForItInEveryCluster() {
    String log =
        "Cluster|JobID|Partition|Submit|Elapsed|NCPUS\na|1|p|@|01:00|1\nb|1|p|@|01:00|2\nb|2|q|@|01:00|3\n"
            .replace("@", "2024-03-04");
    Map.of("p", List.of(1, 2), "b/p", List.of(2), "b/*", List.of(2, 3))
        .forEach(
            (name, sizes) ->
                assertThat(
                        read(folder, log, TraceOptions.builder().partitions(List.of(name)).build()))
                    .extracting(WorkloadJob::slots)
                    .isEqualTo(sizes));
  }

  @Test
  void aGroupArrivesAtOnceAndCountsOnlyThePartsThatAreReplayed() {
    String log =
        "JobID|Partition|Submit|Elapsed|NCPUS\n5+0|p|@08:00:00|01:00|1\n5+1|q|@08:00:01|01:00|1\n5+2|p|@08:00:01|01:00|1\n"
            .replace("@", DAY);
    Map.of("p", List.of(2, 2), "q", List.of(0))
        .forEach(
            (name, sizes) ->
                assertThat(
                        read(folder, log, TraceOptions.builder().partitions(List.of(name)).build()))
                    .allMatch(job -> job.submitMs() == 0)
                    .extracting(job -> job.batch().getGroupSize())
                    .isEqualTo(sizes));
  }

  @Test
  void aHeaderMayBeginWithASemicolon() {
    assertThat(read(folder, ";JobID;Submit;Elapsed;NCPUS\n0;7;2024-03-04;0 days 00:01:00;4\n"))
        .containsExactly(new WorkloadJob("7", 0, 4, 60_000, 60_000, "", -1));
  }

  @Test
  void aBlankStartLeavesOnlyTheWaitUnknown() {
    String log =
        "JobID|Submit|Eligible|Start|Elapsed|NCPUS\n1|@08:00:00|Unknown||01:00|1\n2|@08:00:00|@08:00:09||01:00|1\n";

    assertThat(read(folder, log.replace("@", DAY)))
        .extracting(WorkloadJob::submitMs, WorkloadJob::loggedWaitMs)
        .containsExactly(tuple(0L, -1L), tuple(9000L, -1L));
  }

  @Test
  void aTableMayCutOnlyWhatIsNotNeeded() {
    String table =
        """
        JobID       JobName     User              Submit    Elapsed NCPUS      State
        -------- ---------- -------- ------------------- ---------- ----- ----------
        123      two words+    alice 2024-03-04T08:00:00   01:00:00     4 CANCELLED+
        123.bat+      batch          2024-03-04T08:00:00   01:00:00     4  COMPLETED
        """;

    assertThat(read(folder, table + table))
        .containsExactly(new WorkloadJob("123", 0, 4, 3_600_000, 3_600_000, "alice", -1));
    assertThatThrownBy(() -> read(folder, table.replace("   alice", "alexand+")))
        .hasMessageContainingAll("log:3: User 'alexand+' was cut short", "User%60");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4/3/2024 13:05;13/3/2024 13:05",
        "3/4/2024 1:05 PM;3/13/2024 1:05:00 PM",
        "04.03.2024 13:05;13.03.2024 13:05",
        "4-Mar-2024 13:05;March 13, 2024 1:05 pm",
        "45355.545139;45364.545139",
        "1.7095575E+09;1710335100.0"
      })
  void readsDatesThatASpreadsheetRewrote(String dates) {
    String log =
        "JobID|Submit|Elapsed|NCPUS\n1E+00|%s|1:00:00|4E+00\n2.0|%s|1 day, 0:00:00|1.6E+01\n"
            .formatted((Object[]) dates.split(";"));

    assertThat(read(folder, log, TraceOptions.builder().origin("2024-03-04T13:00").build()))
        .extracting(
            WorkloadJob::number, WorkloadJob::submitMs, WorkloadJob::runMs, WorkloadJob::slots)
        .containsExactly(
            tuple("1", 300_000L, Times.HOUR, 4),
            tuple("2", 9 * Times.DAY + 300_000, Times.DAY, 16));
  }

  @Test
  void refusesWhatASpreadsheetLeftAmbiguous() {
    String log = "JobID|Submit|Elapsed|NCPUS\n1|1/2/2024|01:00|1\n2|2/2/2024|01:00|1\n";

    assertThatThrownBy(() -> read(folder, log, Logs.LENIENT))
        .hasMessageContainingAll("log:2: Submit '1/2/2024'", "date-order");
    assertThat(read(folder, log, TraceOptions.builder().dateOrder(DateOrder.DAY_FIRST).build()))
        .extracting(WorkloadJob::submitMs)
        .containsExactly(0L, Times.DAY);
    assertThatThrownBy(() -> read(folder, log.replace("1/2/", "13/2/").replace("2/2/", "2/13/")))
        .hasMessageContaining("in another order");
    assertThatThrownBy(() -> read(folder, log.replace("1/2/2024", "1.70954E+09")))
        .hasMessageContaining("is not a date");
    assertThatThrownBy(() -> read(folder, log.replace("\n1|", "\n1.23457E+07|")))
        .hasMessageContaining("has lost its last digits");
  }
}
