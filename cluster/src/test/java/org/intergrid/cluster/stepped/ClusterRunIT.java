package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class ClusterRunIT {
  // Its first rumour overflows a frame.
  private static final Gossip MODEL = new Gossip(2, 4, 1_500_000);

  @TempDir Path out;

  @Test
  void threeNodesGiveTheEventsOfOneProcessAndALaterVersionReadsThem() {
    EventSink full =
        (atMs, source, event) -> {
          throw new CouldNotFinish("no room for results");
        };
    assertThatThrownBy(() -> run("1", "7", false, full)).hasMessageContaining("no room");
    assertThatThrownBy(() -> run("2", "8", true, full))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("version (1, not 2) and its seed (7, not 8)");

    for (String version : List.of("1", "2")) {
      List<Gossip.Heard> heard = new ArrayList<>();
      RunOutcome outcome =
          run(
              version,
              "7",
              true,
              (at, source, event) -> heard.add(new Gossip.Heard(at, source, event)));
      assertThat(heard).isEqualTo(MODEL.reference());
      assertThat(outcome.nodes())
          .filteredOn(node -> node.components() > 0 && node.remoteMessages() > 0)
          .hasSizeGreaterThanOrEqualTo(3);
    }
  }

  @Test
  void aComponentThatThrowsEndsTheRunWithTheCause() {
    Gossip faulty = new Gossip(-1, 1, 0);
    RunPlan.Subject subject =
        new RunPlan.Subject(
            new Gossip.Source(), faulty.arguments(), faulty.addresses(), "1", Map.of());
    RunPlan plan = new RunPlan(subject, ClusterOptions.local(1), out, null, Duration.ZERO, false);
    assertThatThrownBy(() -> ClusterRun.run(plan, (atMs, source, event) -> {}, line -> {}))
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("a planted fault");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  private RunOutcome run(String version, String seed, boolean resume, EventSink sink) {
    RunPlan.Subject subject =
        new RunPlan.Subject(
            new Gossip.Source(),
            MODEL.arguments(),
            MODEL.addresses(),
            version,
            Map.of("seed", seed));
    return ClusterRun.run(
        new RunPlan(subject, ClusterOptions.local(3), out, null, Duration.ZERO, resume),
        sink,
        line -> {});
  }
}
