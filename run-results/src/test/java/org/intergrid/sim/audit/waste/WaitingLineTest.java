package org.intergrid.sim.audit.waste;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.Demand;
import org.junit.jupiter.api.Test;

class WaitingLineTest {
  @Test
  void keepsTheOrderOfAListWhoeverLeaves() {
    Random random = new Random(1);
    WaitingLine line = new WaitingLine();
    List<Waiter> plain = new ArrayList<>();
    for (int step = 0; step < 500; step++) {
      if (random.nextInt(8) < plain.size()) {
        line.remove(plain.remove(random.nextInt(plain.size())));
      } else {
        Waiter waiter =
            new Waiter(step, 0, Demand.getDefaultInstance(), new WatchedGateway("a"), line);
        line.add(waiter);
        plain.add(waiter);
      }
      assertThat(Stream.iterate(line.oldest(), Objects::nonNull, waiter -> waiter.younger))
          .containsExactlyElementsOf(plain);
    }
  }
}
