package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ManagerSnapshot;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PolicySpec;
import org.junit.jupiter.api.Test;

class ScalingPoliciesTest extends OneManager {
  /** Writes down what it sees and hears. */
  private static final class Noting implements ScalingPolicy {
    private PolicyContext context;

    @Override
    public String name() {
      return "noting";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public void attach(PolicyContext given) {
      context = given;
      context.usage(1000 * HOUR);
    }

    @Override
    public long periodMs() {
      return 10 * MINUTE;
    }

    @Override
    public int slots(int presentSlots, int runningTasks, int waitingTasks) {
      long slotMinutes = Math.round(context.usage(1000 * HOUR).of("ada") / MINUTE);
      note(
          "%s has %d slots in %d DVE, and has used %d"
              .formatted(context.name(), context.slots(), context.running().size(), slotMinutes));
      return presentSlots;
    }

    @Override
    public void onStart(Work work) {
      note("%s began at %s after %d s".formatted(work.id(), work.site(), work.waitMs() / 1000));
    }

    @Override
    public void onEnd(EndedWork ended) {
      note(ended.ending() + ", and " + context.waiting().size() + " waits");
    }

    private void note(String line) {
      context.memory().putText("line " + context.memory().keys("line").size(), line);
    }
  }

  ScalingPoliciesTest() {
    super(new Policies(ScalingPoliciesTest.class.getClassLoader(), List.of(new Noting())));
  }

  @Test
  void aScalingPolicySeesHearsAndRemembersAcrossARestart() {
    Permission permission =
        run(
            request(2)
                .setRetries(1)
                .addTaskMs(HOUR)
                .addTaskMs(HOUR)
                .setScaling(PolicySpec.newBuilder().setName("noting")));
    kit.restart(MANAGER);
    kit.advance(Duration.ofMinutes(11));
    report(permission, Cause.PREEMPTED, 11 * MINUTE);
    settle();

    assertThat(kit.state(MANAGER, ManagerSnapshot.class).getPolicies().getMemoryList())
        .extracting(MemoryWritten::getText)
        .containsExactly(
            "web began at a/x after 1 s",
            "a has 2 slots in 1 DVE, and has used 0",
            "a has 2 slots in 1 DVE, and has used 20",
            "PREEMPTED, and 1 waits");
  }
}
