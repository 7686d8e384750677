package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.SECOND;
import static org.intergrid.rma.slurm.SlurmFixture.job;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Accounts, QOS and groups, which no model gives to the jobs of torture. */
class RandomJobsTest {
  private static final String SETTINGS =
      """
      partitions {name: "all" tier: 1}
      partitions {name: "short" nodes: [2, 3] tier: 2 max_time_ms: 240000}
      priority {fair_share: 1000 age: 300 qos: 100 max_age_ms: 600000 half_life_ms: 300000 period_ms: 60000}
      accounts {name: "a0" parent: "root" shares: 2 total {nodes: 2}}
      qos {name: "q0" priority: 5 usage_factor: 0.3 per_user {jobs: 2 cores: 6}}
      """;

  private static List<JobEnded> ends(long seed, boolean restarts) {
    Random random = new Random(seed);
    SlurmFixture slurm = new SlurmFixture(SETTINGS, nodes("n[1-3]", 4), nodes("n4", 8, "gpus: 1"));
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      slurm.at(i * 25L);
      int parts = random.nextInt(5) == 0 ? 2 : 1;
      String who =
          "user: 'u%d' batch {account: 'a%d' qos: 'q%d' partitions: %s group: 'g%d' group_size: %d}"
              .formatted(
                  random.nextInt(4),
                  random.nextInt(3),
                  random.nextInt(2),
                  random.nextBoolean() ? "'all'" : "['all', 'short']",
                  i,
                  parts);
      for (int part = 0; part < parts; part++) {
        LocalJob.Builder job =
            job(i + "+" + part, 1 + random.nextInt(7), 10 + random.nextInt(300), who);
        job.getResourcesBuilder().setNodes(random.nextInt(3)).setExclusive(random.nextInt(8) == 0);
        slurm.site.tell(job.setEstimateMs(job.getRunMs() + random.nextInt(200) * SECOND));
        ids.add(job.getId());
      }
      if (restarts) {
        slurm.site.kit.restart(SiteFixture.SITE);
      }
    }
    return ids.stream().map(slurm.site::awaitEnd).toList();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void allEndAndGroupsStartTogetherWhateverRestarts(long seed) {
    List<JobEnded> ends = ends(seed, false);

    assertThat(ends).filteredOn(JobEnded::hasStartMs).hasSizeGreaterThan(20);
    for (int i = 1; i < ends.size(); i++) {
      if (ends.get(i).getId().endsWith("+1")
          && ends.get(i).hasStartMs()
          && ends.get(i - 1).hasStartMs()) {
        assertThat(ends.get(i).getStartMs()).isEqualTo(ends.get(i - 1).getStartMs());
      }
    }
    assertThat(ends(seed, true)).isEqualTo(ends);
  }
}
