package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.api.Test;

class StepPlannerTest {
  private final StepPlanner planner =
      new StepPlanner(
          Placement.newBuilder().addAllSteppers(List.of("a", "b", "c")).setLookaheadMs(10).build());

  @Test
  void onlyTheNodeThatHoldsTheOthersBackIsGrantedAndAsFarAsTheyStayQuiet() {
    report(0, 1, 100);
    report(1, 2, 500);
    report(2, 3, 900);
    assertThat(grantsBefore(Times.NEVER)).containsExactly(Map.entry(0, 510L));
  }

  @Test
  void everyNodeSettlesWhatLiesBeforeACheckpoint() {
    report(0, 1, 100);
    report(1, 2, 500);
    report(2, 50, 900);
    assertThat(grantsBefore(50)).containsExactly(Map.entry(0, 50L), Map.entry(1, 50L));
  }

  private void report(int node, long nextMs, long quietUntilMs) {
    planner.take(
        StepReport.newBuilder()
            .setNode(node)
            .setNextMs(nextMs)
            .setQuietUntilMs(quietUntilMs)
            .build());
  }

  private Map<Integer, Long> grantsBefore(long limitMs) {
    Map<Integer, Long> untilMs = new TreeMap<>();
    planner.grant(limitMs, (node, grant) -> untilMs.put(node, grant.getUntilMs()));
    return untilMs;
  }
}
