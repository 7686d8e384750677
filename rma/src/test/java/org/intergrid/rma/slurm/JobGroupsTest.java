package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.stream.Stream;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobGroupsTest {
  @Test
  void aGroupStartsTogetherOnNodesOfItsOwnAndKeepsThemMeanwhile() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n[1-2]", 4)).submit("running", 4, 1010).at(1);
    String group = "batch {group: 'g' group_size: 2}";
    slurm.submit("a", 1, 100, group).submit("b", 2, 100, group);
    assertThat(Stream.of("a", "b").map(slurm::start)).containsExactly(1020L, 1020L);
    assertThat(Stream.of("a", "b").map(slurm::place)).containsExactly("n1:1", "n2:2");
  }

  @Test
  void aGroupWaitsAMinuteForAMissingJobAndIsRejectedIfItCannotFit() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n1", 4)).at(1);
    slurm.submit("alone", 1, 10, "batch {group: 'g' group_size: 2}");
    slurm
        .submit("a", 3, 10, "batch {group: 'h' group_size: 2}")
        .submit("b", 3, 10, "batch {group: 'h' group_size: 2}");
    assertThat(slurm.start("alone")).isEqualTo(90);
    assertThat(slurm.refusal("a")).startsWith("with the rest of its group");
    assertThat(slurm.refusal("b")).startsWith("with the rest of its group");
  }

  /** Ann's running job leaves room under her limit for her group's first part, and no more. */
  @ParameterizedTest
  @CsvSource({
    "true, 3, jobs: 2, ''",
    "false, 3, jobs: 2, ''",
    "true, 2, jobs: 2, ''",
    "false, 2, jobs: 2, ''",
    "false, 3, cores: 5, ''",
    "true, 3, cores: 8, resources {exclusive: true}",
    "false, 3, cores: 8, resources {exclusive: true}"
  })
  void aGroupAtALimitBlocksNobody(boolean backfill, int nodes, String limit, String more) {
    SiteConfig.Builder config =
        SlurmFixture.config(
            "qos {name: 'normal' per_user {" + limit + "}}", nodes("n[1-" + nodes + "]", 4));
    if (!backfill) {
      config.getSlurmBuilder().clearBackfill();
    }
    SlurmFixture slurm = new SlurmFixture(config).submit("running", 4, 1020, "user: 'ann'").at(1);
    String part = "user: 'ann' batch {group: 'g' group_size: 2} " + more;
    slurm.submit("a", 1, 100, part).submit("b", 2, 100, part).submit("other", 4, 10, "user: 'bob'");
    slurm.submit("long", 4, 2000, "user: 'cy'");

    assertThat(slurm.start("other")).isOne();
    assertThat(slurm.start("long")).isLessThan(30);
    assertThat(slurm.start("a")).isGreaterThanOrEqualTo(1020).isEqualTo(slurm.start("b"));
  }

  @Test
  void aGroupAtALimitReservesNothing() {
    SlurmFixture slurm =
        new SlurmFixture("qos {name: 'normal' per_user {jobs: 2}}", nodes("n[1-3]", 4));
    String part = "user: 'ann' batch {group: 'g' group_size: 2}";
    slurm.submit("running", 4, 1020, "user: 'ann'").at(1);
    slurm.submit("a", 4, 100, part).submit("b", 4, 100, part);
    // This one stops the main scheduler, so only backfill can start the next.
    slurm.submit("wide", 12, 100, "user: 'bob'").submit("short", 4, 10, "user: 'cy'");

    assertThat(slurm.start("short")).isEqualTo(30);
  }

  @Test
  void groupsWithOneNameThatCameAtDifferentTimesStayApart() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n[1-2]", 4)).submit("running", 8, 1010).at(1);
    String group = "batch {group: 'g' group_size: 2}";
    slurm.submit("a", 4, 100, group).submit("b", 4, 100, group).at(2);
    slurm.submit("c", 4, 100, group).submit("d", 4, 100, group);
    assertThat(Stream.of("a", "b", "c", "d").map(slurm::start))
        .containsExactly(1020L, 1020L, 1140L, 1140L);
  }
}
