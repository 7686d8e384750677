package org.intergrid.sim.audit.waste;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PromisedSlotsTest {
  @Test
  void holdsWhatAListWouldWhicheverPromiseGoes() {
    Random random = new Random(1);
    PromisedSlots promised = new PromisedSlots();
    List<SlotPromise> plain = new ArrayList<>();
    for (int step = 0; step < 500; step++) {
      if (random.nextInt(20) < plain.size()) {
        promised.remove(plain.remove(random.nextInt(plain.size())));
      } else {
        SlotPromise promise = new SlotPromise(step, step + 10, 3);
        promised.add(promise);
        plain.add(promise);
      }
      assertThat(promised.taken())
          .containsExactlyInAnyOrderElementsOf(
              plain.stream()
                  .map(one -> new SlotCurve.SlotSpan(one.startMs, one.endMs, -3))
                  .toList());
    }
  }
}
