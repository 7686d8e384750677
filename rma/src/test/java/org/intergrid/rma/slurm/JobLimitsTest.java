package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobLimitsTest {
  private static final String PEOPLE =
      """
      accounts {name: "science" parent: "root" shares: 1 %s}
      accounts {name: "physics" parent: "science" shares: 1}
      users {name: "ann" parent: "physics" shares: 1}
      users {name: "bob" parent: "physics" shares: 1}
      users {name: "cy" parent: "root" shares: 1}
      """;

  private static SlurmFixture site(String science, String more) {
    return new SlurmFixture(
        PEOPLE.formatted(science) + more, nodes("n[1-4]", 4, "memory_bytes: 100 gpus: 2"));
  }

  /** The starts of two jobs of Ann's, and then of Bob's and Cy's. Each has a node for 100 s. */
  private static String starts(SlurmFixture slurm) {
    List<String> ids = List.of("ann", "ann2", "bob", "cy");
    for (String id : ids) {
      slurm.submit(
          id,
          4,
          100,
          "user: '%s' resources {memory_per_node_bytes: 60 gpus_per_node: 1}"
              .formatted(id.replace("2", "")));
    }
    return ids.stream().map(id -> String.valueOf(slurm.start(id))).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "per_user {jobs: 1}, 0 100 0 0",
    "per_user {cores: 7}, 0 100 0 0",
    "per_user {cores: 8}, 0 0 0 0",
    "per_user {memory_bytes: 119}, 0 100 0 0",
    "per_user {gpus: 1}, 0 100 0 0",
    "per_user {nodes: 1}, 0 100 0 0",
    "per_account {jobs: 2}, 0 0 100 0",
    "total {jobs: 3}, 0 0 0 100"
  })
  void aJobAtALimitOfItsQosIsPassedOverAndBlocksNobody(String limit, String expected) {
    assertThat(starts(site("", "qos {name: 'normal' " + limit + "}"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"total {cores: 4}, 0 100 200 0", "max_jobs: 1, 0 100 0 0"})
  void anAccountsLimitsReachAllBelowIt(String limit, String expected) {
    assertThat(starts(site(limit, ""))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"per_user {jobs: 2}, 0 0 0 0", "per_user {cores: 8}, 0 100 0 0"})
  void aQosOverridesOnlyTheSameLimitOfAnAssociation(String limit, String expected) {
    assertThat(starts(site("max_jobs: 1", "qos {name: 'normal' " + limit + "}")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"priority: 0, 0 100 0 0", "flags: OVER_PARTITION_QOS, 0 0 0 0"})
  void thePartitionsQosPrevailsUnlessTheJobsSaysOtherwise(String flag, String expected) {
    String settings =
        "partitions {name: 'p' qos: 'part'} qos {name: 'part' per_user {jobs: 1}} qos {name: 'normal' per_user {jobs: 2} %s}";
    assertThat(starts(site("", settings.formatted(flag)))).isEqualTo(expected);
  }

  @Test
  void theDefaultQosIsInherited() {
    assertThat(starts(site("default_qos: 'low'", "qos {name: 'low' total {jobs: 1}}")))
        .isEqualTo("0 100 200 0");
  }

  @Test
  void jobsThatShareANodeCountItOnce() {
    SlurmFixture slurm = site("", "qos {name: 'normal' per_user {nodes: 1}}");
    slurm.submit("a", 2, 100).submit("b", 2, 100).submit("c", 2, 100);
    assertThat(Stream.of("a", "b", "c").map(slurm::start)).containsExactly(0L, 0L, 100L);
  }

  @Test
  void aJobThatCouldNeverKeepALimitIsRejected() {
    SlurmFixture slurm = site("total {cores: 3} per_job {time_ms: 60000 gpus: 1}", "");
    slurm
        .submit("long", 1, 120, "user: 'ann'")
        .submit("gpus", 1, 10, "user: 'ann' resources {gpus_per_node: 2}");
    slurm
        .submit("whole", 1, 10, "user: 'ann' resources {exclusive: true}")
        .submit("wide", 4, 10, "user: 'ann'");
    assertThat(slurm.refusal("long")).contains("per-job time");
    assertThat(slurm.refusal("gpus")).contains("per-job limit");
    assertThat(slurm.refusal("whole")).isNotEmpty();
    assertThat(slurm.refusal("wide")).isEqualTo("by itself it is over a limit of account science");
  }

  @Test
  void newSettingsApplyToTheJobsThatWaitAndCountThoseThatRun() {
    SlurmFixture slurm =
        new SlurmFixture("", nodes("n1", 4)).submit("a", 2, 200).submit("b", 2, 100);
    slurm.submit("next", 1, 10).submit("wide", 4, 10).at(10);
    slurm.site.tell(
        SlurmFixture.config("qos {name: 'normal' total {jobs: 1 cores: 3}}", nodes("n1", 4)));
    assertThat(slurm.refusal("wide")).contains("QOS normal");
    assertThat(slurm.start("next")).isEqualTo(200);
  }
}
