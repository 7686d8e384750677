package org.intergrid.sim.relations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.sim.relations.RandomFederation.Addition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * More freedom does not make the mean wait much worse. {@code -Drelations.seeds=N} tries more
 * federations.
 */
@Tag("slow")
class RelationsTest {
  private static final int SEEDS = Integer.getInteger("relations.seeds", 6);

  /** Any change reorders a backfilled queue, so one federation may be worse off by chance. */
  private static final double MOST_FOR_ONE = 1.4;

  /** Chance evens out over several, and a fault of the protocol does not. */
  private static final double MOST_FOR_ALL = 1.1;

  /** Asking more lenders takes seconds, which must not count where waits are short. */
  private static final double MESSAGE_SECONDS = 30;

  private static final Map<Integer, Double> PLAIN_WAITS = new HashMap<>();

  @ParameterizedTest
  @EnumSource(Addition.class)
  void anAdditionDoesNoHarm(Addition addition) {
    Map<Integer, Double> ratios = new TreeMap<>();
    for (int seed = 1; seed <= SEEDS; seed++) {
      RandomFederation federation = new RandomFederation(seed);
      double plain = PLAIN_WAITS.computeIfAbsent(seed, unused -> federation.meanWait(Set.of()));
      ratios.put(seed, federation.meanWait(Set.of(addition)) / (plain + MESSAGE_SECONDS));
    }
    String what = "the mean wait with a further %s, as a multiple of that without, by seed: %s";
    double logMean = ratios.values().stream().mapToDouble(Math::log).average().orElseThrow();
    assertThat(Math.exp(logMean)).as(what, addition, ratios).isLessThan(MOST_FOR_ALL);
    assertThat(ratios.values()).as(what, addition, ratios).allMatch(ratio -> ratio < MOST_FOR_ONE);
  }
}
