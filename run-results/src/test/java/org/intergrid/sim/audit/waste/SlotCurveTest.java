package org.intergrid.sim.audit.waste;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.api.Test;

class SlotCurveTest {
  private static final int END = 60;

  /** The oracle is an array with a count for each millisecond, which is zero from END on. */
  @Test
  void agreesWithAPlainArray() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      long[] plain = new long[2 * END];
      long[] limit = new long[2 * END];
      SlotCurve curve = SlotCurve.of(spans(random, plain));
      spans(random, plain).forEach(span -> curve.add(span.startMs(), span.endMs(), span.slots()));
      if (random.nextBoolean()) {
        curve.limitTo(SlotCurve.of(spans(random, limit)));
        Arrays.setAll(plain, at -> Math.min(plain[at], limit[at]));
      }
      int from = random.nextInt(END);
      int length = 1 + random.nextInt(20);
      assertThat(curve.fewest(from, from + length, Long.MIN_VALUE))
          .isEqualTo(fewest(plain, from, length));
      long fitMs = Times.NEVER;
      long changeMs = Times.NEVER;
      for (int at = END; at >= from; at--) {
        fitMs = fewest(plain, at, length) >= 2 ? at : fitMs;
        changeMs = plain[at] != plain[from] ? at : changeMs;
      }
      assertThat(curve.firstFitMs(from, length, 2)).isEqualTo(fitMs);
      assertThat(curve.nextChangeMs(from)).isEqualTo(changeMs);
    }
  }

  private static long fewest(long[] plain, int from, int length) {
    return Arrays.stream(plain, from, from + length).min().orElseThrow();
  }

  private static List<SlotCurve.SlotSpan> spans(Random random, long[] plain) {
    List<SlotCurve.SlotSpan> spans = new ArrayList<>();
    for (int i = random.nextInt(8); i > 0; i--) {
      int start = random.nextInt(END);
      int end = start + random.nextInt(END - start + 1);
      int slots = random.nextInt(7) - 2;
      spans.add(new SlotCurve.SlotSpan(start, end, slots));
      for (int at = start; at < end; at++) {
        plain[at] += slots;
      }
    }
    return spans;
  }
}
