package org.intergrid.gateway.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedQueueTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 40, 400})
  void holdsWhatATreeSetWould(int kinds) {
    List<String> items = IntStream.range(0, kinds).mapToObj(i -> "item " + i).toList();
    SortedQueue<String> queue = new SortedQueue<>(Comparator.naturalOrder());
    TreeSet<String> oracle = new TreeSet<>();
    Random random = new Random(kinds);
    for (int step = 0; step < 4000; step++) {
      String item = items.get(random.nextInt(kinds));
      // The queue grows and drains by turns.
      if (random.nextInt(4) < (step / 1000 % 2 == 0 ? 3 : 1)) {
        queue.enter(item);
        oracle.add(item);
      } else {
        queue.leave(item);
        oracle.remove(item);
      }
      assertThat(List.copyOf(queue)).isEqualTo(List.copyOf(oracle));
      assertThat(queue.firstAfter(item)).isEqualTo(oracle.headSet(item, true).size());
    }
  }
}
