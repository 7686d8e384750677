package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** From a Slurm administrator's files to a run. */
class InitFromSlurmTest {
  private static final List<String> RECORDED = List.of("nodes", "fairshare", "limits");

  @TempDir Path folder;

  private static Path recorded(String cluster, String file) {
    return Checkout.ROOT.resolve("examples/slurm").resolve(cluster).resolve(file);
  }

  private static Invocation init(List<String> clusters) {
    List<Object> words = new ArrayList<>(List.of("init"));
    for (String cluster : clusters) {
      words.addAll(List.of("--from-trace", recorded(cluster, "sacct.txt")));
      words.addAll(List.of("--qos", recorded(cluster, "qos.txt")));
      words.addAll(List.of("--slurm-conf", recorded(cluster, "slurm.conf")));
      words.addAll(List.of("--associations", recorded(cluster, "associations.txt")));
    }
    return Invocation.of(words.toArray());
  }

  private JsonNode run(Invocation init, Object... more) throws IOException {
    Path scenario = Files.writeString(folder.resolve("s.yaml"), init.succeeded().out());
    List<Object> words = new ArrayList<>(List.of("run", scenario, "--out", folder.resolve("out")));
    words.addAll(List.of(more));
    Invocation.of(words.toArray()).succeeded();
    return new JsonMapper().readTree(folder.resolve("out/summary.json"));
  }

  @Test
  @Tag("slow")
  void eachClusterHasItsOwnFilesAndOnlySharingLends() throws IOException {
    Invocation init = init(RECORDED);
    JsonNode logged = run(init, "--alternative", "as-logged");
    JsonNode alone = run(init, "--alternative", "alone");
    JsonNode sharing = run(init, "--alternative", "sharing");

    assertThat(logged.get("fidelity").get("limits/main"))
        .isEqualTo(run(init(List.of("limits"))).get("fidelity").get("limits/main"));
    assertThat(alone.get("fidelity")).isEqualTo(logged.get("fidelity"));
    assertThat(alone.at("/ledger/paid").asDouble()).isZero();
    assertThat(sharing.at("/ledger/paid").asDouble()).isPositive();
    assertThat(sharing.at("/jobs/completed").asInt()).isEqualTo(1050);
  }

  @Test
  void aLogOfSeveralClustersGivesEachItsOwnJobs() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.txt"),
            """
            JobID|Cluster|Partition|Submit|Elapsed|NCPUS
            1|nodes|batch|2024-01-01T00:00:00|01:00|2
            2|nodes|gone|2024-01-01T00:00:00|01:00|2
            1|other|batch|2024-01-01T00:00:00|01:00|2
            """);
    Invocation init =
        Invocation.of("init", "--from-trace", log, "--slurm-conf", recorded("nodes", "slurm.conf"));
    JsonNode jobs = run(init).get("jobs");

    assertThat(init.err()).contains("will be rejected: gone" + System.lineSeparator());
    assertThat(jobs.get("submitted").asInt()).isEqualTo(2);
    assertThat(jobs.get("completed").asInt()).isEqualTo(1);
  }

  @Test
  void aSlurmFileThatBelongsToNoLogIsRefused() {
    Path log = recorded("nodes", "sacct.txt");
    Path conf = recorded("nodes", "slurm.conf");

    assertThat(Invocation.of("init", "--slurm-conf", conf).err()).contains("must come after");
    assertThat(Invocation.of("init", "--slurm-conf", conf, "--from-trace", log, log).err())
        .contains("must come after");
    assertThat(
            Invocation.of("init", "--from-trace", log, "--slurm-conf", conf, "--slurm-conf", conf)
                .err())
        .contains("given twice");
    assertThat(Invocation.of("init", "--from-trace", log, "--qos", conf).err())
        .contains("need --slurm-conf");
  }

  @ParameterizedTest
  @CsvSource({
    "epcc-cirrus, JobSubmitPlugins=lua",
    "nstda-tara-test, PreemptType=preempt/qos",
    "ub-hpc-production, Licenses=MATLAB",
    "ucmerced, max-time: 3d",
    "uco-buddy, 'cores: 32}'"
  })
  void aRealCentresConfigurationRuns(String centre, String written) throws IOException {
    Path conf = PublicData.file("slurm-conf/" + centre + ".conf");
    Path log =
        Files.writeString(
            folder.resolve("log.txt"),
            "JobID|Submit|Elapsed|NCPUS\n1|2024-01-01T00:00:00|01:00|2\n");
    Invocation init = Invocation.of("init", "--from-trace", log, "--slurm-conf", conf);

    assertThat(run(init).at("/jobs/completed").asInt()).isEqualTo(1);
    assertThat(init.out()).contains(written).doesNotContain("not a key that is known", "munge");
  }

  @Test
  void aRealConfigurationWithoutItsIncludeIsRefused() {
    Path conf = PublicData.file("slurm-conf/slac-include.conf");
    Invocation init =
        Invocation.of("init", "--from-trace", recorded("nodes", "sacct.txt"), "--slurm-conf", conf);

    assertThat(init.status()).isEqualTo(2);
    assertThat(init.err()).containsPattern("conf:\\d+: Include slac.conf: there is no such file");
    assertThat(init.out()).isEmpty();
  }

  private Invocation init(String conf, String jobs) throws IOException {
    return Invocation.of(
        "init",
        "--from-trace",
        Files.writeString(
            folder.resolve("log.txt"),
            "JobID|Partition|Submit|Elapsed|Timelimit|NCPUS|ReqMem\n" + jobs),
        "--slurm-conf",
        Files.writeString(
            folder.resolve("slurm.conf"), "ClusterName=c\nSelectType=select/cons_tres\n" + conf));
  }

  @ParameterizedTest
  @ValueSource(strings = {"INACTIVE", "DOWN", "DRAIN"})
  void theNodesOfAClosedPartitionAreNotLent(String state) throws IOException {
    String conf =
        "NodeName=n[1-2] CPUs=4 RealMemory=8000\nPartitionName=a Nodes=n1\nPartitionName=b Nodes=n[1-2] State="
            + state;
    String job = "1|%s|2024-01-01T00:00:00|01:00|01:00|4|1Gn\n";

    assertThat(init(conf, job.formatted("a")).out())
        .contains("names: n1,")
        .doesNotContain("name: b");
    Invocation logged = init(conf, job.formatted("b"));
    assertThat(logged.out()).contains("guests: false");
    assertThat(run(logged).at("/jobs/completed").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "'', AllowAccounts=chem, b, true",
    "'', AllowGroups=staff, b, true",
    "'', RootOnly=YES, a, true",
    "'', ReqResv=YES, a, true",
    "'', AllowQOS=sysadm, a, true",
    "'', AllowQOS=long, b, false",
    "'', AllowGroups=ALL, b, false",
    "'', AllowGroups=hpc Default=YES, b, false",
    "AllowGroups=hpc, AllowGroups=hpc, b, false"
  })
  void aPartitionThatOnlySomeMayUseTakesNoGuests(
      String first, String second, String logged, boolean closed) throws IOException {
    Invocation init =
        init(
            "NodeName=n[1-2] CPUs=4 RealMemory=8000\nPartitionName=a Nodes=n1 %s\nPartitionName=b Nodes=n2 %s"
                .formatted(first, second),
            "1|" + logged + "|2024-01-01T00:00:00|01:00|01:00|4|1Gn\n");

    assertThat(init.out().contains("nodes: n2, guests: false")).isEqualTo(closed);
    assertThat(init.out()).doesNotContain("nodes: n1, guests: false");
    assertThat(init.err().contains("take no guests")).isEqualTo(closed);
  }

  @ParameterizedTest
  @CsvSource({
    "SelectTypeParameters=CR_Core_Memory, 0",
    "SelectTypeParameters=CR_Core, 1",
    "FastSchedule=0, 1"
  })
  void aNodeWithoutRealMemoryHasOneMebibyteWhereThatCounts(String setting, int completed)
      throws IOException {
    Invocation init =
        init(
            setting + "\nNodeName=n1 CPUs=4\nPartitionName=a Nodes=n1",
            "1|a|2024-01-01T00:00:00|01:00|01:00|4|1Gn\n");

    assertThat(run(init).at("/jobs/completed").asInt()).isEqualTo(completed);
    assertThat(init.err().contains("without RealMemory")).isEqualTo(!setting.endsWith("CR_Core"));
  }

  @Test
  void loggedJobsThatTheSettingsWouldRejectAreCounted() throws IOException {
    Invocation init =
        init(
            "NodeName=n1 CPUs=4 RealMemory=8000\nPartitionName=a Nodes=n1 MaxTime=60",
            """
      1|a|2024-01-01T00:00:00|01:00:20|01:00:00|4|1Gn
      2|a|2024-01-01T00:00:00|01:00|02:00:00|4|1Gn
      3|a|2024-01-01T00:00:00|01:00|01:00|8|1Gn
      4|a|2024-01-01T00:00:00|01:00|01:00|1|9Gn
      """);

    assertThat(init.err())
        .contains(
            "c/main: 1 of the 4 logged jobs will be rejected, such as 2: its estimate is over the max-time")
        .contains("2 of the 4 logged jobs will be rejected, such as 3: no set of nodes");
    assertThat(run(init).at("/jobs/completed").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "init --from-trace F",
        "trace F",
        "trace F --columns JobID,Submit,Elapsed,NCPUS",
        "trace F --mapping submit=a,run=b,slots=c",
        "check F",
        "run F",
        "init --from-trace L --slurm-conf C --qos F",
        "init --from-trace L --slurm-conf C --associations F"
      })
  void aConfigurationInTheWrongPlaceShowsNoPassword(String command) throws IOException {
    for (String text :
        List.of(
            "StoragePass=hunter2|hunter2,hunter2\nClusterName=c\n",
            "# AccountingStoragePass=hunter2\nJobCompPass = hunter2: [hunter2\n",
            "JobCompLoc=https://u:hunter2@h/x")) {
      Map<String, Object> files =
          Map.of(
              "F",
              Files.writeString(folder.resolve("secret.conf"), text),
              "L",
              recorded("nodes", "sacct.txt"),
              "C",
              recorded("nodes", "slurm.conf"));
      Invocation refused =
          Invocation.of(
              Stream.of(command.split(" ")).map(word -> files.getOrDefault(word, word)).toArray());

      assertThat(refused.out() + refused.err()).contains("secret.conf").doesNotContain("hunter2");
    }
  }
}
