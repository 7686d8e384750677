package org.intergrid.protocol.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.intergrid.protocol.lifecycle.DveLifeCycle.PHASES;
import static org.intergrid.protocol.lifecycle.DveLifeCycle.TRANSITIONS;
import static org.intergrid.protocol.wire.DvePhase.ACQUIRING;
import static org.intergrid.protocol.wire.DvePhase.ENDED;
import static org.intergrid.protocol.wire.DvePhase.ENDING;
import static org.intergrid.protocol.wire.DvePhase.RUNNING;
import static org.intergrid.protocol.wire.DvePhase.STARTING;

import java.util.stream.IntStream;
import org.intergrid.protocol.wire.DvePhase;
import org.junit.jupiter.api.Test;

class DveLifeCycleTest {
  @Test
  void anEndingDveCanOnlyEndAndAnEndedOneStaysSo() {
    assertThat(PHASES).filteredOn(to -> TRANSITIONS.allows(ENDING, to)).containsExactly(ENDED);
    assertThat(PHASES).noneMatch(to -> TRANSITIONS.allows(ENDED, to));
  }

  @Test
  void aDveIsActiveUntilItsOutcomeIsSettled() {
    assertThat(PHASES)
        .filteredOn(DveLifeCycle::isActive)
        .containsExactly(ACQUIRING, STARTING, RUNNING);
  }

  @Test
  void anIllegalMoveNamesTheDveAndBothPhases() {
    assertThat(TRANSITIONS.move("web", STARTING, RUNNING)).isEqualTo(RUNNING);
    assertThatIllegalStateException()
        .isThrownBy(() -> TRANSITIONS.move("web", ACQUIRING, RUNNING))
        .withMessage("DVE web cannot go from ACQUIRING to RUNNING");
  }

  @Test
  void everyPhaseOnTheWireIsListedAtItsNumber() {
    int count = DvePhase.getDescriptor().getValues().size();
    assertThat(PHASES).isEqualTo(IntStream.range(0, count).mapToObj(DvePhase::forNumber).toList());
  }
}
