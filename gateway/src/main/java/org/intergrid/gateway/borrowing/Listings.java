package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.PlannedBooking;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandListed;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.WaitlistsRejoined;

/** Keeps a waiting demand on the waitlists of the gateways that could start it sooner. */
public final class Listings {
  private static final String SELF = "";

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final OfferRounds rounds;
  private final BorrowerReplies replies;
  private final GatewayPolicies policies;

  public Listings(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      OfferRounds rounds,
      BorrowerReplies replies,
      GatewayPolicies policies) {
    this.policies = policies;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.rounds = rounds;
    this.replies = replies;
  }

  /** When a demand's work is to begin at the latest, or NEVER if it has no booking. */
  long bookedRunMs(Negotiation negotiation) {
    if (negotiation.phase() != NegotiationPhase.BOOKING) {
      return Times.NEVER;
    }
    PlannedBooking own = inventory.find(negotiation.parts.ids().get(0));
    return own != null ? own.runAtMs() : negotiation.parts.runAtMs();
  }

  /**
   * Lists a demand, unless its listing is still good for the booking that it has.
   *
   * @param widen whether to look for lenders that it is not listed with, even so
   */
  void list(Negotiation negotiation, boolean widen, Context context) {
    DemandListed old = negotiation.isListed() ? negotiation.rebooking().listed : null;
    long beforeMs =
        old != null && !negotiation.isAtRest()
            ? old.getBeforeMs()
            : Times.minus(bookedRunMs(negotiation), settings.leastGainMs());
    boolean later = old == null || beforeMs > old.getBeforeMs();
    // At one site and with no contracts, the plan is all that there is to move in.
    if ((!later && !widen)
        || beforeMs <= Math.max(context.nowMs(), negotiation.demand.getNotBeforeMs())
        || (!contracts.any() && inventory.sites().size() < 2)) {
      return;
    }
    Set<String> lenders = new TreeSet<>(old == null ? List.of() : old.getLendersList());
    List<String> fresh = new ArrayList<>();
    if (wantsLenders(negotiation, context.nowMs()) && (lenders.isEmpty() || widen)) {
      for (String lender : rounds.whomToAsk(negotiation.demand, context)) {
        if (lenders.add(lender)) {
          fresh.add(lender);
        }
      }
    }
    if (later || !fresh.isEmpty()) {
      context.record(
          DemandListed.newBuilder()
              .setDemandId(negotiation.id())
              .addAllLenders(lenders)
              .setBeforeMs(later || old == null ? beforeMs : old.getBeforeMs())
              .build());
      if (later) {
        join(negotiation, List.of(SELF), context);
      }
      join(negotiation, later ? lenders : fresh, context);
    }
  }

  /**
   * Lenders are not troubled for a wait at an own site that is within ask-peers-after, or while the
   * load is below ask-peers-above.
   */
  private boolean wantsLenders(Negotiation negotiation, long nowMs) {
    if (!negotiation.isAtRest() || !negotiation.isBookingOwnSite()) {
      return true;
    }
    long startMs = bookedRunMs(negotiation) - negotiation.parts.chosen.getQuotes(0).getSetupMs();
    long sinceMs = Math.max(negotiation.admittedMs, negotiation.demand.getNotBeforeMs());
    return startMs > Times.plus(sinceMs, settings.config().getAskPeersAfterMs())
        && !policies.keepsWorkHome(nowMs);
  }

  /** A change of contract ends a lender's entry, or changes who must be reached through others. */
  void relist(Negotiation negotiation, Context context) {
    DemandListed listed = negotiation.isListed() ? negotiation.rebooking().listed : null;
    if (listed != null) {
      join(negotiation, listed.getLendersList(), context);
    }
  }

  /** Tells every waitlist that a demand is on of its new terms. */
  void renew(Negotiation negotiation, Context context) {
    if (negotiation.isListed()) {
      join(negotiation, List.of(SELF), context);
      relist(negotiation, context);
    }
  }

  /** Asks those whose notices came to nothing for others. */
  void rejoin(Negotiation negotiation, Context context) {
    join(negotiation, negotiation.rebooking().toRejoin, context);
    context.record(WaitlistsRejoined.newBuilder().setDemandId(negotiation.id()).build());
  }

  /** Asks the sender of a notice for another, once its price is lower. */
  void askForCheaper(Negotiation negotiation, RoomNotice notice, Context context) {
    Quote quote = notice.getQuote();
    Contract contract = contracts.withLender(Quotes.lender(quote));
    if (contract != null && Quotes.price(quote) > contract.getMinPrice()) {
      join(
          negotiation,
          Quotes.atMost(Quotes.price(quote) - 1, negotiation.listing()),
          List.of(contract.getLender()),
          context);
    }
  }

  /**
   * The slots that notices tell of in all, within each lender's max-slots. A gateway that was
   * reached by two routes counts once.
   */
  int slotsInAll(List<RoomNotice> notices) {
    Map<String, Integer> byProvider = new HashMap<>();
    Map<String, Long> byLender = new HashMap<>();
    for (RoomNotice notice : notices) {
      Quote quote = notice.getQuote();
      String provider =
          quote.getRouteCount() == 0 ? SELF : quote.getRoute(quote.getRouteCount() - 1);
      byProvider.merge(provider, quote.getSlots(), Math::max);
      byLender.merge(Quotes.lender(quote), (long) quote.getSlots(), Long::sum);
    }
    byLender.replaceAll(
        (lender, slots) -> {
          Contract contract = contracts.withLender(lender);
          return contract != null && contract.hasMaxSlots()
              ? Math.min(slots, contract.getMaxSlots())
              : slots;
        });
    long told = byProvider.values().stream().mapToLong(slots -> slots).sum();
    long allowed = byLender.values().stream().mapToLong(slots -> slots).sum();
    return (int) Math.min(Integer.MAX_VALUE, Math.min(told, allowed));
  }

  private void join(Negotiation negotiation, Collection<String> gateways, Context context) {
    join(negotiation, negotiation.listing(), gateways, context);
  }

  private void join(
      Negotiation negotiation, Demand demand, Collection<String> gateways, Context context) {
    if (gateways.isEmpty()) {
      return;
    }
    DemandListed listed = Objects.requireNonNull(negotiation.rebooking().listed);
    JoinWaitlist.Builder join =
        JoinWaitlist.newBuilder()
            .setId(id(negotiation))
            .setDemand(demand)
            .setBeforeMs(listed.getBeforeMs());
    if (gateways.contains(SELF)) {
      replies.send(SELF, join.build(), context);
    }
    int hopsLeft = Math.max(0, settings.config().getMaxHops() - 1);
    JoinWaitlist sent =
        join.addPath(settings.name())
            .setHopsLeft(hopsLeft)
            .addAllAsked(
                hopsLeft > 0
                    ? contracts.withoutDetours(listed.getLendersList(), negotiation.demand, true)
                    : List.of())
            .build();
    for (String lender : gateways) {
      if (contracts.withLender(lender) != null) {
        replies.send(lender, sent, context);
      }
    }
  }

  void leave(Negotiation negotiation, Context context) {
    DemandListed listed = Objects.requireNonNull(negotiation.rebooking().listed);
    LeaveWaitlist leave = LeaveWaitlist.newBuilder().setId(id(negotiation)).build();
    replies.send(SELF, leave, context);
    listed.getLendersList().forEach(lender -> replies.send(lender, leave, context));
  }

  private static String id(Negotiation negotiation) {
    return ExchangeId.ofWaiting(new DemandId(negotiation.id())).text();
  }
}
