package org.intergrid.sim.scenario.messages;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.broker.wire.AttemptMeasured;
import org.intergrid.broker.wire.JobBegan;
import org.intergrid.broker.wire.JobMatched;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.broker.wire.MatchJob;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.broker.wire.ReplicasShared;
import org.intergrid.broker.wire.WithdrawJob;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.ProbeSite;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SiteProbed;
import org.intergrid.protocol.wire.SitesDescribed;
import org.intergrid.protocol.wire.SlotsQuery;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.sim.scenario.values.ChoiceKind;

/** Every message that passes between the components of a run, by its word in the manual. */
@SuppressWarnings("ImmutableEnumChecker")
public enum MessageKind {
  ASSERTION(Assertion.getDefaultInstance()),
  REGISTRATION(AssertionAnswer.getDefaultInstance()),
  QUERY(SlotsQuery.getDefaultInstance()),
  DEMAND(Demand.getDefaultInstance()),
  CHANGE(ChangeDemand.getDefaultInstance()),
  CHANGE_ANSWER(ChangeAnswer.getDefaultInstance()),
  CANCEL(CancelDemand.getDefaultInstance()),
  OFFER(Offer.getDefaultInstance()),
  QUOTE(OfferAnswer.getDefaultInstance()),
  PERMISSION_REQUEST(PermissionRequest.getDefaultInstance()),
  CONFIRM(ConfirmSlots.getDefaultInstance()),
  CONFIRMATION(ConfirmationAnswer.getDefaultInstance()),
  PROMISE(BookingPromised.getDefaultInstance()),
  PERMISSION(PermissionGranted.getDefaultInstance(), DemandGranted.getDefaultInstance()),
  REFUSAL(PermissionRefused.getDefaultInstance(), DemandRefused.getDefaultInstance()),
  NOTICE(PermissionNotice.getDefaultInstance()),
  WITHDRAWAL(WithdrawPermission.getDefaultInstance()),
  JOIN_WAITLIST(JoinWaitlist.getDefaultInstance()),
  LEAVE_WAITLIST(LeaveWaitlist.getDefaultInstance()),
  ROOM_NOTICE(RoomNotice.getDefaultInstance()),
  REDEEM(RedeemPermission.getDefaultInstance()),
  STARTED(MachinesStarted.getDefaultInstance()),
  DEPLOY(DeployServices.getDefaultInstance()),
  READY(LeaseReady.getDefaultInstance()),
  SHRINK(ShrinkLease.getDefaultInstance()),
  EXTEND(ExtendPermission.getDefaultInstance()),
  EXTENSION(ExtensionAnswer.getDefaultInstance()),
  PROLONG(ProlongLease.getDefaultInstance()),
  REPORT(LeaseReport.getDefaultInstance()),
  RELEASE(SlotsReleased.getDefaultInstance()),
  SUBMIT(SubmitDve.getDefaultInstance()),
  DESTROY(DestroyDve.getDefaultInstance()),
  UPDATE(DveUpdate.getDefaultInstance()),
  CLAIM(ClaimJob.getDefaultInstance()),
  CLAIM_ANSWER(ClaimAnswer.getDefaultInstance()),
  OVERFLOW_END(OverflowClosed.getDefaultInstance()),
  SITES_QUERY(DescribeSites.getDefaultInstance()),
  SITES_ANSWER(SitesDescribed.getDefaultInstance()),
  PLACE_JOB(PlaceJob.getDefaultInstance()),
  WITHDRAW_JOB(WithdrawJob.getDefaultInstance()),
  JOB_START(JobBegan.getDefaultInstance()),
  JOB_NOTICE(JobNotice.getDefaultInstance()),
  MATCH_JOB(MatchJob.getDefaultInstance()),
  JOB_MATCHES(JobMatched.getDefaultInstance()),
  JOB_METRICS(AttemptMeasured.getDefaultInstance()),
  PROBE(ProbeSite.getDefaultInstance()),
  PROBE_ANSWER(SiteProbed.getDefaultInstance()),
  REPLICAS(ReplicasShared.getDefaultInstance()),
  ACK(Ack.getDefaultInstance());

  private static final Map<String, MessageKind> BY_TYPE = new HashMap<>();

  static {
    for (MessageKind kind : values()) {
      kind.types.forEach(type -> BY_TYPE.put(type, kind));
    }
  }

  private final String word = ChoiceKind.word(this);
  private final Set<String> types;

  MessageKind(Message... samples) {
    types = Stream.of(samples).map(Wire::typeOf).collect(Collectors.toUnmodifiableSet());
  }

  /** The kind of a message that is out of its frame. */
  public static MessageKind of(Message message) {
    MessageKind kind = BY_TYPE.get(Wire.typeOf(message));
    if (kind == null) {
      throw new IllegalStateException("give " + Wire.typeOf(message) + " a MessageKind");
    }
    return kind;
  }

  public String word() {
    return word;
  }

  /** As {@link Wire#typeOf} names them. */
  public Set<String> types() {
    return types;
  }

  /** Whether such a message is about one job or request, and not about a site or a link. */
  public boolean hasSubject() {
    return switch (this) {
      case ASSERTION,
          REGISTRATION,
          QUERY,
          SITES_QUERY,
          SITES_ANSWER,
          PROBE,
          PROBE_ANSWER,
          REPLICAS,
          ACK ->
          false;
      default -> true;
    };
  }
}
