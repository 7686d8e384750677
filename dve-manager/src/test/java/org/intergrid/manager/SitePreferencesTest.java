package org.intergrid.manager;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SitePreference;
import org.intergrid.protocol.wire.SiteSetup;
import org.intergrid.protocol.wire.SlotNeeds;
import org.junit.jupiter.api.Test;

/** A request that may run at several sites, prefers some, and runs differently at each. */
class SitePreferencesTest extends OneManager {
  private static RequestSpec.Builder choosy() {
    return request(1)
        .setMaxWaitMs(HOUR)
        .setNeeds(SlotNeeds.newBuilder().addSites("a/x").addSites("b/x").addSites("c/x"))
        .addPreferences(SitePreference.newBuilder().addSites("a/x").setWithinMs(MINUTE))
        .addPreferences(SitePreference.newBuilder().addSites("b/x").setWithinMs(MINUTE));
  }

  @Test
  void eachPreferenceIsAskedForOnceAndThenEverySiteWithinTheFirstMaxWait() {
    Demand first = submit(choosy());
    assertThat(first.getNeeds().getSitesList()).containsExactly("a/x");
    assertThat(first.getNotAfterMs()).isEqualTo(first.getNotBeforeMs() + MINUTE);

    refuse(first, "busy");
    Demand second = gateway.expect(Demand.class);
    assertThat(second.getNeeds().getSitesList()).containsExactly("b/x");

    refuse(second, "busy");
    Demand last = gateway.expect(Demand.class);
    assertThat(last.getNeeds()).isEqualTo(choosy().getNeeds());
    assertThat(last.getNotAfterMs()).isEqualTo(first.getNotBeforeMs() + HOUR);

    refuse(last, "too wide");
    assertThat(expectEnd(Outcome.REJECTED).getRetries()).isZero();
  }

  @Test
  void anUnansweredPreferenceIsCancelledBeforeTheNextIsAskedFor() {
    Demand first = submit(choosy());
    assertThat(gateway.expect(CancelDemand.class, ofMinutes(5)).getDemandId())
        .isEqualTo(first.getId());
    assertThat(gateway.expect(Demand.class).getNeeds().getSitesList()).containsExactly("b/x");
  }

  @Test
  void aLostPermissionIsSoughtAgainAtEverySite() {
    report(grantAndRedeem(submit(choosy())), Cause.TOO_LATE_TO_RUN, 0);
    assertThat(gateway.expect(Demand.class).getNeeds()).isEqualTo(choosy().getNeeds());
  }

  @Test
  void aServiceGetsTheSetupOfItsOwnSiteOnly() {
    Service plain = Service.newBuilder().addCommand("work").build();
    Permission permission =
        grantAndRedeem(
            submit(
                choosy()
                    .addServices(plain)
                    .addSiteSetups(SiteSetup.newBuilder().addSites("b/x").putEnvironment("B", "1"))
                    .addSiteSetups(
                        SiteSetup.newBuilder()
                            .addSites("a/x")
                            .putEnvironment("A", "1")
                            .addLauncher("nice"))));
    site.reply(MachinesStarted.newBuilder().setId(permission.getId()).setJobId(DVE).build());

    assertThat(site.expect(DeployServices.class).getServicesList())
        .containsExactly(
            Service.newBuilder()
                .addCommand("nice")
                .addCommand("work")
                .putEnvironment("A", "1")
                .build());
  }
}
