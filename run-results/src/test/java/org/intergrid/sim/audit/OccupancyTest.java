package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class OccupancyTest {
  private static final int SPAN = 40;

  @Test
  void agreesWithACountForEachInstant() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      Occupancy occupancy = new Occupancy();
      int[] used = new int[2 * SPAN];
      for (int now = 0; now < SPAN; now += random.nextInt(5)) {
        occupancy.advance(now);
        int start = random.nextInt(SPAN);
        int end = start + random.nextInt(SPAN);
        int slots = random.nextInt(7) - 2;
        occupancy.add(start, end, slots);
        for (int at = start; at < end; at++) {
          used[at] += slots;
        }
        int from = random.nextInt(SPAN);
        int to = from + random.nextInt(SPAN);
        int limit = random.nextInt(20);
        int expected = 0;
        for (int at = Math.max(from, now); at < to && expected == 0; at++) {
          expected = used[at] > limit ? used[at] : 0;
        }
        assertThat(occupancy.firstAbove(limit, from, to)).isEqualTo(expected);
      }
    }
  }
}
