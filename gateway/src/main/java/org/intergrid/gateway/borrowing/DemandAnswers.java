package org.intergrid.gateway.borrowing;

import java.util.List;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandClosed;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Shortfall;

/** Ends a negotiation, and tells the demand's DVE Manager how it came out. */
final class DemandAnswers {
  private final Rebooking rebooking;

  DemandAnswers(Rebooking rebooking) {
    this.rebooking = rebooking;
  }

  void grant(Negotiation negotiation, List<Permission> permissions, Context context) {
    DemandGranted.Builder granted = DemandGranted.newBuilder().setDemandId(negotiation.id());
    for (Permission permission : permissions) {
      granted.addPermissions(permission);
    }
    context.send(Address.manager(negotiation.demand.getHolder()), granted.build());
    close(negotiation, Outcome.COMPLETED, "", context);
  }

  void refuse(Negotiation negotiation, Shortfall shortfall, Context context) {
    Demand demand = negotiation.demand;
    Outcome outcome =
        shortfall.getProspect() == Prospect.UNANSWERED
            ? Outcome.TIMED_OUT
            : ShortfallReason.of(shortfall) == ShortfallReason.FAULT
                ? Outcome.FAILED
                : Outcome.REJECTED;
    String reason =
        (shortfall.getProspect() == Prospect.LATER ? DemandBounds.missed(demand) : shortfall)
            .getReason();
    context.send(
        Address.manager(demand.getHolder()),
        DemandRefused.newBuilder()
            .setDemandId(demand.getId())
            .setOutcome(outcome)
            .setReason(reason)
            .build());
    close(negotiation, outcome, reason, context);
  }

  void close(Negotiation negotiation, Outcome outcome, String reason, Context context) {
    rebooking.onClosing(negotiation, context);
    context.record(
        DemandClosed.newBuilder()
            .setDemandId(negotiation.id())
            .setJobId(negotiation.demand.getJobId())
            .setOutcome(outcome)
            .setReason(reason)
            .build());
  }
}
