package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import java.util.Random;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.api.Test;

class CheckpointPlanTest {
  private static final CheckpointPlan HOURLY = new CheckpointPlan(HOUR, 2 * MINUTE);

  @Test
  void noCheckpointFollowsTheLastStretch() {
    assertThat(HOURLY.lengthMs(0)).isZero();
    assertThat(HOURLY.lengthMs(HOUR)).isEqualTo(HOUR);
    assertThat(HOURLY.lengthMs(HOUR + 1)).isEqualTo(62 * MINUTE + 1);
    assertThat(HOURLY.lengthMs(10 * HOUR)).isEqualTo(618 * MINUTE);
    assertThat(HOURLY.takenAfter(10 * HOUR, 100 * HOUR, 1)).isEqualTo(9);
  }

  @Test
  void aCheckpointCountsOnceItIsWhole() {
    assertThat(HOURLY.takenAfter(10 * HOUR, 62 * MINUTE - 1, 1)).isZero();
    assertThat(HOURLY.takenAfter(10 * HOUR, 62 * MINUTE, 1)).isEqualTo(1);
    assertThat(HOURLY.takenAfter(10 * HOUR, 62 * MINUTE, 2)).isEqualTo(2);
    assertThat(HOURLY.takenAfter(10 * HOUR, -5, 1)).isZero();
  }

  @Test
  void theCountAgreesWithTheTimeAtAnySpeed() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      CheckpointPlan plan = new CheckpointPlan(1000 + random.nextInt(100_000), random.nextInt(50));
      double speed = (1 + random.nextInt(1000)) / 100.0;
      int count = 1 + random.nextInt(1000);
      long timeMs = plan.timeForMs(count, speed);
      assertThat(plan.takenAfter(Times.NEVER, timeMs, speed)).isEqualTo(count);
      assertThat(plan.takenAfter(Times.NEVER, timeMs - 1, speed)).isEqualTo(count - 1);
    }
  }

  @Test
  void aHugeOverheadDoesNotWrap() {
    assertThat(new CheckpointPlan(1, Times.LONGEST).lengthMs(1000 * HOUR)).isEqualTo(Times.LONGEST);
    assertThat(HOURLY.lengthMs(Times.NEVER)).isEqualTo(Times.NEVER);
  }
}
