package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SlotsBooked;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecedenceAuditTest {
  private static PermissionRequest request(String id, String path, long submitMs, long durationMs) {
    return PermissionRequest.newBuilder()
        .setId(id)
        .addAllPath(List.of(path.split(">")))
        .setDemand(Demand.newBuilder().setNotBeforeMs(submitMs).setDurationMs(durationMs))
        .build();
  }

  /** At gateway g, an own request of 10 ms, submitted at 5 ms, is dropped for another. */
  @ParameterizedTest
  @CsvSource({
    "first-come, g, 1, 1, true",
    "shortest-first, g, 9, 9, false",
    "shortest-first, g, 1, 11, true",
    "shortest-first, g, 9, 10, true",
    "fair-share, g, 9, 1, true",
    "fair-share, g, 1, 1, false",
    "reciprocity, peer>g, 1, 1, true",
    "reciprocity, g, 1, 1, false"
  })
  void aBookingGivesWayOnlyToOneThatIsAhead(
      String order, String path, long submitMs, long durationMs, boolean caught) {
    Address gateway = Address.gateway("g");
    GatewayConfig.Builder config =
        GatewayConfig.newBuilder().setQueueOrder(PolicySpec.newBuilder().setName(order));
    Auditor auditor = new Auditor();
    new Transcript()
        .at(0, gateway, GatewayConfigured.newBuilder().setConfig(config))
        .at(
            1,
            gateway,
            SlotsBooked.newBuilder()
                .setBooking(Booking.newBuilder().setRequest(request("old", "g", 5, 10))))
        .at(2, gateway, BookingDropped.newBuilder().setId("old").setForId("new"))
        .at(
            2,
            gateway,
            SlotsBooked.newBuilder()
                .setBooking(
                    Booking.newBuilder().setRequest(request("new", path, submitMs, durationMs))))
        .play(auditor);
    assertThat(auditor.violations())
        .extracting(Violation::detail)
        .isEqualTo(
            caught ? List.of("gateway g dropped old for new, which is behind it") : List.of());
  }
}
