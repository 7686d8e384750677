package org.intergrid.gateway.borrowing;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Shortfall;

/** Finds slots for this grid's own demands, at its sites or its lenders' (SRS 3.3). */
public final class Borrowing {
  /** After so many refusals a demand that can move takes whatever start its lender has. */
  private static final int MOST_REFUSALS = 3;

  /** How many waiting demands may fail to fit before the rest are left to their own timers. */
  private static final int MOST_MISSES = 16;

  private final GatewaySettings settings;

  private final NegotiationBook negotiations;
  private final LoanBook loans;
  private final GatewayPolicies policies;
  private final OwnSites ownSites;
  private final OfferRounds rounds;
  private final PartRequests partRequests;
  private final Rebooking rebooking;
  private final DemandAnswers answers;
  private final Deferrals deferrals;

  public Borrowing(
      GatewaySettings settings,
      NegotiationBook negotiations,
      LoanBook loans,
      GatewayPolicies policies,
      OwnSites ownSites,
      OfferRounds rounds,
      PartRequests partRequests,
      Rebooking rebooking) {
    this.settings = settings;

    this.negotiations = negotiations;
    this.loans = loans;
    this.policies = policies;
    this.ownSites = ownSites;
    this.rounds = rounds;
    this.partRequests = partRequests;
    this.rebooking = rebooking;
    answers = new DemandAnswers(rebooking);
    deferrals = new Deferrals(settings);
  }

  public void onDemand(Demand asked, Context context) {
    if (negotiations.find(asked.getId()) != null) {
      return;
    }
    // The old demand is cancelled in the same decision, so that no other booking takes its window.
    Negotiation replaced = negotiations.find(asked.getReplaces());
    boolean hadOwnSite = replaced != null && replaced.isBookingOwnSite();
    cancel(asked.getHolder(), asked.getReplaces(), context);
    Demand demand =
        settings.limited(
            ownSites.hasNothingToLend() ? asked.toBuilder().setNothingToLend(true).build() : asked);
    Shortfall refusal = policies.refusal(demand, demand.getMinSlots());
    context.record(DemandAdmitted.newBuilder().setDemand(demand).build());
    Negotiation negotiation = negotiations.get(demand.getId());
    if (refusal != null) {
      answers.refuse(negotiation, refusal, context);
    } else if (!hadOwnSite || !bookOwn(negotiation, context)) {
      advance(negotiation, context);
    }
  }

  /** Books the gateway's own sites without asking lenders. Returns whether they had room. */
  private boolean bookOwn(Negotiation negotiation, Context context) {
    AllocationSearch search =
        new AllocationSearch(settings, loans, ownSites, negotiation.demand, context);
    List<Allocation> own = search.all(List.of());
    if (!own.isEmpty()) {
      Allocation chosen =
          own.get(policies.choosePeer(Allocation.candidates(own), negotiation.demand, context));
      partRequests.request(negotiation, chosen, Times.NEVER, context);
    }
    return !own.isEmpty();
  }

  public void cancel(String holder, String demandId, Context context) {
    Negotiation negotiation = negotiations.find(demandId);
    if (negotiation == null || !negotiation.demand.getHolder().equals(holder)) {
      return;
    }
    rollBack(negotiation, context);
    answers.close(negotiation, Outcome.CANCELLED, "its DVE Manager gave it up", context);
  }

  /** Refuses a demand at whatever stage it has reached, if it is one of the grid's own. */
  public void abort(String demandId, Shortfall shortfall, Context context) {
    Negotiation negotiation = negotiations.find(demandId);
    if (negotiation != null) {
      rollBack(negotiation, context);
      answers.refuse(negotiation, shortfall, context);
    }
  }

  private void rollBack(Negotiation negotiation, Context context) {
    if (negotiation.phase() == NegotiationPhase.ASKING) {
      rounds.close(negotiation.exchange, context);
    }
    partRequests.withdrawAll(negotiation.parts, context);
  }

  /** Goes on with the demand whose round of offers has closed. */
  public void onRoundClosed(OfferRound round, Context context) {
    advance(negotiations.get(round.offers.getDemandId()), context);
  }

  /** Books the best allocation, asks lenders, waits, or gives up. */
  void advance(Negotiation negotiation, Context context) {
    Demand demand = negotiation.demand;
    AllocationSearch search = new AllocationSearch(settings, loans, ownSites, demand, context);
    List<String> lenders = rounds.lenders();
    if (negotiation.lendersAsked == 0) {
      Allocation prompt = search.prompt();
      if (prompt != null) {
        partRequests.request(negotiation, prompt, Times.NEVER, context);
        return;
      }
      if (policies.keepsWorkHome(context.nowMs()) && bookOwn(negotiation, context)) {
        return;
      }
      long answeredMs = context.nowMs() + settings.patienceMs(settings.config().getMaxHops() - 1);
      List<String> picked =
          search.ownLapsesBy(answeredMs) ? List.of() : rounds.whomToAsk(demand, context);
      if (!picked.isEmpty()) {
        rounds.ask(negotiation, demand, picked, context);
        return;
      }
    }
    List<Allocation> all = search.all(negotiation.quotes);
    if (!all.isEmpty() && !mayMissIdleLender(negotiation, all, context.nowMs())) {
      Allocation chosen = all.get(policies.choosePeer(Allocation.candidates(all), demand, context));
      partRequests.request(
          negotiation, chosen, latestRunMs(negotiation, chosen, all, context.nowMs()), context);
    } else if (negotiation.lendersAsked < lenders.size()) {
      rounds.ask(negotiation, demand, lenders, context);
    } else {
      Shortfall heard =
          negotiation.lendersAsked > 0 ? negotiation.shortfall : Shortfall.getDefaultInstance();
      waitOrRefuse(negotiation, search.shortfall(heard), context);
    }
  }

  /** Before a gateway that asks few first settles for a wait, it asks every lender once. */
  private boolean mayMissIdleLender(Negotiation negotiation, List<Allocation> all, long nowMs) {
    long soonMs =
        Times.plus(
            Math.max(nowMs, negotiation.demand.getNotBeforeMs()) + settings.leastGainMs(),
            settings.config().getAskPeersAfterMs());
    return negotiation.lendersAsked > 0
        && negotiation.lendersAsked < rounds.lenders().size()
        && all.stream().allMatch(each -> each.runAtMs() - each.parts().get(0).getSetupMs() > soonMs)
        && rounds.hasUnheardLenders(negotiation.demand);
  }

  /**
   * The latest start that the chosen lender may book: that of the runner-up, plus a margin. Beyond
   * it the lender refuses, so a burst of requests spreads over the lenders. The margin grows with
   * the wait, so that a large burst settles quickly. Where a poor choice can be mended by a move,
   * it grows with each refusal too.
   */
  private long latestRunMs(
      Negotiation negotiation, Allocation chosen, List<Allocation> all, long nowMs) {
    long runnerUpMs = Times.NEVER;
    for (Allocation allocation : all) {
      runnerUpMs =
          allocation == chosen
              ? runnerUpMs
              : Math.min(runnerUpMs, allocation.candidate().startMs());
    }
    long latestMs = Math.max(runnerUpMs, chosen.candidate().startMs());
    int refusals = settings.rebooks() ? Math.max(0, negotiation.serial - 1) : 0;
    if (latestMs == Times.NEVER || refusals >= MOST_REFUSALS) {
      return Times.NEVER;
    }
    long marginMs = ((latestMs - nowMs) / 20) << (2 * refusals);
    return latestMs + settings.toleranceMs() + settings.delays().slackMs() + marginMs;
  }

  private void waitOrRefuse(Negotiation negotiation, Shortfall shortfall, Context context) {
    if (Shortfalls.isTemporary(shortfall)
        && context.nowMs() < DemandBounds.lastChanceMs(negotiation.demand)) {
      deferrals.untilRoomIsLikely(negotiation, shortfall, context);
      rebooking.review(negotiation, context);
    } else {
      answers.refuse(negotiation, rounds.withEndedContracts(shortfall), context);
    }
  }

  /** Goes on with a demand whose wait is over. */
  public void onDue(String demandId, Context context) {
    Negotiation negotiation = negotiations.get(demandId);
    if (context.nowMs() >= DemandBounds.lastChanceMs(negotiation.demand)) {
      answers.refuse(negotiation, negotiation.shortfall, context);
    } else {
      advance(negotiation, context);
    }
  }

  /** Gives room at the gateway's own sites to the demands that wait for it, in queue order. */
  public void onSlotsFreed(Context context) {
    if (!negotiations.hasDeferred()) {
      return;
    }
    int misses = 0;
    for (Iterator<Negotiation> queue = waitingInOrder();
        misses < MOST_MISSES && queue.hasNext(); ) {
      Negotiation next = queue.next();
      // A demand that has just lost a race for slots sits out its back-off.
      if (next.backingOff
          || ShortfallReason.of(next.shortfall) == ShortfallReason.TAKEN
          || !bookOwn(next, context)) {
        misses++;
      }
    }
  }

  /** The demands that wait for room. Each may stop waiting as it is visited. */
  private Iterator<Negotiation> waitingInOrder() {
    DemandOrder order = policies.order();
    if (order.isFirstCome()) {
      return Stream.iterate(
              negotiations.waitingAfter(-1),
              Objects::nonNull,
              last -> negotiations.waitingAfter(last.number))
          .iterator();
    }
    return order.sorted(negotiations.waiting(), each -> order.describe(each.demand, "")).iterator();
  }
}
