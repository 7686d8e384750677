package org.intergrid.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;
import static org.intergrid.rma.SiteFixture.SITE;
import static org.intergrid.rma.SiteFixture.dedicatedSite;
import static org.intergrid.rma.SiteFixture.localSite;
import static org.intergrid.rma.SiteFixture.permission;
import static org.intergrid.rma.SiteFixture.policy;
import static org.intergrid.rma.SiteFixture.redemption;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.EndedWork.Ending;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.SiteConfig;
import org.junit.jupiter.api.Test;

/** What a site's policies see and hear. */
class ObservationTest {
  private final List<Work> started = new ArrayList<>();
  private final List<EndedWork> ended = new ArrayList<>();
  private final List<String> views = new ArrayList<>();
  private Consumer<PolicyContext> atAttach = context -> {};
  private Consumer<PolicyContext> atStart = context -> {};
  private double rank;

  private final class Watching implements QueueOrder {
    private PolicyContext context;

    @Override
    public String name() {
      return "watching";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public void attach(PolicyContext given) {
      context = given;
      atAttach.accept(given);
    }

    @Override
    public double rank(WaitingWork work) {
      return rank;
    }

    @Override
    public void onStart(Work work) {
      started.add(work);
      atStart.accept(context);
      views.add(
          "%s of %s, %d slots, runs %s, has waiting %s"
              .formatted(
                  context.name(),
                  context.grid(),
                  context.slots(),
                  context.running().stream().map(Work::id).toList(),
                  context.waiting().stream().map(WaitingWork::id).toList()));
    }

    @Override
    public void onEnd(EndedWork work) {
      ended.add(work);
    }
  }

  private SiteFixture watched(SiteConfig.Builder config) {
    return new SiteFixture(config.setQueueOrder(policy("watching")), new Watching());
  }

  @Test
  void localJobsShowTheirRealWaitsRunsAndLosses() {
    SiteFixture site = watched(localSite(2));
    site.submit("a", 2, 10 * MINUTE, HOUR);
    site.submit("b", 2, HOUR);
    site.submit("c", 2, HOUR);
    site.submit("too wide", 3, HOUR);
    site.advanceTo(15 * MINUTE);
    site.tell(FailSite.newBuilder().setDurationMs(HOUR));

    assertThat(started)
        .extracting(Work::id, Work::waitMs)
        .containsExactly(tuple("a", 0L), tuple("b", 10 * MINUTE));
    assertThat(ended)
        .extracting(EndedWork::ending, EndedWork::runMs)
        .containsExactly(tuple(Ending.COMPLETED, 10 * MINUTE), tuple(Ending.FAILED, 5 * MINUTE));
    assertThat(views).last().isEqualTo("north/s1 of north, 2 slots, runs [b], has waiting [c]");
  }

  @Test
  void guestsShowWhereTheyComeFromAndHowTheirLeasesEnd() {
    SiteFixture site = watched(dedicatedSite(4));
    site.register();
    site.lease(redemption(permission("p", 2).addAllPath(List.of("south", "west", "north"))));
    site.notice(permission("never redeemed", 1));
    site.advanceTo(2 * HOUR);

    assertThat(started)
        .extracting(Work::grid, Work::via, Work::local, Work::slots)
        .containsExactly(tuple("south", "west", false, 2));
    assertThat(views.get(0)).contains("runs [p]");
    assertThat(ended)
        .extracting(EndedWork::ending, EndedWork::runMs)
        .containsExactly(tuple(Ending.RELEASED, 0L), tuple(Ending.COMPLETED, 30 * MINUTE));
  }

  @Test
  void underPreemptionTheQueueOrderSeesNoGuest() {
    SiteFixture site = watched(dedicatedSite(4).setPreemption(true));
    site.register();
    site.lease(redemption(permission("p", 2)));
    site.advanceTo(5 * MINUTE);
    site.submit("own", 1, MINUTE);
    site.advanceTo(2 * HOUR);

    assertThat(site.events(LeaseStarted.class)).hasSize(1);
    assertThat(views).containsExactly("north/s1 of north, 4 slots, runs [own], has waiting []");
    assertThat(ended).hasSize(1);
  }

  @Test
  void memoryOutlastsARestartAndANewConfiguration() {
    atStart =
        context -> context.memory().putLong("starts", context.memory().getLong("starts", 0) + 1);
    SiteFixture site = watched(localSite(4));
    site.submit("a", 1, HOUR);
    site.kit.restart(SITE);
    site.submit("b", 1, HOUR);
    site.tell(localSite(8).setQueueOrder(policy("watching")));
    site.submit("c", 1, HOUR);

    assertThat(site.events(MemoryWritten.class))
        .extracting(MemoryWritten::getWhole)
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void memoryCannotBeWrittenInAttach() {
    atAttach = context -> context.memory().putLong("made", 1);

    assertThatThrownBy(() -> watched(localSite(1)))
        .hasMessageContaining("the policy 'watching' of north/s1 wrote to its memory in attach()");
  }

  @Test
  void usageMustFirstBeAskedForInAttach() {
    atStart = context -> context.usage(HOUR);
    SiteFixture site = watched(localSite(1));

    assertThatThrownBy(() -> site.submit("a", 1, HOUR))
        .hasMessageContaining("ask for each half-life in attach()");
  }

  @Test
  void aRankMustBeANumber() {
    rank = Double.NaN;
    SiteFixture site = watched(localSite(1));
    site.submit("a", 1, HOUR);
    site.submit("b", 1, HOUR);

    assertThatThrownBy(() -> site.submit("c", 1, HOUR))
        .hasMessageContaining("gave b a rank that is not a number");
  }
}
