package org.intergrid.protocol.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Set;
import org.junit.jupiter.api.Test;

class TransitionsTest {
  private enum Door {
    NEW,
    SHUT,
    OPEN,
    BROKEN
  }

  private final Transitions<Door> table =
      Transitions.of("door", Door.class)
          .allow(Door.NEW, Set.of(Door.SHUT))
          .allow(Door.SHUT, Set.of(Door.OPEN))
          .allow(Door.OPEN, Set.of(Door.SHUT, Door.BROKEN));

  @Test
  void aListedTransitionGivesTheNewPhase() {
    assertThat(table.move("front", Door.SHUT, Door.OPEN)).isEqualTo(Door.OPEN);
  }

  @Test
  void anyOtherIsRefusedWithItsSubjectAndPhases() {
    assertThatIllegalStateException()
        .isThrownBy(() -> table.move("front", Door.SHUT, Door.BROKEN))
        .withMessage("door front cannot go from SHUT to BROKEN");
    assertThat(table.allows(Door.SHUT, Door.SHUT)).isFalse();
    assertThat(table.allows(Door.BROKEN, Door.NEW)).isFalse();
  }

  @Test
  void aPhaseWithoutARowIsFinal() {
    assertThat(Door.values()).filteredOn(table::isFinal).containsExactly(Door.BROKEN);
  }

  @Test
  void theOnwardPhasesFollowLoopsAndLeaveOutWhatIsPast() {
    assertThat(table.onwardFrom(Door.OPEN)).containsExactly(Door.SHUT, Door.OPEN, Door.BROKEN);
    assertThat(table.onwardFrom(Door.NEW)).containsExactly(Door.values());
  }
}
