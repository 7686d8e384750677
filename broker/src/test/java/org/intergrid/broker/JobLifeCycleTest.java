package org.intergrid.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.EnumSet;
import java.util.Set;
import org.intergrid.broker.wire.JobBegan;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.JobRegistered;
import org.intergrid.broker.wire.JobState;
import org.junit.jupiter.api.Test;

class JobLifeCycleTest {
  private static final Set<JobState> STATES =
      EnumSet.complementOf(EnumSet.of(JobState.UNRECOGNIZED));

  @Test
  void aJobCanReachEveryStateAndEndsInOneOfFour() {
    assertThat(JobLifeCycle.TRANSITIONS.onwardFrom(JobState.WAITING)).isEqualTo(STATES);
    assertThat(STATES)
        .filteredOn(JobLifeCycle::hasEnded)
        .containsExactly(JobState.DONE, JobState.REFUSED, JobState.ABORTED, JobState.CANCELLED);
    assertThat(STATES)
        .filteredOn(JobLifeCycle::hasAttempt)
        .containsExactly(JobState.READY, JobState.SCHEDULED, JobState.RUNNING);
  }

  @Test
  void aBrokerRefusesAnEventThatWouldReviveAnEndedJob() {
    Broker broker = new Broker();
    broker.apply(JobRegistered.newBuilder().setOrder(JobOrder.newBuilder().setId("j")).build(), 0);
    broker.apply(JobClosed.newBuilder().setId("j").setState(JobState.CANCELLED).build(), 1);

    assertThatIllegalStateException()
        .isThrownBy(() -> broker.apply(JobBegan.newBuilder().setId("j").build(), 2))
        .withMessage("job j cannot go from CANCELLED to RUNNING");
  }
}
