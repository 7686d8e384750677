package org.intergrid.gateway.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;

class WindowShapeTest {
  @Property(tries = 300, seed = "1")
  void searchesAgreeWithTryingEveryInstant(@ForAll long seed) {
    Random random = new Random(seed);
    SlotProfile free = new SlotProfile(0);
    for (int i = 0; i < 8; i++) {
      int start = random.nextInt(60);
      free.add(start, start + 1 + random.nextInt(40), random.nextInt(5) - 1);
    }
    boolean open = random.nextInt(4) == 0;
    WindowShape shape =
        new WindowShape(
            open ? Times.NEVER : 1 + random.nextInt(20),
            open || random.nextBoolean() ? 20 + random.nextInt(60) : Times.NEVER);
    int from = random.nextInt(15);
    int last = from + random.nextInt(100);
    SlotProfile startable = shape.startable(free, from, last, 7);
    long earliest = Times.NEVER;
    for (long start = 150; start >= from; start--) {
      int least = start < shape.capMs() ? Math.max(0, free.min(start, shape.endMs(start))) : 0;
      assertThat(startable.at(start + 7)).as("at %d", start).isEqualTo(start <= last ? least : 0);
      earliest = least >= 2 ? start : earliest;
    }
    assertThat(shape.earliestIn(free, from, Times.NEVER, 2)).isEqualTo(earliest);
  }
}
