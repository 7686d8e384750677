package org.intergrid.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgendaTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 16, 33})
  void theFirstIsTheLowestRankAmongTheEarliest(int components) {
    Agenda agenda = new Agenda(components);
    long[] dueMs = new long[components];
    Arrays.fill(dueMs, Times.NEVER);
    Random random = new Random(components);
    for (int step = 0; step < 2000; step++) {
      int moved = random.nextBoolean() ? agenda.firstRank() : random.nextInt(components);
      dueMs[moved] = random.nextInt(4) == 0 ? Times.NEVER : random.nextInt(-2, 4);
      agenda.move(moved, dueMs[moved]);
      int first = 0;
      for (int rank = 1; rank < components; rank++) {
        first = dueMs[rank] < dueMs[first] ? rank : first;
      }
      assertThat(agenda.firstRank()).isEqualTo(first);
      assertThat(agenda.firstMs()).isEqualTo(dueMs[first]);
    }
  }
}
