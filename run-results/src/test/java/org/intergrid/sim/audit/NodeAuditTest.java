package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SiteConfigured;
import org.junit.jupiter.api.Test;

/** The site has n2, with a GPU, and n10. Each has 4 cores and 100 bytes. */
class NodeAuditTest {
  private static final JobResources.Builder ANY = JobResources.newBuilder();

  private static NodeShare on(int node, int cores, int memory, int gpus) {
    return NodeShare.newBuilder()
        .setNode(node)
        .setCores(cores)
        .setMemoryBytes(memory)
        .setGpus(gpus)
        .build();
  }

  /** Audits jobs of 2 slots that run at once, one on each share. */
  private static List<String> audit(JobResources.Builder asked, NodeShare... shares) {
    NodeKind.Builder kind = NodeKind.newBuilder().setCores(4).setMemoryBytes(100);
    Transcript run = new Transcript().site("a/s", 8);
    for (int i = 0; i < shares.length; i++) {
      run.local("a/s#" + i, 2, 0, 0, 10);
    }
    run.change(
            SiteConfigured.class,
            event ->
                event.toBuilder()
                    .setConfig(
                        event.getConfig().toBuilder()
                            .setName("a/s")
                            .addNodes(kind.clone().setNames("n10"))
                            .addNodes(kind.clone().setNames("n[2]").setGpus(1).addFeatures("ib")))
                    .build())
        .change(
            LocalJobQueued.class,
            event ->
                event.toBuilder().setJob(event.getJob().toBuilder().setResources(asked)).build())
        .change(
            LocalJobStarted.class,
            event ->
                event.toBuilder()
                    .addShares(shares[Integer.parseInt(event.getId().substring(4))])
                    .build());
    return run.audit().stream().map(Violation::detail).toList();
  }

  @Test
  void fullNodesAreClean() {
    assertThat(audit(ANY, on(0, 2, 50, 1), on(0, 2, 50, 0), on(1, 4, 100, 0))).isEmpty();
  }

  @Test
  void anOverfullNodeIsFoundThoughTheSiteHasRoom() {
    assertThat(audit(ANY, on(1, 2, 0, 0), on(1, 2, 0, 0), on(1, 2, 0, 0)))
        .containsExactly("a/s uses 6 cores of 4 on n10");
    assertThat(audit(ANY, on(0, 2, 60, 0), on(0, 2, 60, 0)))
        .containsExactly("a/s uses 120 bytes of 100 on n2");
    assertThat(audit(ANY, on(0, 2, 0, 1), on(0, 2, 0, 1)))
        .containsExactly("a/s uses 2 GPUs of 1 on n2");
  }

  @Test
  void aJobMustGetWhatItAskedFor() {
    for (JobResources.Builder asked :
        List.of(
            ANY.clone().addFeatures("ib"),
            ANY.clone().setGpusPerNode(1),
            ANY.clone().setMemoryPerNodeBytes(11),
            ANY.clone().setExclusive(true))) {
      assertThat(audit(asked, on(1, 2, 10, 0)))
          .containsExactly("a/s#0 at a/s lacks what it asked for on n10");
    }
    assertThat(audit(ANY.clone().setNodes(2), on(1, 2, 0, 0)))
        .singleElement()
        .asString()
        .contains("is on 1 nodes");
    assertThat(audit(ANY.clone().setMemoryPerCoreBytes(10), on(1, 2, 10, 0)))
        .singleElement()
        .asString()
        .contains("can use 1 cores");
  }
}
