package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.UsageTracked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** While a job of ann's runs, she queues a long job, and bob then queues a short one. */
class QueueAuditTest {
  private static final Address SITE = Address.site("a/s");
  private final Transcript run = new Transcript();

  private Transcript queued(String order, String shares) {
    SiteConfig.Builder config =
        SiteConfig.newBuilder()
            .setSlots(2)
            .setScheduler(PolicySpec.newBuilder().setName("fcfs"))
            .setQueueOrder(PolicySpec.newBuilder().setName(order).putParameters("shares", shares));
    return run.at(0, SITE, SiteConfigured.newBuilder().setConfig(config))
        .at(0, SITE, UsageTracked.newBuilder().setHalfLifeMs(HOUR))
        .at(0, SITE, CapacityChanged.newBuilder().setUsable(2))
        .at(0, SITE, job("running", "ann", HOUR))
        .at(0, SITE, LocalJobStarted.newBuilder().setId("running"))
        .at(1, SITE, job("long", "ann", HOUR))
        .at(2, SITE, job("short", "bob", MINUTE));
  }

  private static LocalJobQueued.Builder job(String id, String user, long runMs) {
    return LocalJobQueued.newBuilder()
        .setJob(LocalJob.newBuilder().setId(id).setUser(user).setSlots(1).setRunMs(runMs));
  }

  private static QueueReordered.Builder places(int first, int second) {
    return QueueReordered.newBuilder().addFrom(first).addLength(1).addFrom(second).addLength(1);
  }

  private List<String> violationsAfterStarting(String id) {
    Auditor auditor = new Auditor();
    run.at(100, SITE, LocalJobStarted.newBuilder().setId(id)).play(auditor);
    assertThat(auditor.violations()).allMatch(one -> one.invariant() == Invariant.QUEUE_ORDER);
    return auditor.violations().stream().map(Violation::detail).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shortest-first", "fair-share", "a plug-in's"})
  void aQueueInOrderIsClean(String order) {
    queued(order, "").at(2, SITE, places(1, 0));

    assertThat(violationsAfterStarting("short")).isEmpty();
  }

  @Test
  void aLongerJobAtTheHeadIsFound() {
    queued("shortest-first", "");

    assertThat(violationsAfterStarting("long"))
        .containsExactly("a/s has long ahead of the shorter short");
  }

  @Test
  void aHeavierUserAtTheHeadIsFound() {
    queued("fair-share", "ann=2");

    assertThat(violationsAfterStarting("long"))
        .containsExactly("a/s has long ahead of a job of 'bob', who has used less");
  }

  @Test
  void aUserWithNoShareMayStandBehindAHeavierOne() {
    queued("fair-share", "bob=0");

    assertThat(violationsAfterStarting("long")).isEmpty();
  }

  @Test
  void fcfsMustStartTheHead() {
    queued("a plug-in's", "").at(2, SITE, places(1, 0));

    assertThat(violationsAfterStarting("long")).containsExactly("a/s started long before short");
  }

  @Test
  void aReorderingMustKeepEveryJob() {
    queued("a plug-in's", "").at(2, SITE, places(1, 1));

    assertThat(violationsAfterStarting("long"))
        .containsExactly("a/s lost or repeated a job in reordering its queue");
  }
}
