package org.intergrid.sim.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FiguresTest {
  private static void roundsAsItsPrintedDigitsDo(double value, int decimals) {
    BigDecimal plain = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
    assertThat(Figures.fixed(value, decimals)).isEqualTo(plain.toPlainString());
  }

  @Test
  void aPrintedHalfGoesUpAlthoughItsDoubleIsLess() {
    assertThat(Figures.plain(1.005, 2)).isEqualTo("1.01");
    assertThat(Figures.plain(-1.005, 2)).isEqualTo("-1.01");
    assertThat(Figures.plain(-0.0004, 3)).isEqualTo("0");
    assertThat(Figures.plain(1199.9999, 2)).isEqualTo("1200");
  }

  @Test
  void numbersOfAnySizeAndThoseBesideAHalfRoundAsTheirPrintedDigitsDo() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      int decimals = random.nextInt(13);
      roundsAsItsPrintedDigitsDo(
          random.nextGaussian() * Math.pow(10, random.nextInt(32) - 12), decimals);
      double half =
          ((random.nextLong() >> (12 + random.nextInt(52))) + 0.5) / Math.pow(10, decimals);
      roundsAsItsPrintedDigitsDo(half + (random.nextInt(17) - 8) * Math.ulp(half), decimals);
    }
  }
}
