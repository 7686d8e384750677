package org.intergrid.gateway.borrowing;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OfferAnswered;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.SlotNeeds;
import org.jspecify.annotations.Nullable;

/** Sends an offer to lenders, and gathers their answers until all have come or time is up. */
public final class OfferRounds {
  private static final int MOST_NAMED = 3;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final NegotiationBook negotiations;
  private final GatewayPolicies policies;

  public OfferRounds(
      GatewaySettings settings,
      ContractBook contracts,
      NegotiationBook negotiations,
      GatewayPolicies policies) {
    this.settings = settings;
    this.contracts = contracts;
    this.negotiations = negotiations;
    this.policies = policies;
  }

  /**
   * Opens a round.
   *
   * @param offer the offer, to which this adds the bid, the time limit and who is being asked
   * @param upstream the offer that is being passed on; null at the origin
   */
  public void open(
      Offer.Builder offer, List<String> lenders, @Nullable Offer upstream, Context context) {
    Demand demand = offer.getDemand();
    long dueMs = context.nowMs() + settings.patienceMs(offer.getHopsLeft());
    OffersMade.Builder made =
        OffersMade.newBuilder()
            .setExchange(offer.getExchange())
            .setDemandId(demand.getId())
            .setJobId(demand.getJobId())
            .addAllLenders(lenders)
            .setDueMs(dueMs)
            .setForMove(upstream == null && demand.getMove() != 0);
    if (upstream != null) {
      made.setUpstream(upstream);
    }
    context.record(made.build());
    if (offer.getHopsLeft() > 0) {
      boolean freeSoFar = upstream == null || upstream.getAskedList().contains(settings.name());
      offer.addAllAsked(
          offer.getDetours() ? contracts.withoutDetours(lenders, demand, freeSoFar) : lenders);
    }
    Offer sent = offer.setAnswerByMs(dueMs).build();
    for (String lender : lenders) {
      long bid =
          policies.price(
              Objects.requireNonNull(contracts.withLender(lender)), demand, context.nowMs());
      bid = demand.hasMaxPrice() ? Math.min(bid, demand.getMaxPrice()) : bid;
      sent = bid == sent.getBid() ? sent : sent.toBuilder().setBid(bid).build();
      context.send(Address.gateway(lender), sent);
    }
  }

  /** Opens a round for one of the grid's own demands. */
  void ask(Negotiation negotiation, Demand demand, List<String> lenders, Context context) {
    Offer.Builder offer =
        Offer.newBuilder()
            .setExchange(negotiation.nextExchangeId().text())
            .setDemand(demand)
            .setDetours(negotiation.isListed())
            .addPath(settings.name())
            .setHopsLeft(settings.config().getMaxHops() - 1);
    open(offer, lenders, null, context);
  }

  /** The gateways from which this one may borrow for its own grid. */
  List<String> lenders() {
    return settings.config().getMaxHops() > 0 ? contracts.lenders() : List.of();
  }

  /** The lenders that the peer-selection policy wants asked first. */
  List<String> whomToAsk(Demand demand, Context context) {
    List<String> picked = policies.whomToAsk(lenders(), demand, context);
    int most = policies.mostAsked(picked.size(), demand);
    if (most < picked.size() && demand.hasNeeds()) {
      List<String> named =
          picked.stream().filter(lender -> isNamed(lender, demand.getNeeds())).toList();
      picked = named.isEmpty() ? picked : named;
    }
    return most >= picked.size()
        ? picked
        : negotiations
            .outlooks()
            .likeliest(picked, most, context.nowMs(), context.random("few", demand.getId()));
  }

  private static boolean isNamed(String grid, SlotNeeds needs) {
    return needs.getGridsList().contains(grid)
        || needs.getSitesList().stream().anyMatch(site -> Address.gridOf(site).equals(grid));
  }

  /** Whether the policy asks few, and some lender has never been heard, so may be idle. */
  boolean hasUnheardLenders(Demand demand) {
    List<String> lenders = lenders();
    return policies.mostAsked(lenders.size(), demand) < lenders.size()
        && !negotiations.outlooks().knowsAll(lenders);
  }

  /** A refusal for want of a site that would do, with the lenders that are no longer asked. */
  Shortfall withEndedContracts(Shortfall refusal) {
    Collection<String> former = contracts.formerLenders();
    boolean forWantOfSites =
        switch (ShortfallReason.of(refusal)) {
          case NOWHERE, TOO_WIDE, TOO_WIDE_IN_ALL, WRONG_TYPE, TOO_LONG, MAX_WAIT, DEADLINE -> true;
          default -> false;
        };
    if (former.isEmpty() || !forWantOfSites) {
      return refusal;
    }
    String named = former.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
    String ended =
        former.size() == 1
            ? "the contract with " + named + " has ended"
            : "the contracts with "
                + named
                + (former.size() > MOST_NAMED ? " and others" : "")
                + " have ended";
    return refusal.toBuilder().setReason(refusal.getReason() + ", now that " + ended).build();
  }

  public boolean isOpen(String exchange) {
    return negotiations.round(exchange) != null;
  }

  /** Takes a lender's answer. If it was the last, this closes the round and returns it. */
  public @Nullable OfferRound onAnswer(String lender, OfferAnswer answer, Context context) {
    OfferRound round = negotiations.round(answer.getExchange());
    if (round == null || !round.awaited.contains(lender) || !isFrom(lender, answer)) {
      return null;
    }
    context.record(OfferAnswered.newBuilder().setLender(lender).setAnswer(answer).build());
    return round.awaited.isEmpty() ? close(answer.getExchange(), context) : null;
  }

  private static boolean isFrom(String lender, OfferAnswer answer) {
    for (int i = 0; i < answer.getQuotesCount(); i++) {
      if (!Quotes.isFrom(lender, answer.getQuotes(i))) {
        return false;
      }
    }
    return true;
  }

  public OfferRound close(String exchange, Context context) {
    OfferRound round = Objects.requireNonNull(negotiations.round(exchange));
    OffersClosed.Builder closed = OffersClosed.newBuilder().setExchange(exchange);
    context.record((round.awaited.isEmpty() ? closed : closed.addAllSilent(round.awaited)).build());
    return round;
  }
}
