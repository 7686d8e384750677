package org.intergrid.sim.audit;

import static org.intergrid.protocol.Address.manager;
import static org.intergrid.protocol.Address.site;

import java.util.function.Consumer;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfigured;
import org.junit.jupiter.api.Test;

/** Work that completes has had all its slots for all its time. */
class FullRunRuleTest extends SoundLoan {
  @Test
  void itCompletesEarly() {
    changeSpec(spec -> spec.setDurationMs(100_001));
    expect(Invariant.FULL_RUN, "after 100 s of its 100.001 s");
  }

  @Test
  void itsRealRunTimeIsWhatCounts() {
    changeSpec(spec -> spec.setDurationMs(500_000).setRunMs(100_000));
    expectClean();
  }

  @Test
  void itStartsWithTooFewSlots() {
    changeSpec(spec -> spec.setSlots(5));
    expect(Invariant.FULL_RUN, "4 slots of the 5");
  }

  @Test
  void itsBootCountsAsRunTime() {
    run.change(JobEnded.class, end -> end.toBuilder().setStartMs(90_000).build());
    expect(Invariant.FULL_RUN, "with 0 of its 4 slots at 90 s");
  }

  @Test
  void itWorksBeforeItHasBooted() {
    run.change(
        SiteConfigured.class,
        e -> e.toBuilder().setConfig(e.getConfig().toBuilder().setBootMs(11_000)).build());
    expect(Invariant.FULL_RUN, "before it had booted");
  }

  @Test
  void aPartEndsEarly() {
    addPart("b/s", "a>b", 150);
    expect(Invariant.FULL_RUN, "with 4 of its 6 slots at 150 s");
  }

  @Test
  void aPartMayEndAfterAShrink() {
    addPart("b/s", "a>b", 150);
    run.at(149, manager("a"), DveResized.newBuilder().setId("r").setSlots(4));
    expectClean();
  }

  @Test
  void aLaterShrinkExcusesNothing() {
    addPart("b/s", "a>b", 150);
    run.at(160, manager("a"), DveResized.newBuilder().setId("r").setSlots(4));
    expect(Invariant.FULL_RUN, "with 4 of its 6");
  }

  @Test
  void aSingleSiteRequestSpansTwo() {
    run.site("b/t", 2);
    addPart("b/t", "a>b", 200);
    expect(Invariant.FULL_RUN, "against its placement");
    changeSpec(spec -> spec.setPlacement(Placement.SINGLE_GRID));
    expectClean();
  }

  @Test
  void aSingleGridRequestSpansTwo() {
    run.site("a/s", 2);
    addPart("a/s", "a", 200);
    changeSpec(spec -> spec.setPlacement(Placement.SINGLE_GRID));
    expect(Invariant.FULL_RUN, "against its placement");
    changeSpec(spec -> spec.setPlacement(Placement.ANYWHERE));
    expectClean();
  }

  @Test
  void theSlotsOfALostAttemptDoNotCount() {
    addPart("b/s", "a>b", 200);
    Permission.Builder part = Permission.newBuilder().setId("r2");
    run.at(90, manager("a"), PermissionsReceived.newBuilder().setId("r").addPermissions(part));
    run.at(91, manager("a"), AttemptLost.newBuilder().setId("r"));
    expect(Invariant.FULL_RUN, "with 4 of its 6 slots at 100 s");
  }

  private void addPart(String site, String path, long end) {
    run.part("r2", "r", path, site, 2, 100, end);
    changeSpec(spec -> spec.setSlots(6));
    run.change(JobEnded.class, ended -> ended.toBuilder().setSlots(6).build());
  }

  private void changeSpec(Consumer<RequestSpec.Builder> change) {
    run.change(
        DveSubmitted.class,
        event -> {
          DveSubmitted.Builder changed = event.toBuilder();
          change.accept(changed.getDveBuilder().getSpecBuilder());
          return changed.build();
        });
  }
}
