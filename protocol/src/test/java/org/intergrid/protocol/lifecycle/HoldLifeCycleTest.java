package org.intergrid.protocol.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.function.Predicate;
import org.intergrid.protocol.wire.HoldPhase;
import org.junit.jupiter.api.Test;

class HoldLifeCycleTest {
  private static void assertTrueOnlyFrom(HoldPhase first, Predicate<HoldPhase> question) {
    assertThat(HoldPhase.values())
        .filteredOn(question)
        .containsExactlyElementsOf(EnumSet.range(first, HoldPhase.CHECKING));
  }

  @Test
  void eachMilestoneHoldsFromItsPhaseOn() {
    assertTrueOnlyFrom(HoldPhase.FETCHING, HoldLifeCycle::isLease);
    assertTrueOnlyFrom(HoldPhase.AWAITING_SERVICES, HoldLifeCycle::hasBooted);
    assertTrueOnlyFrom(HoldPhase.DEPLOYING, HoldLifeCycle::mayRunServices);
    assertTrueOnlyFrom(HoldPhase.READY, HoldLifeCycle::isSetUp);
    assertTrueOnlyFrom(HoldPhase.WORKING, HoldLifeCycle::hasBegunWork);
  }
}
