package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void meansStayExactAsBucketsWiden() {
    Random random = new Random(2);
    int origin = 700;
    int[] counts = new int[10_001];
    Timeline timeline = new Timeline(1, origin);
    for (int reach = 10; reach <= counts.length; reach += 10) {
      int start = random.nextInt(reach);
      int amount = random.nextInt(9);
      timeline.add(0, origin + start, origin + reach, amount);
      for (int at = start; at < reach; at++) {
        counts[at] += amount;
      }
    }
    double[] means = timeline.means(0, origin + counts.length);
    int width = (int) timeline.bucketMs();
    assertThat(means.length).isBetween(128, 256);
    for (int i = 0; i < means.length; i++) {
      int end = Math.min(counts.length, (i + 1) * width);
      double mean = Arrays.stream(counts, i * width, end).average().orElseThrow();
      assertThat(means[i]).isCloseTo(mean, within(1e-6));
    }
  }
}
