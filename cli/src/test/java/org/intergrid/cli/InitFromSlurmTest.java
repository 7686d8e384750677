package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    assertThat(init.err()).endsWith("will be rejected: gone" + System.lineSeparator());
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
}
