package org.intergrid.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  @Test
  void aFullOrStoppingNodeAnswers503() throws InterruptedException {
    Throttle throttle = new Throttle(1);
    IntStream.range(0, Throttle.MOST_AT_ONCE).forEach(call -> throttle.enter());
    assertThatThrownBy(throttle::enter)
        .isInstanceOfSatisfying(
            Problem.class,
            problem -> {
              assertThat(problem.status()).isEqualTo(503);
              assertThat(problem.reply().headers()).containsKey("Retry-After");
            });
    assertThat(throttle.drain(Duration.ZERO)).isFalse();
    IntStream.range(0, Throttle.MOST_AT_ONCE).forEach(call -> throttle.leave());
    assertThat(throttle.drain(Duration.ZERO)).isTrue();
    assertThatThrownBy(throttle::enter).hasMessageContaining("shutting down");
  }
}
