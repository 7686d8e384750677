package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Requests that an audit would let start late or be rejected, though slots stand idle. */
class PromptnessTest {
  @Test
  void aLendersOtherSiteServesWhenOneEstimateIsStale() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 4}]}, {name: b, sites: [{name: s, count: 2, slots: 4}]}]
        peering: [{between: [a, b]}]
        script:
          - {at: 0, request: {name: busy, grid: a, slots: 4, duration: 10h}}
          - {at: 62m, request: {name: x, grid: a, slots: 4, duration: 1h}}
        """)
            .job("b/s-1", "local", 3660, 4, 90_000, 90_000)
            .run();
    assertThat(recorded.start("x")).isLessThan(3720 + 20);
  }

  @Test
  void aReleaseIsNotMissedWhileAMoveIsBeingConfirmed() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 8}]}]
        script:
          - {at: 0, request: {name: long, grid: a, slots: 4, duration: 10h}}
          - {at: 0, request: {name: short, grid: a, slots: 4, duration: 5h}}
          - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
          - {at: 1h, destroy: {request: long}}
          - {at: 1h, destroy: {request: short}}
        """)
            .run();
    assertThat(recorded.start("x")).isLessThan(3601);
  }

  @Test
  void aBurstThroughAHubSpreadsOverTheProvidersBehindIt() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        max-hops: 2
        grids: [{name: hub}, {name: a}, {name: p, count: 3, sites: [{name: s, slots: 4}]}]
        peering: [{topology: star}]
        script:
          - {at: 0, request: {name: x, grid: a, slots: 4, duration: 1h}}
          - {at: 0, request: {name: y, grid: a, slots: 4, duration: 1h}}
          - {at: 0, request: {name: z, grid: a, slots: 4, duration: 1h}}
        """)
            .run();
    assertThat(List.of("x", "y", "z"))
        .allSatisfy(id -> assertThat(recorded.start(id)).isLessThan(30));
  }

  @Test
  void askingPeersDoesNotUseUpAMaxWaitThatAnOwnSiteCanMeet() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: g, count: 2, sites: [{name: s, slots: 4}]}]
        peering: [{topology: mesh}]
        script: [{at: 0, request: {name: x, grid: g-1, slots: 8, min-slots: 2, duration: 1h, max-wait: 2s}}]
        """)
            .run();
    assertThat(recorded.start("x")).isLessThan(1);
  }

  @Test
  void anIdleSiteKeepsItsHorizon() {
    RecordedRun recorded =
        RecordedRun.of(
                """
        grids: [{name: a, sites: [{name: s, slots: 4}]}]
        script: [{at: 12d, request: {name: x, grid: a, slots: 4, duration: 28d}}]
        """)
            .run();
    assertThat(recorded.start("x")).isLessThan(12 * 86400 + 1);
  }
}
