package org.intergrid.sim.results.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitDistributionTest {
  private static WaitDistribution of(List<Long> waitsMs) {
    WaitDistribution waits = new WaitDistribution();
    waitsMs.forEach(waits::add);
    return waits;
  }

  /** A third are zero, and the rest are spread from a millisecond to over a year. */
  private static List<Long> drawn(int count, Random random) {
    List<Long> waitsMs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      waitsMs.add(i % 3 == 2 ? 0 : (long) Math.pow(2, 35 * random.nextDouble()));
    }
    return waitsMs;
  }

  private static double exact(List<Long> sorted, int percent) {
    double rank = (sorted.size() - 1) * percent / 100.0;
    long below = sorted.get((int) rank);
    return below + (sorted.get((int) Math.ceil(rank)) - below) * (rank % 1);
  }

  @Test
  void tenWaitsGiveWhatPandasGives() {
    WaitDistribution waits = of(List.of(900L, 0L, 100L, 800L, 200L, 700L, 300L, 600L, 400L, 500L));

    assertThat(waits.percentileMs(50)).isEqualTo(450);
    assertThat(waits.percentileMs(95)).isEqualTo(855);
    assertThat(waits.percentileMs(99)).isEqualTo(891);
  }

  @Test
  void noWaitsHaveNoPercentile() {
    assertThat(new WaitDistribution().percentileMs(50)).isNaN();
  }

  @Test
  void manyEqualWaitsKeepTheirValue() {
    assertThat(of(Collections.nCopies(5000, 3_600_001L)).percentileMs(95)).isEqualTo(3_600_001);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 0", "1535, 0", "1537, 0.004", "20000, 0.004"})
  void staysWithinItsBound(int count, double bound) {
    List<Long> waitsMs = drawn(count, new Random(count));
    WaitDistribution waits = of(waitsMs);
    Collections.sort(waitsMs);

    for (int percent = 0; percent <= 100; percent++) {
      double exact = exact(waitsMs, percent);
      assertThat(waits.percentileMs(percent)).isCloseTo(exact, within(exact * (bound + 1e-9)));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 1535, 1537, 9000})
  void neitherOrderNorMergingChangesIt(int count) {
    Random random = new Random(count);
    List<Long> waitsMs = drawn(count, random);
    WaitDistribution whole = of(waitsMs);
    for (int trial = 0; trial < 10; trial++) {
      Collections.shuffle(waitsMs, random);
      WaitDistribution merged = new WaitDistribution();
      for (int from = 0, to; from < count; from = to) {
        to = Math.min(count, from + 1 + random.nextInt(count / 2));
        merged.addAll(of(waitsMs.subList(from, to)));
      }

      for (int percent : new int[] {0, 50, 95, 99, 100}) {
        assertThat(merged.percentileMs(percent)).isEqualTo(whole.percentileMs(percent));
      }
    }
  }

  @Test
  void countsBillionsOfEqualWaits() {
    WaitDistribution waits = of(List.of(100L, 100L, 100L, 200L));
    for (int doubling = 0; doubling < 33; doubling++) {
      WaitDistribution twice = new WaitDistribution();
      twice.addAll(waits);
      twice.addAll(waits);
      waits = twice;
    }

    assertThat(waits.percentileMs(50)).isEqualTo(100);
    assertThat(waits.percentileMs(95)).isEqualTo(200);
  }
}
