package org.intergrid.sim.torture;

import java.util.List;
import java.util.Random;
import org.intergrid.protocol.Draws;

/** A seed's choices. {@link Random} gives the same ones on every JVM. */
final class SeededChoices {
  private final Random random;

  SeededChoices(long seed, String purpose) {
    random = new Random(Draws.mix(seed, purpose));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** From the least to the most, both included. */
  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T among(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** One of the words, which have spaces between them. */
  String word(String words) {
    return among(List.of(words.split(" ")));
  }
}
