package org.intergrid.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.intergrid.cluster.history.wire.HistoryStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The limit is the patience of a call, which the whole pause of so many entities would pass. */
@Timeout(15)
class RoundPaceTest {
  private static final int ENTITIES = 20_000;

  private final RoundPace pace = new RoundPace();

  @Test
  void aWaitingCallerCutsALargeDeploymentsPauseShort() throws InterruptedException {
    pace.onMessage(HistoryStatus.getDefaultInstance());
    assertThat(pace.pause(ENTITIES, Duration.ZERO)).isTrue();
  }

  @Test
  void closingEndsThePauseAndTheRounds() throws InterruptedException {
    pace.close();
    assertThat(pace.pause(ENTITIES, Duration.ZERO)).isFalse();
  }
}
