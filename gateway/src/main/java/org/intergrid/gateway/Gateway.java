package org.intergrid.gateway;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.gateway.borrowing.OfferRound;
import org.intergrid.gateway.borrowing.Quotes;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.policy.DebtBook;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Answering;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.FindWaits;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.UsualLateness;
import org.intergrid.protocol.wire.UsualLatenessSet;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.jspecify.annotations.Nullable;

/**
 * A grid's InterGrid Gateway (IGG): it lends what its sites assert, and borrows for its DVE
 * Manager. This class only hands messages and wakes to the collaborators that decide.
 */
public final class Gateway implements Component, Answering, Recoverable {
  private final GatewayState state = new GatewayState();
  private final GatewayParts parts;
  private final GatewayFaults faults;

  public Gateway(Policies available) {
    parts = new GatewayParts(state, available);
    faults = new GatewayFaults(state, parts);
  }

  /**
   * Whether ask-peers-above now stops it from asking lenders. This and the next two are for
   * explanations.
   */
  public boolean keepsWorkHome(long nowMs) {
    return parts.policies.keepsWorkHome(nowMs);
  }

  /** The share of its sites' slots that cannot be had now. */
  public double load(long nowMs) {
    return state.inventory.load(nowMs);
  }

  /** What its peers owe it. The caller must change nothing. */
  public DebtBook debts() {
    return state.contracts.debts();
  }

  /** Begins a decision, and returns the context for it. */
  private Context begin(Context context) {
    parts.host.begin(context);
    parts.precedence.beginDecision();
    return parts.reports.watching(context);
  }

  @Override
  public void onMessage(Address from, Message message, Context given) {
    Context context = begin(given);
    if (!parts.queries.hold(from, message, context)) {
      take(from, message, context);
    }
    resumeHeld(false, context);
  }

  /** Takes the messages whose sites have answered, or that have waited long enough for them. */
  private void resumeHeld(boolean orOverdue, Context context) {
    for (MessageHeld held = parts.queries.resume(orOverdue, context);
        held != null;
        held = parts.queries.resume(orOverdue, context)) {
      take(Address.parse(held.getSender()), Wire.unpack(held.getMessage()), context);
    }
    parts.queries.watchForRoom(context);
  }

  private void take(Address from, Message message, Context context) {
    if (message instanceof GatewayConfig config) {
      context.record(GatewayConfigured.newBuilder().setConfig(config).build());
      parts.policies.retryUnmade();
      parts.policies.onConfigured();
      parts.rebooking.onReachChanged(false, context);
    } else if (state.settings.name().isEmpty()) {
      return;
    } else if (message instanceof DescribeSites) {
      context.send(from, parts.ownSites.describe(context.nowMs()));
    } else if (message instanceof WithdrawPermission withdrawal) {
      parts.relay.onWithdrawal(from, withdrawal.getId(), context);
    } else if (message instanceof ExtendPermission extension) {
      parts.extensions.onExtend(from, extension, context);
    } else if (message instanceof ExtensionAnswer answer) {
      reusingFreedBudget(context, () -> parts.extensions.onAnswer(from, answer, context));
    } else {
      switch (from.role()) {
        case GATEWAY -> onPeerMessage(from.name(), message, context);
        case SITE -> onSiteMessage(from, message, context);
        case MANAGER -> onManagerMessage(from.name(), message, context);
        default -> onOperatorMessage(from, message, context);
      }
    }
    followUp(context);
  }

  private void onPeerMessage(String peer, Message message, Context context) {
    if (message instanceof Offer offer) {
      parts.quoting.onOffer(peer, offer, context);
    } else if (message instanceof OfferAnswer answer) {
      OfferRound closed = parts.rounds.onAnswer(peer, answer, context);
      if (closed != null) {
        afterRound(closed, context);
      }
    } else if (message instanceof PermissionRequest request) {
      parts.lending.onRequest(peer, request, context);
    } else if (message instanceof JoinWaitlist join) {
      parts.waitlist.onJoin(peer, join, context);
    } else if (message instanceof LeaveWaitlist leave) {
      parts.waitlist.onLeave(peer, leave, context);
    } else if (message instanceof RoomNotice notice) {
      if (Quotes.isFrom(peer, notice.getQuote())
          && !parts.waitlist.onNotice(peer, notice, context)) {
        parts.rebooking.onNotice(peer, notice, context);
      }
    } else {
      reusingFreedBudget(context, () -> parts.relay.onLenderMessage(peer, message, context));
    }
  }

  /** Takes a step that may leave more of the grid's budget, and lets waiting demands spend that. */
  private void reusingFreedBudget(Context context, Runnable step) {
    long outlay = state.loans.outlay();
    step.run();
    if (state.settings.config().hasBudget() && state.loans.outlay() < outlay) {
      parts.rebooking.onBudgetFreed(context);
    }
  }

  private void onOwnMessage(Message message, Context context) {
    if (message instanceof JoinWaitlist join) {
      parts.waitlist.onJoin("", join, context);
    } else if (message instanceof LeaveWaitlist leave) {
      parts.waitlist.onLeave("", leave, context);
    } else if (message instanceof RoomNotice notice) {
      parts.rebooking.onNotice("", notice, context);
    } else {
      parts.lenderReplies.onReply(message, context);
    }
  }

  private void onSiteMessage(Address from, Message message, Context context) {
    SiteSlots site = state.inventory.site(from.name());
    if (message instanceof Assertion assertion && assertion.getSite().equals(from.name())) {
      parts.registration.onAssertion(from, assertion, context);
      if (site == null) {
        parts.rebooking.onReachChanged(false, context);
      }
    } else if (site != null && message instanceof SlotsReleased released) {
      parts.relay.onSiteReleased(site, released, context);
    } else if (site != null && message instanceof ConfirmationAnswer answer) {
      SiteSlots vacated = parts.bookings.onConfirmation(site, answer, context);
      // A move that the nodes had no place for may have one a little later.
      if (answer.getConfirmed() || answer.hasNotBeforeMs()) {
        parts.compaction.afterConfirmation(site, answer.getId(), context);
      }
      if (vacated != null) {
        parts.freed.cameFreeAt(vacated);
      }
    }
  }

  private void onManagerMessage(String holder, Message message, Context context) {
    if (message instanceof Demand demand && demand.getHolder().equals(holder)) {
      parts.borrowing.onDemand(demand, context);
    } else if (message instanceof ChangeDemand change) {
      parts.changes.onChange(holder, change, context);
    } else if (message instanceof CancelDemand cancel) {
      parts.borrowing.cancel(holder, cancel.getDemandId(), context);
    }
  }

  private void onOperatorMessage(Address from, Message message, Context context) {
    if (message instanceof Contract contract
        && isParty(contract.getBorrower(), contract.getLender())) {
      context.record(ContractSigned.newBuilder().setContract(contract).build());
      afterContractChange(contract.getBorrower(), context);

    } else if (message instanceof EndContract end && isParty(end.getBorrower(), end.getLender())) {
      context.record(
          ContractEnded.newBuilder()
              .setBorrower(end.getBorrower())
              .setLender(end.getLender())
              .setByOperator(!from.equals(Address.WORKLOAD))
              .build());
      afterContractChange(end.getBorrower(), context);
    } else if (message instanceof UsualLateness usual) {
      context.record(UsualLatenessSet.newBuilder().setLatenessMs(usual.getLatenessMs()).build());
    }
  }

  private void afterContractChange(String borrower, Context context) {
    parts.bookings.onContractChanged(borrower, context);
    parts.relay.onContractChanged(borrower, context);
    boolean lendersChanged = borrower.equals(state.settings.name());
    parts.waitlist.onContractChanged(borrower, context);
    parts.rebooking.onReachChanged(lendersChanged, context);
  }

  private boolean isParty(String borrower, String lender) {
    return borrower.equals(state.settings.name()) != lender.equals(state.settings.name());
  }

  private void afterRound(OfferRound round, Context context) {
    Offer passedOn = round.upstream();
    if (passedOn != null) {
      parts.quoting.answer(passedOn, round, context);
    } else if (parts.changes.awaited(round)) {
      parts.changes.onRoundClosed(round, context);
    } else if (round.isForMove()) {
      parts.rebooking.onRoundClosed(round, context);
    } else {
      parts.borrowing.onRoundClosed(round, context);
    }
  }

  @Override
  public void onWake(Context given) {
    Context context = begin(given);
    long nowMs = context.nowMs();
    while (state.nextWakeMs() <= nowMs) {
      faults.onWakeStep(nowMs);
      String exchange = state.negotiations.dueRound(nowMs);
      String demandId = state.negotiations.dueDemand(nowMs);
      String moving = state.negotiations.dueMove(nowMs);
      String starting = state.work.dueToStart(nowMs);
      if (starting != null) {
        parts.reports.begin(starting, context);
      } else if (state.inventory.nextIssueMs() <= nowMs) {
        parts.compaction.promoteFirst(context);
        parts.bookings.issueDue(context);
      } else if (exchange != null) {
        afterRound(parts.rounds.close(exchange, context), context);
      } else if (demandId != null && state.negotiations.isBooking(demandId)) {
        parts.lenderReplies.onSilence(demandId, context);
      } else if (demandId != null) {
        parts.borrowing.onDue(demandId, context);
      } else if (moving != null) {
        parts.rebooking.onDue(moving, context);
      } else {
        parts.reviews.onDue(context);
        parts.waitlist.onDue(context);
      }
      followUp(context);
      resumeHeld(true, context);
    }
  }

  /**
   * Finishes a decision. The gateway takes the replies that it has sent to itself. Slots that came
   * free go first to its waiting bookings, then to its demands that have none, and then to the
   * waitlist. Each of these steps can give the others more to do.
   */
  private void followUp(Context context) {
    while (true) {
      Message reply = parts.replies.poll();
      if (reply != null) {
        onOwnMessage(reply, context);
      } else if (!parts.freed.isEmpty()) {
        parts.waitlist.offerAhead(context);
        parts.compaction.run(context);
        parts.borrowing.onSlotsFreed(context);
      } else if (!parts.waitlist.offerFreshRoom(context)) {
        return;
      }
    }
  }

  @Override
  public void diagnose(Throwable thrown, @Nullable Message input, FaultOccurred.Builder fault) {
    faults.diagnose(thrown, input, fault);
  }

  @Override
  public void contain(List<FaultOccurred> met, Context given, Runnable decision) {
    parts.policies.avoiding(
        met,
        () -> {
          Context context = begin(given);
          faults.endDemands(met, context);
          followUp(context);
          decision.run();
        });
  }

  @Override
  public boolean isImpaired() {
    return parts.policies.anyUnmade();
  }

  @Override
  public void resume(Context given) {
    parts.policies.retryUnmade();
    // Beginning a decision makes the policies, and so shows at once whether they are mended.
    begin(given);
  }

  @Override
  public Message answer(Message question, long nowMs) {
    if (question instanceof FindWaits wanted) {
      return GatewayWaits.find(wanted, state);
    }
    throw new IllegalArgumentException("a gateway cannot answer " + Wire.typeOf(question));
  }

  @Override
  public void apply(Message event, long atMs) {
    state.apply(event, atMs);
  }

  @Override
  public long nextWakeMs() {
    return state.nextWakeMs();
  }

  @Override
  public boolean busy() {
    return !state.isIdle();
  }

  @Override
  public Message snapshot() {
    return state.snapshot();
  }

  @Override
  public void restore(Message snapshot) {
    state.restore((GatewaySnapshot) snapshot);
  }
}
