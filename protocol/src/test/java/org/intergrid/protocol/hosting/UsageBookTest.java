package org.intergrid.protocol.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.MINUTE;

import org.intergrid.protocol.policy.RecentUsage;
import org.junit.jupiter.api.Test;

class UsageBookTest {
  private final UsageBook book = new UsageBook(HOUR);

  private RecentUsage at(long nowMs) {
    return book.view("a", () -> nowMs);
  }

  @Test
  void runningWorkCountsAsItGoesAndThenHalvesWithEachHalfLife() {
    book.change("a", "ann", 4, 0);
    double expected = 0;
    for (long second = 0; second < 3600; second++) {
      expected += 4 * 1000 * Math.pow(0.5, (second + 0.5) / 3600);
    }

    assertThat(at(HOUR).of("ann")).isCloseTo(expected, withinPercentage(1e-4));
    book.change("a", "ann", -4, HOUR);
    assertThat(at(3 * HOUR).of("ann")).isCloseTo(expected / 4, withinPercentage(1e-4));
  }

  @Test
  void aSpanThatIsToldLateCountsTheSameAndGridsAreApart() {
    book.change("a", "ann", 3, MINUTE);
    book.change("a", "ann", -3, HOUR);
    book.charge("b", "ann", 3, MINUTE, HOUR, 2 * HOUR);
    RecentUsage usage = at(5 * HOUR);

    assertThat(usage.of("b", "ann"))
        .isPositive()
        .isCloseTo(usage.of("ann"), withinPercentage(1e-9));
    assertThat(usage.total()).isCloseTo(2 * usage.ofGrid("a"), withinPercentage(1e-9));
    assertThat(UsageBook.of(book.snapshot()).snapshot()).isEqualTo(book.snapshot());
  }

  @Test
  void usersWhoHaveLongGoneAreForgotten() {
    book.change("a", "stays", 1, 0);
    for (int user = 0; user < 5000; user++) {
      book.charge("a", "u" + user, 1, user * HOUR, (user + 1) * HOUR, (user + 1) * HOUR);
    }

    assertThat(at(5000 * HOUR).users("a"))
        .hasSizeLessThanOrEqualTo(256)
        .contains("stays", "u4999", "u4980");
  }
}
