package org.intergrid.rma.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.window;

import java.util.List;
import java.util.Random;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.SiteFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All that a site plans or gives up follows its queue order. */
class QueueOrderTest {
  private static SiteConfig.Builder ordered(int slots, String order, String... parameters) {
    return localSite(slots).setQueueOrder(policy(order, parameters));
  }

  private static List<String> starts(SiteFixture site) {
    site.advanceTo(100 * HOUR);
    return site.events(LocalJobStarted.class).stream().map(LocalJobStarted::getId).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void everySchedulerStartsTheShortestFirstAndEqualsInSubmitOrder(String scheduler) {
    SiteFixture site =
        new SiteFixture(ordered(2, "shortest-first").setScheduler(policy(scheduler)));
    site.submit("running", 2, HOUR);
    site.submit("long", 2, 3 * HOUR);
    site.submit("short", 2, HOUR);
    site.submit("as short", 2, HOUR);
    site.submit("middling", 2, 2 * HOUR);

    assertThat(starts(site)).containsExactly("running", "short", "as short", "middling", "long");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "easy", "conservative"})
  void usersGetTurnsInProportionToTheirShares(String scheduler) {
    SiteFixture site =
        new SiteFixture(
            ordered(1, "fair-share", "shares", "ann=3|eve=0").setScheduler(policy(scheduler)));
    for (String user : List.of("eve", "ann", "bob")) {
      for (int i = 0; i < 15; i++) {
        site.submit(user + i, user, 1, HOUR);
      }
    }
    List<String> starts = starts(site);

    assertThat(starts.subList(1, 17)).filteredOn(id -> id.startsWith("ann")).hasSize(12);
    assertThat(starts.subList(31, 45)).allMatch(id -> id.startsWith("eve"));
  }

  @ParameterizedTest
  @CsvSource({"7d,bob", "10m,ann"})
  void oldUsageFades(String halfLife, String first) {
    SiteFixture site = new SiteFixture(ordered(1, "fair-share", "half-life", halfLife));
    site.submit("much, long ago", "ann", 1, 5 * HOUR);
    site.advanceTo(10 * HOUR);
    site.submit("little, lately", "bob", 1, 10 * MINUTE);
    site.submit("ann", "ann", 1, HOUR);
    site.submit("bob", "bob", 1, HOUR);

    assertThat(starts(site).get(2)).isEqualTo(first);
  }

  @Test
  void aUsersPastRunTimesOutweighEstimates() {
    SiteFixture site = new SiteFixture(ordered(1, "shortest-predicted"));
    LocalJob.Builder brief =
        LocalJob.newBuilder().setUser("ann").setSlots(1).setRunMs(MINUTE).setEstimateMs(9 * HOUR);
    site.tell(brief.setId("lesson"));
    site.submit("honest", "bob", 1, HOUR);
    site.tell(brief.setId("brief"));

    assertThat(starts(site)).containsExactly("lesson", "brief", "honest");
  }

  @Test
  void estimatesAndConfirmationsPlanInQueueOrder() {
    SiteFixture site =
        SiteFixture.registered(ordered(4, "shortest-first").setProvisioning(policy("estimates")));
    site.submit("running", 4, HOUR);
    site.submit("long and wide", 4, 5 * HOUR);
    site.submit("short and narrow", 2, 2 * HOUR);

    assertThat(site.confirm(window("after", 2, 6 * HOUR + MINUTE, 7 * HOUR))).isFalse();
    assertThat(SlotProfile.of(site.register().getSlots()).at(2 * HOUR)).isEqualTo(2);
    assertThat(site.confirm(window("beside", 2, HOUR + MINUTE, 3 * HOUR))).isTrue();
  }

  @Test
  void aFailingSiteGivesUpTheLastInOrderAndQueuesItInItsPlace() {
    SiteFixture site = new SiteFixture(ordered(2, "shortest-first"));
    site.submit("long", 1, 5 * HOUR);
    site.submit("short", 1, HOUR);
    site.submit("longest", 1, 9 * HOUR);
    site.advanceTo(MINUTE);
    site.tell(FailSite.newBuilder().setSlots(1).setDurationMs(50 * HOUR));

    assertThat(starts(site)).containsExactly("long", "short", "long", "longest");
  }

  @Test
  void jobsThatOverflowTogetherAreOfferedInQueueOrder() {
    SiteFixture site = new SiteFixture(ordered(1, "shortest-first").setOverflowAfterMs(MINUTE));
    site.submit("running", 1, HOUR);
    site.submit("a", 1, 3 * HOUR);
    site.submit("b", 1, HOUR);
    site.advanceTo(2 * MINUTE);

    assertThat(site.events(OverflowChanged.class))
        .extracting(OverflowChanged::getId)
        .containsExactly("b", "a");
  }

  @ParameterizedTest
  @CsvSource({
    "first-come,shortest-first,short",
    "shortest-first,first-come,long",
    "shortest-first,fair-share,long"
  })
  void aNewOrderAppliesToThoseThatWait(String before, String after, String first) {
    SiteFixture site = new SiteFixture(ordered(1, before));
    site.submit("running", 1, HOUR);
    site.submit("long", 1, 3 * HOUR);
    site.submit("short", 1, HOUR);
    site.tell(ordered(1, after));

    assertThat(starts(site).get(1)).isEqualTo(first);
  }

  @Test
  void conservativeBackfillsFromBehindTheJobsThatItPlans() {
    SiteFixture site =
        new SiteFixture(ordered(3, "shortest-first").setScheduler(policy("conservative")));
    site.submit("running", 2, HOUR);
    for (int i = 0; i < 70; i++) {
      site.submit("wide" + i, 3, MINUTE);
    }
    site.submit("in the way", 1, 2 * HOUR);
    site.submit("fits", 1, 30 * MINUTE);

    assertThat(starts(site).subList(0, 3)).containsExactly("running", "fits", "wide0");
  }

  /**
   * Ranks like a bundled order, but makes no promise, so the site must rank every job each time.
   */
  private record Plain(QueueOrder inner) implements QueueOrder {
    @Override
    public String name() {
      return "plain";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public void attach(PolicyContext context) {
      inner.attach(context);
    }

    @Override
    public double rank(WaitingWork work) {
      return inner.rank(work);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shortest-first", "fair-share"})
  void aNarrowBasisChangesNoEvent(String order) {
    Plain plain = new Plain(Policies.builtIn().create(QueueOrder.class, policy(order), order));
    for (int seed = 1; seed <= 10; seed++) {
      List<QueueReordered> expected =
          reorderings(new SiteFixture(ordered(4, "plain"), plain), seed);

      assertThat(reorderings(new SiteFixture(ordered(4, order)), seed))
          .isNotEmpty()
          .isEqualTo(expected);
    }
  }

  private static List<QueueReordered> reorderings(SiteFixture site, long seed) {
    Random random = new Random(seed);
    for (int job = 0; job < 60; job++) {
      site.submit(
          "j" + job,
          "u" + random.nextInt(7),
          1 + random.nextInt(4),
          random.nextInt(5) * 10 * MINUTE);
      if (random.nextInt(20) == 0) {
        site.tell(FailSite.newBuilder().setSlots(3).setDurationMs(10 * MINUTE));
      }
      site.advanceTo(site.kit.nowMs() + (random.nextInt(4) == 0 ? 20 * MINUTE : 0));
    }
    site.advanceTo(100 * HOUR);
    return site.events(QueueReordered.class);
  }

  @Test
  void firstComeRecordsAndKeepsNothingMore() {
    SiteFixture site = new SiteFixture(localSite(1));
    site.submit("running", 1, HOUR);
    site.submit("long", 1, 3 * HOUR);
    site.submit("short", 1, HOUR);

    assertThat(site.events(QueueReordered.class)).isEmpty();
    assertThat(site.state().hasPolicies()).isFalse();
    assertThat(site.state().getQueueList()).isEmpty();
  }
}
