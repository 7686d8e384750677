package org.intergrid.sim.audit.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StringTableTest {
  /** "Aa" and "BB" have one hash, so each key has a twin. The empty key's hash is zero. */
  private static String key(int number) {
    return number == 0 ? "" : (number % 2 == 0 ? "Aa#" : "BB#") + number / 2;
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 40, 600})
  void agreesWithAHashMapAsItFillsAndEmpties(int keys) {
    Random random = new Random(keys);
    StringTable<Integer> table = new StringTable<>();
    Map<String, Integer> plain = new HashMap<>();
    for (double removals : new double[] {0.1, 0.5, 1, 0.3, 0.99}) {
      for (int step = 0; step < 8 * keys; step++) {
        String key = key(random.nextInt(keys));
        if (random.nextDouble() < removals) {
          assertThat(table.remove(key)).isEqualTo(plain.remove(key));
        } else if (step % 3 == 0) {
          assertThat(table.put(key, step)).isEqualTo(plain.put(key, step));
        } else if (step % 3 == 1) {
          assertThat(table.putIfAbsent(key, step)).isEqualTo(plain.putIfAbsent(key, step));
        } else {
          assertThat(table.computeIfAbsent(key, String::length))
              .isEqualTo(plain.computeIfAbsent(key, String::length));
        }
        String other = key(random.nextInt(keys));
        assertThat(table.get(other)).isEqualTo(plain.get(other));
      }
      assertThat(table.toMap()).isEqualTo(plain);
      assertThat(table.size()).isEqualTo(plain.size());
      assertThat(table.keys()).containsExactlyInAnyOrderElementsOf(plain.keySet());
      assertThat(table.values()).containsExactlyInAnyOrderElementsOf(plain.values());
    }
  }
}
