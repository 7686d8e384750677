package org.intergrid.gateway;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Objects;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/** Finds the demand that a gateway's fault is about, and rids the gateway of it. */
final class GatewayFaults {
  private final GatewayState state;
  private final GatewayParts parts;
  private String waking = "";

  GatewayFaults(GatewayState state, GatewayParts parts) {
    this.state = state;
    this.parts = parts;
  }

  /** A fault of the gateway's own is put down to the demand that its input was about. */
  void diagnose(Throwable thrown, @Nullable Message input, FaultOccurred.Builder fault) {
    parts.host.suspects().diagnose(thrown, fault);
    if (fault.getPolicy().isEmpty()) {
      String demandId = input == null ? waking : demandIn(input);
      fault.setDemandId(demandId).setRequestId(new DemandId(demandId).dveId());
    }
  }

  /** Notes, at each step of a wake, the demand whose timer is being served. */
  void onWakeStep(long nowMs) {
    String booking = state.inventory.dueId(nowMs);
    String demandId = booking != null ? demandOf(booking) : state.negotiations.dueDemandId(nowMs);
    waking = Objects.requireNonNullElse(demandId, "");
  }

  private static String demandIn(Message input) {
    if (input instanceof Demand demand) {
      return demand.getId();
    } else if (input instanceof ChangeDemand change) {
      return change.getDemandId();
    } else if (input instanceof Offer offer) {
      return offer.getDemand().getId();
    } else if (input instanceof PermissionRequest request) {
      return request.getDemand().getId();
    } else if (input instanceof JoinWaitlist join) {
      return join.getDemand().getId();
    } else if (input instanceof PermissionGranted granted) {
      return granted.getPermission().getDemandId();
    } else if (input instanceof BookingPromised promise) {
      return demandOf(promise.getId());
    } else if (input instanceof PermissionRefused refused) {
      return demandOf(refused.getId());
    }
    return input instanceof ConfirmationAnswer answer ? demandOf(answer.getId()) : "";
  }

  private static String demandOf(String permissionId) {
    return new PermissionId(permissionId).demand().text();
  }

  /** Refuses the demands that faults are about, and frees all that waits for them here. */
  void endDemands(List<FaultOccurred> faults, Context context) {
    for (FaultOccurred fault : faults) {
      String demandId = fault.getDemandId();
      if (!demandId.isEmpty()) {
        Shortfall shortfall = ShortfallReason.FAULT.saying(fault.getCause());
        parts.borrowing.abort(demandId, shortfall, context);
        parts.bookings.dropAllOf(demandId, shortfall, context);
        parts.waitlist.removeAllOf(demandId, context);
      }
    }
  }
}
