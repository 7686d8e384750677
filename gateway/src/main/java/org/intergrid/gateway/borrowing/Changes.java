package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ChangeAnswer.Verdict;
import org.intergrid.protocol.wire.ChangeBegun;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.Shortfall;

/**
 * Finds a place for a waiting demand whose size or length is to change. It is booked as a move is,
 * so the demand may use its own slots again, and keeps them if the change comes to nothing.
 */
public final class Changes {
  private final GatewaySettings settings;
  private final NegotiationBook negotiations;
  private final GatewayPolicies policies;
  private final OfferRounds rounds;
  private final PartRequests partRequests;
  private final Listings listings;
  private final Moves moves;
  private final Rebooking rebooking;
  private final ChangeAnswers answers;

  public Changes(
      GatewaySettings settings,
      NegotiationBook negotiations,
      GatewayPolicies policies,
      OfferRounds rounds,
      PartRequests partRequests,
      Listings listings,
      Moves moves,
      Rebooking rebooking) {
    this.settings = settings;
    this.negotiations = negotiations;
    this.policies = policies;
    this.rounds = rounds;
    this.partRequests = partRequests;
    this.listings = listings;
    this.moves = moves;
    this.rebooking = rebooking;
    answers = new ChangeAnswers(listings);
  }

  public void onChange(String holder, ChangeDemand asked, Context context) {
    Negotiation negotiation = negotiations.find(asked.getDemandId());
    // If the demand has closed, its grant or its refusal is on the way, and answers this too.
    if (negotiation == null || !negotiation.demand.getHolder().equals(holder)) {
      return;
    }
    Demand changed =
        settings.limited(
            negotiation.demand.toBuilder()
                .setSlots(asked.getSlots())
                .setMinSlots(asked.getMinSlots())
                .setDurationMs(asked.getDurationMs())
                .build());
    Shortfall refusal = policies.refusal(changed, changed.getMinSlots());
    moves.cancel(negotiation, "its terms are to change", context);
    context.record(ChangeBegun.newBuilder().setDemand(changed).build());
    if (refusal != null) {
      answers.end(negotiation, Verdict.REFUSED, refusal.getReason(), context);
    } else if (!negotiation.isAtRest()) {
      answerBetweenPlaces(negotiation, context);
    } else {
      seek(negotiation, context);
    }
    rebooking.review(negotiation, context);
  }

  /** Only in its first round of offers has a demand nothing to lose, not even its turn. */
  private void answerBetweenPlaces(Negotiation negotiation, Context context) {
    if (negotiation.phase() == NegotiationPhase.ASKING && negotiation.serial == 1) {
      answers.end(negotiation, Verdict.UNPLACED, "", context);
    } else {
      answers.end(negotiation, Verdict.PUT_OFF, "it is still seeking a place", context);
    }
  }

  /** Lenders are left alone if the demand has nothing of theirs, and its own grid will do. */
  private void seek(Negotiation negotiation, Context context) {
    AllocationSearch search = rebooking.searchForMove(negotiation, context);
    Allocation prompt = search.prompt();
    List<Allocation> own = prompt != null ? List.of(prompt) : search.all(List.of());
    boolean suffices =
        prompt != null
            || (!own.isEmpty() && policies.keepsWorkHome(context.nowMs()))
            || (negotiation.isBookingOwnSite() && !noLater(negotiation, own, context).isEmpty());
    if ((suffices && negotiation.parts.lenders().isEmpty()) || rounds.lenders().isEmpty()) {
      decide(negotiation, own, search.shortfall(Shortfall.getDefaultInstance()), context);
    } else {
      rounds.ask(negotiation, negotiation.paced(), whomToAsk(negotiation, context), context);
    }
  }

  /** Those that the policy asks first, and those that have the demand's booking. */
  private List<String> whomToAsk(Negotiation negotiation, Context context) {
    List<String> picked = new ArrayList<>(rounds.whomToAsk(negotiation.moving(), context));
    picked.addAll(negotiation.parts.lenders());
    List<String> first = picked.stream().filter(rounds.lenders()::contains).distinct().toList();
    return first.isEmpty() ? rounds.lenders() : first;
  }

  /** Whether a round of offers was for a change. */
  public boolean awaited(OfferRound round) {
    return round.isForMove() && negotiations.get(round.offers.getDemandId()).change != null;
  }

  public void onRoundClosed(OfferRound round, Context context) {
    Negotiation negotiation = negotiations.get(round.offers.getDemandId());
    AllocationSearch search = rebooking.searchForMove(negotiation, context);
    List<Allocation> found = search.all(round.quotes());
    if (found.isEmpty() && round.offers.getLendersCount() < rounds.lenders().size()) {
      rounds.ask(negotiation, negotiation.paced(), rounds.lenders(), context);
      return;
    }
    if (negotiation.parts.lenders().stream().anyMatch(round::misses)) {
      // The demand's own place may do, and what the others offer may be far later.
      Shortfall silence = ShortfallReason.UNANSWERED.shortfall();
      decide(negotiation, atOnce(negotiation, found, context), silence, context);
    } else {
      decide(negotiation, found, search.shortfall(round.verdict()), context);
    }
    rebooking.review(negotiation, context);
  }

  private void decide(
      Negotiation negotiation, List<Allocation> found, Shortfall shortfall, Context context) {
    List<Allocation> usable =
        negotiation.asksForLess() ? noLater(negotiation, found, context) : found;
    if (found.isEmpty() && !Shortfalls.isTemporary(shortfall)) {
      String reason = rounds.withEndedContracts(shortfall).getReason();
      answers.end(negotiation, Verdict.REFUSED, reason, context);
    } else if (!negotiation.isAtRest()) {
      answerBetweenPlaces(negotiation, context);
    } else if (negotiation.phase() == NegotiationPhase.WAITING
        && (!found.isEmpty()
            || negotiation.asksForLess()
            || onlyAwaitsRoom(negotiation.moving(), shortfall))) {
      answers.end(negotiation, Verdict.TAKEN, "", context);
      Deferrals.cutShort(negotiation, context);
    } else if (usable.isEmpty()) {
      String reason = found.isEmpty() ? shortfall.getReason() : "it might start later";
      answers.end(negotiation, Verdict.PUT_OFF, reason, context);
    } else {
      Demand moving = negotiation.moving();
      Allocation chosen =
          usable.get(policies.choosePeer(Allocation.candidates(usable), moving, context));
      long latestMs = chosen.runAtMs() + settings.leastGainMs();
      partRequests.requestMove(negotiation, moving, chosen, false, latestMs, context);
    }
  }

  /**
   * Whether waiting is sure to bring a demand its slots. Several sites may never have theirs at one
   * time, and a time limit may pass first.
   */
  private static boolean onlyAwaitsRoom(Demand demand, Shortfall shortfall) {
    return ShortfallReason.of(shortfall) == ShortfallReason.FULL
        && !DemandBounds.spansSites(demand)
        && DemandBounds.lastChanceMs(demand) == Times.NEVER;
  }

  /** The allocations that are sure to start no later than the demand's booking. */
  private List<Allocation> noLater(
      Negotiation negotiation, List<Allocation> found, Context context) {
    List<String> lenders = negotiation.parts.lenders();
    if (lenders.isEmpty() || negotiation.parts.isPinned()) {
      return startingBy(listings.bookedRunMs(negotiation), found);
    }
    // A lender moves a booking up without a word, so only its fresh quote shows where that is.
    OptionalLong quotedMs =
        found.stream()
            .filter(allocation -> Quotes.lenders(allocation.parts()).equals(lenders))
            .mapToLong(Allocation::runAtMs)
            .min();
    return quotedMs.isPresent()
        ? startingBy(Math.min(quotedMs.getAsLong(), listings.bookedRunMs(negotiation)), found)
        : atOnce(negotiation, found, context);
  }

  private List<Allocation> atOnce(
      Negotiation negotiation, List<Allocation> found, Context context) {
    return startingBy(listings.bookedRunMs(negotiation), found).stream()
        .filter(allocation -> rebooking.startsAtOnce(allocation, negotiation.demand, context))
        .toList();
  }

  private List<Allocation> startingBy(long runMs, List<Allocation> found) {
    long latestMs = Times.plus(runMs, settings.leastGainMs());
    return found.stream().filter(allocation -> allocation.runAtMs() <= latestMs).toList();
  }
}
