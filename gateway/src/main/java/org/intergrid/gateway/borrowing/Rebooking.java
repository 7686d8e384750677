package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.NoticesTaken;
import org.intergrid.protocol.wire.PinnedWindow;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.RoomNoticed;
import org.jspecify.annotations.Nullable;

/**
 * Begins moves for the grid's waiting demands: to room that a notice tells of, or up the sites at
 * which a pinned booking stands.
 */
public final class Rebooking {
  private static final long LONGEST_DOUBLE_HOLD_MS = 10 * Times.MINUTE;

  private final GatewaySettings settings;
  private final NegotiationBook negotiations;
  private final LoanBook loans;
  private final GatewayPolicies policies;
  private final OwnSites ownSites;
  private final OfferRounds rounds;
  private final PartRequests partRequests;
  private final Listings listings;
  private final Moves moves;

  public Rebooking(
      GatewaySettings settings,
      NegotiationBook negotiations,
      LoanBook loans,
      GatewayPolicies policies,
      OwnSites ownSites,
      OfferRounds rounds,
      PartRequests partRequests,
      Listings listings,
      Moves moves) {
    this.settings = settings;
    this.negotiations = negotiations;
    this.loans = loans;
    this.policies = policies;
    this.ownSites = ownSites;
    this.rounds = rounds;
    this.partRequests = partRequests;
    this.listings = listings;
    this.moves = moves;
  }

  /** Takes a notice for one of the grid's own demands. An empty name stands for this gateway. */
  public void onNotice(String lender, RoomNotice notice, Context context) {
    Negotiation negotiation =
        negotiations.find(new ExchangeId(notice.getId()).waitingDemand().text());
    if (negotiation != null
        && negotiation.isListed()
        && suits(notice, negotiation.demand)
        && (lender.isEmpty() || rounds.lenders().contains(lender))) {
      context.record(
          RoomNoticed.newBuilder().setDemandId(negotiation.id()).setNotice(notice).build());
      if (isBeyondGridBudget(negotiation, notice)) {
        listings.askForCheaper(negotiation, notice, context);
      }
      review(negotiation, context);
    }
  }

  /** A notice that crossed with a change may be for another size. A fresh one follows it. */
  private static boolean suits(RoomNotice notice, Demand demand) {
    int slots = notice.getQuote().getSlots();
    return notice.getScattered() || (slots >= demand.getMinSlots() && slots <= demand.getSlots());
  }

  /** Such a notice is kept, since other loans may yet cost less than they have set aside. */
  private boolean isBeyondGridBudget(Negotiation negotiation, RoomNotice notice) {
    if (notice.getScattered() || !settings.config().hasBudget()) {
      return false;
    }
    Quote quote = notice.getQuote();
    long cost =
        Quotes.highestCost(
            quote, negotiation.demand, quote.getSpeed(), settings.delays().slackMs());
    long others = loans.outlay() - loans.committedTo(negotiation.parts.ids());
    return cost > 0 && cost + others > settings.config().getBudget();
  }

  /** Acts on the notices that the grid's budget did not allow before. */
  public void onBudgetFreed(Context context) {
    for (Negotiation negotiation : negotiations.all()) {
      if (negotiation.isListed() && !negotiation.rebooking().notices.isEmpty()) {
        review(negotiation, context);
      }
    }
  }

  /**
   * Lets the waiting demands use a contract, a site or a setting that is new.
   *
   * @param lendersChanged whether a contract with a lender has begun, changed or ended
   */
  public void onReachChanged(boolean lendersChanged, Context context) {
    for (Negotiation negotiation :
        settings.rebooks() ? negotiations.all() : List.<Negotiation>of()) {
      if (lendersChanged) {
        listings.relist(negotiation, context);
      }
      if (negotiation.isAtRest() || negotiation.isListed()) {
        listings.list(negotiation, true, context);
      }
    }
  }

  /** Goes on with a demand whose move has timed out, or whose back-off is over. */
  public void onDue(String demandId, Context context) {
    Negotiation negotiation = negotiations.get(demandId);
    if (negotiation.rebooking().moveDueMs <= context.nowMs()) {
      moves.abandon(negotiation, ShortfallReason.UNANSWERED.shortfall().getReason(), context);
    } else {
      listings.rejoin(negotiation, context);
    }
    review(negotiation, context);
  }

  /** Takes a demand off the waitlists, and gives up its move. */
  void onClosing(Negotiation negotiation, Context context) {
    String reason = negotiation.change == null ? "it is no longer needed" : "the search is over";
    moves.cancel(negotiation, reason, context);
    if (negotiation.isListed()) {
      listings.leave(negotiation, context);
    }
  }

  /** Does what can be done for a demand, if it has come to rest. */
  void review(Negotiation negotiation, Context context) {
    if (!settings.rebooks() || !negotiation.isAtRest()) {
      return;
    }
    listings.list(negotiation, false, context);
    if (!negotiation.isListed() || negotiation.isMoving()) {
      return;
    }
    RebookingProgress progress = negotiation.rebooking();
    if (progress.retryAtMs == Times.NEVER && !progress.toRejoin.isEmpty()) {
      listings.rejoin(negotiation, context);
    }
    if (!useNotices(negotiation, context) && progress.retryAtMs == Times.NEVER) {
      slide(negotiation, context);
    }
  }

  /** Acts on the notices, if they tell of enough slots. Returns whether that began anything. */
  private boolean useNotices(Negotiation negotiation, Context context) {
    RebookingProgress progress = negotiation.rebooking();
    if (progress.notices.isEmpty()) {
      return false;
    }
    List<RoomNotice> notices =
        progress.notices.stream()
            .filter(notice -> !isBeyondGridBudget(negotiation, notice))
            .toList();
    List<RoomNotice> whole = notices.stream().filter(notice -> !notice.getScattered()).toList();
    // During a back-off, those that told of too little are silent, but may still have it.
    boolean addsToSilent = !notices.isEmpty() && !progress.toRejoin.isEmpty();
    if (whole.isEmpty()
        && !addsToSilent
        && listings.slotsInAll(notices) < negotiation.demand.getMinSlots()) {
      return false;
    }
    if (negotiation.phase() == NegotiationPhase.WAITING) {
      seekAfresh(negotiation, notices, context);
    } else if (!whole.isEmpty()) {
      return moveToOneSite(negotiation, whole, context) || useNotices(negotiation, context);
    } else {
      gather(negotiation, notices, context);
    }
    return true;
  }

  /** A demand with no booking has nothing to move, so its wait is just cut short. */
  private void seekAfresh(Negotiation negotiation, List<RoomNotice> notices, Context context) {
    take(negotiation, notices, context);
    moves.backOff(negotiation, context);
    Deferrals.cutShort(negotiation, context);
  }

  private boolean moveToOneSite(
      Negotiation negotiation, List<RoomNotice> notices, Context context) {
    List<Quote> quotes = notices.stream().map(RoomNotice::getQuote).toList();
    AllocationSearch search = search(negotiation, negotiation.moving(), context);
    List<Allocation> found = search.atOneSite(quotes);
    Allocation chosen = choose(negotiation, found, context);
    if (chosen == null) {
      passOver(negotiation, notices, context);
      return false;
    }
    List<String> route = chosen.parts().get(0).getRouteList();
    take(
        negotiation,
        notices.stream().filter(notice -> notice.getQuote().getRouteList().equals(route)).toList(),
        context);
    begin(negotiation, chosen, context);
    return true;
  }

  /**
   * Its own room may have gone while the notice waited. What a lender has is not wanted, or not at
   * that price.
   */
  private void passOver(Negotiation negotiation, List<RoomNotice> notices, Context context) {
    RebookingProgress progress = negotiation.rebooking();
    take(negotiation, from("", notices), context);
    List<RoomNotice> lent = notices.stream().filter(progress.notices::contains).toList();
    if (!lent.isEmpty()) {
      context.record(taken(negotiation, lent).setDeclined(true).build());
      lent.forEach(notice -> listings.askForCheaper(negotiation, notice, context));
    }
    if (!progress.toRejoin.isEmpty() && progress.retryAtMs == Times.NEVER) {
      moves.backOff(negotiation, context);
    }
  }

  private static List<RoomNotice> from(String lender, List<RoomNotice> notices) {
    return notices.stream()
        .filter(notice -> Quotes.lender(notice.getQuote()).equals(lender))
        .toList();
  }

  /** Plans over several sites, which takes fresh quotes from the lenders that have told of room. */
  private void gather(Negotiation negotiation, List<RoomNotice> notices, Context context) {
    take(negotiation, notices, context);
    List<String> lenders =
        rounds.lenders().stream().filter(negotiation.rebooking().toRejoin::contains).toList();
    if (lenders.isEmpty()
        || listings.slotsInAll(from("", notices)) >= negotiation.demand.getSlots()) {
      plan(negotiation, List.of(), context);
    } else {
      rounds.ask(negotiation, negotiation.paced(), lenders, context);
    }
  }

  /** Goes on with the move whose round of offers has closed. */
  public void onRoundClosed(OfferRound round, Context context) {
    Negotiation negotiation = negotiations.get(round.offers.getDemandId());
    plan(negotiation, round.quotes(), context);
    review(negotiation, context);
  }

  private void plan(Negotiation negotiation, List<Quote> quotes, Context context) {
    AllocationSearch search = searchForMove(negotiation, context);
    Allocation chosen = choose(negotiation, search.all(quotes), context);
    if (chosen == null) {
      moves.backOff(negotiation, context);
    } else {
      begin(negotiation, chosen, context);
    }
  }

  AllocationSearch searchForMove(Negotiation negotiation, Context context) {
    return search(negotiation, negotiation.paced(), context);
  }

  private AllocationSearch search(Negotiation negotiation, Demand moving, Context context) {
    return new AllocationSearch(
        settings, loans, ownSites, moving, loans.committedTo(negotiation.parts.ids()), context);
  }

  /** The better allocation that the peer-selection policy prefers to the booking, if any. */
  private @Nullable Allocation choose(
      Negotiation negotiation, List<Allocation> found, Context context) {
    List<Allocation> better = new ArrayList<>();
    long bookedMs = listings.bookedRunMs(negotiation);
    Allocation booked =
        Allocation.of(
            negotiation.parts.chosen.getQuotesList(), bookedMs, negotiation.demand, loans);
    for (Allocation allocation : found) {
      if (allocation.runAtMs() < bookedMs - settings.leastGainMs()
          && (negotiation.parts.isPinned()
              || startsAtOnce(allocation, negotiation.demand, context))) {
        better.add(allocation);
      }
    }
    if (better.isEmpty()) {
      return null;
    }
    better.add(booked);
    int index = policies.choosePeer(Allocation.candidates(better), negotiation.demand, context);
    return index == better.size() - 1 ? null : better.get(index);
  }

  /** Both places are held until one is granted, which must not be long. Sites differ in set-up. */
  boolean startsAtOnce(Allocation allocation, Demand demand, Context context) {
    long setupMs = allocation.parts().stream().mapToLong(Quote::getSetupMs).max().orElse(0);
    long soonestMs =
        context.nowMs() + Quotes.coallocationLeadMs(allocation.parts(), demand, settings) + setupMs;
    return allocation.runAtMs()
        <= Math.max(soonestMs, demand.getNotBeforeMs()) + LONGEST_DOUBLE_HOLD_MS;
  }

  private void begin(Negotiation negotiation, Allocation allocation, Context context) {
    long latestMs =
        Math.min(
            allocation.runAtMs() + settings.leastGainMs(),
            listings.bookedRunMs(negotiation) - settings.leastGainMs());
    partRequests.requestMove(
        negotiation, negotiation.moving(), allocation, false, latestMs, context);
  }

  /** Asks for the same parts at an earlier time, once each of their gateways has offered one. */
  private void slide(Negotiation negotiation, Context context) {
    AskedParts booked = negotiation.parts;
    if (!booked.isPinned() || !booked.granted.isEmpty()) {
      return;
    }
    List<Quote> parts = new ArrayList<>();
    long runAtMs = Long.MIN_VALUE;
    long setupMs = 0;
    for (int i = 0; i < booked.ids().size(); i++) {
      BookingPromised promise = booked.promiseFor(booked.ids().get(i));
      PinnedWindow window = promise.getPinned();
      if (!window.hasCouldRunAtMs()) {
        return;
      }
      runAtMs = Math.max(runAtMs, window.getCouldRunAtMs());
      setupMs = Math.max(setupMs, promise.getRunAtMs() - window.getStartMs());
      parts.add(
          booked.chosen.getQuotes(i).toBuilder()
              .setSite(window.getSite())
              .setSlots(window.getSlots())
              .setSetupMs(promise.getRunAtMs() - window.getStartMs())
              .build());
    }
    Demand moving = negotiation.moving();
    long atMs =
        Math.max(
            runAtMs,
            context.nowMs() + Quotes.coallocationLeadMs(parts, moving, settings) + setupMs);
    if (atMs < booked.runAtMs() - settings.leastGainMs()) {
      parts.replaceAll(part -> part.toBuilder().setRunAtMs(atMs).build());
      partRequests.requestMove(
          negotiation, moving, Allocation.of(parts, atMs, moving, loans), true, atMs, context);
    }
  }

  /** Uses notices up. Their senders are asked for others if nothing comes of them. */
  private static void take(Negotiation negotiation, List<RoomNotice> notices, Context context) {
    if (!notices.isEmpty()) {
      context.record(taken(negotiation, notices).build());
    }
  }

  private static NoticesTaken.Builder taken(Negotiation negotiation, List<RoomNotice> notices) {
    return NoticesTaken.newBuilder().setDemandId(negotiation.id()).addAllNotices(notices);
  }
}
