package org.intergrid.gateway.borrowing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Steps;
import org.junit.jupiter.api.Test;

class CoallocationTest {
  private static final Demand TEN =
      Demand.newBuilder().setSlots(10).setDurationMs(100).setPlacement(Placement.ANYWHERE).build();

  private static Quote quote(String site, int slots, long fromMs, String... route) {
    Steps.Builder startable =
        Steps.newBuilder().addAtMs(fromMs).addSlots(slots).addAtMs(1000).addSlots(0);
    return Quote.newBuilder()
        .setSite(site)
        .setCapacity(slots)
        .setSpeed(1)
        .addAllRoute(List.of(route))
        .setStartable(startable)
        .build();
  }

  @Test
  void partsStartWhenEnoughAreFreeAndOwnSitesGiveFirst() {
    List<Quote> pool =
        List.of(quote("b/s", 8, 50, "b"), quote("a/s", 4, 0), quote("c/s", 8, 90, "c"));
    assertThat(Coallocation.plan(pool, TEN, 10, 0))
        .extracting(Quote::getSite, Quote::getSlots, Quote::getRunAtMs)
        .containsExactly(tuple("a/s", 4, 50L), tuple("b/s", 6, 50L));
  }

  @Test
  void aSiteReachedByTwoRoutesCountsOnce() {
    List<Quote> quotes = List.of(quote("d/s", 8, 0, "b", "d"), quote("d/s", 8, 0, "c", "d"));
    assertThat(Coallocation.pools(quotes, TEN))
        .singleElement()
        .satisfies(pool -> assertThat(Coallocation.capacity(pool)).isEqualTo(8));
  }

  @Test
  void aLimitIsSharedAmongTheSitesBehindOneContract() {
    SlotProfile left = new SlotProfile(10);
    left.add(0, 200, -1);
    List<Quote> limited =
        Coallocation.withinLimit(
            List.of(quote("b/x", 8, 0, "b"), quote("b/y", 8, 0, "b")), TEN, 10, left, null, 0, 0);
    assertThat(Coallocation.capacity(limited)).isEqualTo(10);
    assertThat(Coallocation.plan(limited, TEN, 10, 0))
        .extracting(Quote::getRunAtMs)
        .containsExactly(200L, 200L);
  }
}
