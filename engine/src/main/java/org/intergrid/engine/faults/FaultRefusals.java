package org.intergrid.engine.faults;

import com.google.protobuf.Message;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.MessageFailed;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.SubmitDve;
import org.jspecify.annotations.Nullable;

/** Answers a request that a component cannot decide on, so that its sender does not wait. */
final class FaultRefusals {
  private FaultRefusals() {}

  /** The refusal of a message, or null if it is news, which cannot be refused. */
  static @Nullable Message of(Address from, Message message, String cause, long nowMs) {
    Shortfall shortfall =
        Shortfall.newBuilder().setCode(Shortfall.Code.FAULT).setReason(cause).build();
    if (from.role() == Address.Role.CLIENT) {
      return MessageFailed.newBuilder().setCause(cause).build();
    } else if (message instanceof Demand demand) {
      return DemandRefused.newBuilder()
          .setDemandId(demand.getId())
          .setOutcome(Outcome.FAILED)
          .setReason(cause)
          .build();
    } else if (message instanceof ChangeDemand change) {
      return ChangeAnswer.newBuilder()
          .setDemandId(change.getDemandId())
          .setVerdict(ChangeAnswer.Verdict.PUT_OFF)
          .setReason(cause)
          .build();
    } else if (message instanceof Offer offer) {
      return OfferAnswer.newBuilder()
          .setExchange(offer.getExchange())
          .setShortfall(shortfall)
          .build();
    } else if (message instanceof PermissionRequest request) {
      return PermissionRefused.newBuilder().setId(request.getId()).setShortfall(shortfall).build();
    } else if (message instanceof ExtendPermission extension) {
      return ExtensionAnswer.newBuilder()
          .setId(extension.getId())
          .setJobId(new PermissionId(extension.getId()).demand().dveId())
          .setEndMs(extension.getEndMs())
          .setRefusal(cause)
          .build();
    } else if (message instanceof ConfirmSlots wanted) {
      return ConfirmationAnswer.newBuilder().setId(wanted.getId()).build();
    } else if (message instanceof RedeemPermission redemption) {
      return LeaseReport.newBuilder()
          .setId(redemption.getPermission().getId())
          .setJobId(redemption.getPermission().getJobId())
          .setCause(Cause.SETUP_FAILED)
          .setDetail(cause)
          .setAtMs(nowMs)
          .build();
    } else if (message instanceof ClaimJob claim) {
      return ClaimAnswer.newBuilder().setId(claim.getId()).build();
    } else if (message instanceof SubmitDve dve && from.role() == Address.Role.BROKER) {
      JobEnded.Builder end =
          JobEnded.newBuilder()
              .setId(dve.getId())
              .setEndMs(nowMs)
              .setOutcome(Outcome.FAILED)
              .setReason(cause);
      return DveUpdate.newBuilder().setId(dve.getId()).setPhase(DvePhase.ENDED).setEnd(end).build();
    }
    return null;
  }
}
