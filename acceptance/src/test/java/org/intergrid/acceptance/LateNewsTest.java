package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loss counts from when it happened, however late its DVE Manager hears of it. */
class LateNewsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"90m|retries: 3|1", "90m|checkpoint: {every: 1h}|1", "200m|retries: 3|0"})
  void aPartThatFailedBeforeAResizeShedItCostsTheAttempt(String failsAt, String terms, int lost) {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 4}]}, {name: b, sites: [{name: s, slots: 4}]}]
        peering: [{between: [a, b]}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: 8, duration: 10h, placement: anywhere, %s}}
          - {at: 80m, cut: {between: [a, b], for: 3h}}
          - {at: 3h, resize: {request: x, slots: 4}}
          - {at: %s, fail: {site: b/s, for: 1m}}
        """
                    .formatted(terms, failsAt))
            .run();
    assertThat(recorded.outcome("x")).isEqualTo(Outcome.COMPLETED);
    assertThat(recorded.events(AttemptLost.class)).hasSize(lost);
  }
}
