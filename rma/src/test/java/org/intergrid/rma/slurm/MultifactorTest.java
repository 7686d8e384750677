package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlurmState;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultifactorTest {
  private record WaitingJob(
      String id,
      String user,
      int slots,
      long estimateMs,
      long submitMs,
      long reservedMs,
      JobResources resources,
      BatchFacts batch)
      implements LocalScheduler.Job {}

  /**
   * A job of 8 cores on 2 nodes with a GPU each, for 4 minutes. The site has 10 nodes of 8 cores
   * and 2 GPUs, and its partition has 4 of them. It is submitted at 1 min, and priority is as of 5
   * min.
   */
  @ParameterizedTest
  @CsvSource({
    "age: 1000 max_age_ms: 600000, 400",
    "age: 1000 max_age_ms: 60000, 1000",
    "job_size: 1001, 150",
    "job_size: 1001 favor_small: true, 850",
    "job_size: 1001 size_over_time: true, 50",
    "partition: 1000, 250",
    "qos: 1000, 500",
    "qos: 1000 unnormalised: QOS, 50000",
    "association: 1000, 750",
    "fair_share: 1000, 500",
    "resources {cores: 1000 gpus: 100 nodes: 10}, 280",
    "partition: 1000 qos: 1000 fair_share: 1000, 1250",
    "age: 0, 1"
  })
  void priorityIsTheWeightedSumOfTheFactors(String weights, long priority) {
    SiteConfig.Builder config =
        SlurmFixture.config(
            """
            priority {period_ms: 300000 %s}
            partitions {name: "p" nodes: [0, 1, 2, 3] job_factor: 10}
            partitions {name: "q" job_factor: 40}
            qos {name: "normal" priority: 50}
            qos {name: "high" priority: 100}
            accounts {name: "a" parent: "root" shares: 1 priority: 3}
            users {name: "ann" parent: "a" shares: 1 usage_slot_ms: 1}
            users {name: "bob" parent: "a" shares: 1 priority: 4}
            """
                .formatted(weights),
            nodes("n[1-10]", 8, "gpus: 2"));
    SlurmBook book =
        new SlurmBook(
            config.getSlurm(),
            NodeTable.of(config.getNodesList()),
            SlurmState.getDefaultInstance());
    JobResources resources = JobResources.newBuilder().setNodes(2).setGpusPerNode(1).build();
    book.enqueue(
        new WaitingJob(
            "j",
            "ann",
            8,
            4 * MINUTE,
            MINUTE,
            Times.NEVER,
            resources,
            BatchFacts.getDefaultInstance()),
        0);
    assertThat(book.queue.at(9 * MINUTE).get(0).priority).isEqualTo(priority);
  }
}
