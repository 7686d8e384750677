package org.intergrid.gateway;

import com.google.protobuf.Message;
import org.intergrid.gateway.borrowing.Borrowing;
import org.intergrid.gateway.borrowing.Listings;
import org.intergrid.gateway.borrowing.Moves;
import org.intergrid.gateway.borrowing.NegotiationBook;
import org.intergrid.gateway.borrowing.OfferRound;
import org.intergrid.gateway.borrowing.OfferRounds;
import org.intergrid.gateway.borrowing.PartRequests;
import org.intergrid.gateway.borrowing.Quotes;
import org.intergrid.gateway.borrowing.Rebooking;
import org.intergrid.gateway.inventory.AssertionRegistration;
import org.intergrid.gateway.inventory.Bookings;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.Compaction;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.PinnedBookings;
import org.intergrid.gateway.inventory.Precedence;
import org.intergrid.gateway.inventory.SiteReviews;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.lending.Lending;
import org.intergrid.gateway.lending.LendingLimits;
import org.intergrid.gateway.lending.Quoting;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.permissions.PermissionExtensions;
import org.intergrid.gateway.permissions.PermissionRelay;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.queries.SiteQueries;
import org.intergrid.gateway.waitlist.RoomOffers;
import org.intergrid.gateway.waitlist.Waitlist;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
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
import org.intergrid.protocol.wire.WithdrawPermission;

/**
 * A grid's InterGrid Gateway (IGG): it lends what its sites assert, and borrows for its DVE
 * Manager. This class only hands messages and wakes to the collaborators that decide.
 */
public final class Gateway implements Component {
  private final GatewayState state = new GatewayState();
  private final BorrowerReplies replies = new BorrowerReplies();
  private final FreedSlots freed = new FreedSlots(state.contracts);
  private final PolicyHost host;
  private final GatewayPolicies policies;
  private final WorkReports reports;
  private final Precedence precedence;
  private final OwnSites ownSites;
  private final AssertionRegistration registration;
  private final Bookings bookings;
  private final Compaction compaction;
  private final PermissionRelay relay;
  private final PermissionExtensions extensions;
  private final OfferRounds rounds;
  private final Borrowing borrowing;
  private final Quoting quoting;
  private final Lending lending;
  private final SiteReviews reviews;
  private final Rebooking rebooking;
  private final Waitlist waitlist;
  private final SiteQueries queries =
      new SiteQueries(state.settings, state.queries, state::hasWaitingWork);

  public Gateway(Policies available) {
    GatewaySettings settings = state.settings;
    ContractBook contracts = state.contracts;
    SlotInventory inventory = state.inventory;
    LoanBook loans = state.loans;
    NegotiationBook negotiations = state.negotiations;
    host = new PolicyHost(available, state.policies);
    GatewayView view = new GatewayView(state, this::order, host::nowMs);
    policies = new GatewayPolicies(host, view, settings, inventory::load, state::slotsInHand);
    reports = new WorkReports(state, view, policies);
    precedence = new Precedence(contracts, inventory, policies.order());

    ownSites = new OwnSites(settings, contracts, inventory, policies, precedence);
    reviews = new SiteReviews(inventory, freed);
    PinnedBookings pinned = new PinnedBookings(settings, contracts, replies, reviews);
    bookings = new Bookings(settings, contracts, inventory, replies, pinned, freed, precedence);
    registration = new AssertionRegistration(inventory, bookings, freed);

    compaction =
        new Compaction(
            settings,
            contracts,
            inventory,
            bookings,
            pinned,
            freed,
            precedence,
            site -> state.waitlist.earmarkedAt(site) > 0);

    relay =
        new PermissionRelay(
            contracts, inventory, loans, bookings, replies, freed, negotiations::isNegotiating);
    extensions = new PermissionExtensions(settings, contracts, loans, relay);

    rounds = new OfferRounds(settings, contracts, negotiations, policies);
    PartRequests partRequests = new PartRequests(settings, ownSites, bookings, relay, replies);
    Listings listings = new Listings(settings, contracts, inventory, rounds, replies, policies);
    Moves moves = new Moves(settings, rounds, partRequests);
    rebooking =
        new Rebooking(
            settings,
            negotiations,
            loans,
            policies,
            ownSites,
            rounds,
            partRequests,
            listings,
            moves);
    borrowing =
        new Borrowing(
            settings,
            negotiations,
            loans,
            policies,
            ownSites,
            rounds,
            partRequests,
            rebooking,
            moves);
    LendingLimits limits = new LendingLimits(settings, contracts, state.charges, policies);
    quoting = new Quoting(settings, contracts, limits, ownSites, rounds);
    lending = new Lending(settings, contracts, limits, ownSites, bookings, relay);
    RoomOffers offers =
        new RoomOffers(
            settings,
            contracts,
            inventory,
            state.waitlist,
            ownSites,
            limits,
            reviews,
            replies,
            policies.order());
    waitlist =
        new Waitlist(
            settings, contracts, inventory, state.waitlist, limits, offers, freed, precedence);
  }

  private DemandOrder order() {
    return policies.order();
  }

  /** Begins a decision, and returns the context for it. */
  private Context begin(Context context) {
    host.begin(context);
    precedence.beginDecision();
    return reports.watching(context);
  }

  @Override
  public void onMessage(Address from, Message message, Context given) {
    Context context = begin(given);
    if (!queries.hold(from, message, context)) {
      take(from, message, context);
    }
    resumeHeld(false, context);
  }

  /** Takes the messages whose sites have answered, or that have waited long enough for them. */
  private void resumeHeld(boolean orOverdue, Context context) {
    for (MessageHeld held = queries.resume(orOverdue, context);
        held != null;
        held = queries.resume(orOverdue, context)) {
      take(Address.parse(held.getSender()), Wire.unpack(held.getMessage()), context);
    }
    queries.watchForRoom(context);
  }

  private void take(Address from, Message message, Context context) {
    if (message instanceof GatewayConfig config) {
      context.record(GatewayConfigured.newBuilder().setConfig(config).build());
      policies.onConfigured();
      rebooking.onReachChanged(false, context);
    } else if (state.settings.name().isEmpty()) {
      return;
    } else if (message instanceof DescribeSites) {
      context.send(from, ownSites.describe(context.nowMs()));
    } else if (message instanceof WithdrawPermission withdrawal) {
      relay.onWithdrawal(from, withdrawal.getId(), context);
    } else if (message instanceof ExtendPermission extension) {
      extensions.onExtend(from, extension, context);
    } else if (message instanceof ExtensionAnswer answer) {
      extensions.onAnswer(from, answer, context);
    } else {
      switch (from.role()) {
        case GATEWAY -> onPeerMessage(from.name(), message, context);
        case SITE -> onSiteMessage(from, message, context);
        case MANAGER -> onManagerMessage(from.name(), message, context);
        default -> onOperatorMessage(message, context);
      }
    }
    followUp(context);
  }

  private void onPeerMessage(String peer, Message message, Context context) {
    if (message instanceof Offer offer) {
      quoting.onOffer(peer, offer, context);
    } else if (message instanceof OfferAnswer answer) {
      OfferRound closed = rounds.onAnswer(peer, answer, context);
      if (closed != null) {
        afterRound(closed, context);
      }
    } else if (message instanceof PermissionRequest request) {
      lending.onRequest(peer, request, context);
    } else if (message instanceof JoinWaitlist join) {
      waitlist.onJoin(peer, join, context);
    } else if (message instanceof LeaveWaitlist leave) {
      waitlist.onLeave(peer, leave, context);
    } else if (message instanceof RoomNotice notice) {
      if (Quotes.isFrom(peer, notice.getQuote()) && !waitlist.onNotice(peer, notice, context)) {
        rebooking.onNotice(peer, notice, context);
      }
    } else {
      long outlay = state.loans.outlay();
      relay.onLenderMessage(peer, message, context);
      if (state.settings.config().hasBudget() && state.loans.outlay() < outlay) {
        rebooking.onBudgetFreed(context);
      }
    }
  }

  private void onOwnMessage(Message message, Context context) {
    if (message instanceof JoinWaitlist join) {
      waitlist.onJoin("", join, context);
    } else if (message instanceof LeaveWaitlist leave) {
      waitlist.onLeave("", leave, context);
    } else if (message instanceof RoomNotice notice) {
      rebooking.onNotice("", notice, context);
    } else {
      borrowing.onReply(message, context);
    }
  }

  private void onSiteMessage(Address from, Message message, Context context) {
    SiteSlots site = state.inventory.site(from.name());
    if (message instanceof Assertion assertion && assertion.getSite().equals(from.name())) {
      registration.onAssertion(from, assertion, context);
      if (site == null) {
        rebooking.onReachChanged(false, context);
      }
    } else if (site != null && message instanceof SlotsReleased released) {
      relay.onSiteReleased(site, released, context);
    } else if (site != null && message instanceof ConfirmationAnswer answer) {
      SiteSlots vacated = bookings.onConfirmation(site, answer, context);
      if (answer.getConfirmed()) {
        compaction.afterConfirmation(site, answer.getId(), context);
      }
      if (vacated != null) {
        freed.cameFreeAt(vacated);
      }
    }
  }

  private void onManagerMessage(String holder, Message message, Context context) {
    if (message instanceof Demand demand && demand.getHolder().equals(holder)) {
      borrowing.onDemand(demand, context);
    } else if (message instanceof CancelDemand cancel) {
      borrowing.cancel(holder, cancel.getDemandId(), context);
    }
  }

  private void onOperatorMessage(Message message, Context context) {
    if (message instanceof Contract contract
        && isParty(contract.getBorrower(), contract.getLender())) {
      context.record(ContractSigned.newBuilder().setContract(contract).build());
      afterContractChange(contract.getBorrower(), context);

    } else if (message instanceof EndContract end && isParty(end.getBorrower(), end.getLender())) {
      context.record(
          ContractEnded.newBuilder()
              .setBorrower(end.getBorrower())
              .setLender(end.getLender())
              .build());
      afterContractChange(end.getBorrower(), context);
    }
  }

  private void afterContractChange(String borrower, Context context) {
    bookings.onContractChanged(borrower, context);
    relay.onContractChanged(borrower, context);
    boolean lendersChanged = borrower.equals(state.settings.name());
    waitlist.onContractChanged(borrower, context);
    rebooking.onReachChanged(lendersChanged, context);
  }

  private boolean isParty(String borrower, String lender) {
    return borrower.equals(state.settings.name()) != lender.equals(state.settings.name());
  }

  private void afterRound(OfferRound round, Context context) {
    Offer passedOn = round.upstream();
    if (passedOn != null) {
      quoting.answer(passedOn, round, context);
    } else if (round.isForMove()) {
      rebooking.onRoundClosed(round, context);
    } else {
      borrowing.onRoundClosed(round, context);
    }
  }

  @Override
  public void onWake(Context given) {
    Context context = begin(given);
    long nowMs = context.nowMs();
    while (state.nextWakeMs() <= nowMs) {
      String exchange = state.negotiations.dueRound(nowMs);
      String demandId = state.negotiations.dueDemand(nowMs);
      String moving = state.negotiations.dueMove(nowMs);
      String starting = state.work.dueToStart(nowMs);
      if (starting != null) {
        reports.begin(starting, context);
      } else if (state.inventory.nextIssueMs() <= nowMs) {
        compaction.promoteFirst(context);
        bookings.issueDue(context);
      } else if (exchange != null) {
        afterRound(rounds.close(exchange, context), context);
      } else if (demandId != null) {
        borrowing.onDue(demandId, context);
      } else if (moving != null) {
        rebooking.onDue(moving, context);
      } else {
        reviews.onDue(context);
        waitlist.onDue(context);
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
      Message reply = replies.poll();
      if (reply != null) {
        onOwnMessage(reply, context);
      } else if (!freed.isEmpty()) {
        waitlist.offerAhead(context);
        compaction.run(context);
        borrowing.onSlotsFreed(context);
      } else if (!waitlist.offerFreshRoom(context)) {
        return;
      }
    }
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
