package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmAuditTest {
  private static final String SITE =
      """
      nodes {names: "n10,n2" cores: 4 gpus: 2}
      slurm {
        partitions {name: "all"}
        partitions {name: "small" nodes: 0 max_time_ms: 60000 qos: "part"}
        accounts {name: "root"}
        accounts {name: "science" parent: "root" %s}
        accounts {name: "physics" parent: "science"}
        users {name: "ann" parent: "physics"}
        qos {name: "normal" %s}
        qos {name: "part" per_user {jobs: 1}}
      }
      """;

  private final ViolationLog log = new ViolationLog();

  private SlurmAudit audit(String science, String normal) throws IOException {
    log.nowMs = 0;
    return new SlurmAudit(TextFormat.parse(SITE.formatted(science, normal), SiteConfig.class), log);
  }

  private static void queue(SlurmAudit audit, String id, String more) throws IOException {
    audit.accept(
        TextFormat.parse(
            "job {id: '%s' user: 'ann' %s}".formatted(id, more), LocalJobQueued.class));
  }

  private static void start(SlurmAudit audit, String id, String partition, int node) {
    NodeShare share =
        NodeShare.newBuilder().setNode(node).setCores(2).setGpus(1).setMemoryBytes(10).build();
    audit.accept(
        LocalJobStarted.newBuilder().setId(id).setPartition(partition).addShares(share).build());
  }

  private String found() {
    return log.kept.stream().map(Violation::detail).collect(Collectors.joining("; "));
  }

  @ParameterizedTest
  @CsvSource({
    "'', total {jobs: 1}, 1 on jobs of QOS normal",
    "'', per_user {cores: 3}, 3 on cores of QOS normal for user ann",
    "'', per_account {nodes: 1}, 1 on nodes of QOS normal for account physics",
    "total {gpus: 1}, '', 1 on gpus of account science",
    "total {memory_bytes: 19}, total {jobs: 2}, 19 on memory_bytes of account science",
    "max_jobs: 1, '', 1 on jobs of user ann of physics",
    "max_jobs: 1, per_user {jobs: 2}, ''",
    "total {gpus: 1}, total {gpus: 2}, ''"
  })
  void aSecondJobIsHeldToTheLimitThatPrevails(String science, String normal, String broken)
      throws IOException {
    SlurmAudit audit = audit(science, normal);
    for (String id : List.of("ended", "a", "b")) {
      queue(audit, id, "");
      start(audit, id, "all", id.equals("b") ? 1 : 0);
      audit.accept(JobEnded.newBuilder().setId("ended").build());
    }
    assertThat(found()).isEqualTo(broken.isEmpty() ? "" : "b started over the limit of " + broken);
  }

  @ParameterizedTest
  @CsvSource({
    "all, 0, 1000, to which it was not submitted",
    "small, 1, 1000, 'on node number 2, which is not in partition small'",
    "small, 0, 120000, 60000 on time_ms of partition small"
  })
  void aJobKeepsToItsPartition(String partition, int node, long estimateMs, String problem)
      throws IOException {
    SlurmAudit audit = audit("", "");
    queue(audit, "j", "batch {partitions: 'small'} estimate_ms: " + estimateMs);
    start(audit, "j", partition, node);
    assertThat(found()).endsWith(problem);
  }

  @Test
  void aGroupStartsWhole() throws IOException {
    SlurmAudit audit = audit("", "");
    queue(audit, "a", "batch {group: 'g' group_size: 2}");
    queue(audit, "b", "batch {group: 'g' group_size: 2}");
    log.nowMs = 5;
    start(audit, "a", "all", 0);
    audit.endInstant();
    assertThat(found()).isEqualTo("b was left waiting when its group started");
  }
}
