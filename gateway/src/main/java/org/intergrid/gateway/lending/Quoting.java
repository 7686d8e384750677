package org.intergrid.gateway.lending;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.intergrid.gateway.borrowing.Coallocation;
import org.intergrid.gateway.borrowing.OfferRound;
import org.intergrid.gateway.borrowing.OfferRounds;
import org.intergrid.gateway.borrowing.Quotes;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.SiteFit;
import org.intergrid.gateway.inventory.SiteSearch;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Answers a borrower's offer with quotes, and holds nothing for them. If its own sites cannot start
 * the demand soon, the gateway first passes the offer on, and resells what its lenders quote.
 */
public final class Quoting {
  private final GatewaySettings settings;
  private final ContractBook contracts;

  private final OwnSites ownSites;
  private final OfferRounds rounds;
  private final LendingLimits limits;

  public Quoting(
      GatewaySettings settings,
      ContractBook contracts,
      LendingLimits limits,
      OwnSites ownSites,
      OfferRounds rounds) {
    this.settings = settings;
    this.contracts = contracts;

    this.ownSites = ownSites;
    this.rounds = rounds;
    this.limits = limits;
  }

  public void onOffer(String borrower, Offer offer, Context context) {
    if (offer.getPathCount() > 0 && offer.getPath(offer.getPathCount() - 1).equals(borrower)) {
      answer(offer, null, context);
    }
  }

  /**
   * Answers an offer, or passes it on and answers later.
   *
   * @param onward the round in which the offer was passed on, or null if it has not been
   */
  public void answer(Offer offer, @Nullable OfferRound onward, Context context) {
    String borrower = offer.getPath(offer.getPathCount() - 1);
    Demand demand = offer.getDemand();
    boolean spans = DemandBounds.spansSites(demand);

    OfferAnswer.Builder answer = OfferAnswer.newBuilder().setExchange(offer.getExchange());
    Shortfall refusal =
        offer.getPathList().contains(settings.name())
            ? ShortfallReason.LOOP.shortfall()
            : limits.refusal(borrower, demand, Coallocation.leastFromOneGrid(demand));
    if (refusal != null) {
      context.send(Address.gateway(borrower), answer.setShortfall(refusal).build());
      return;
    }
    Contract contract = Objects.requireNonNull(contracts.withBorrower(borrower));
    List<String> path = new ArrayList<>(offer.getPathCount() + 1);
    path.addAll(offer.getPathList());
    path.add(settings.name());
    long askedMs = context.nowMs() + 2 * settings.delays().alongMs(path);
    SiteSearch search =
        ownSites.search(spans ? demand : settings.limited(demand), path, askedMs, context);
    if (offer.hasAllowance()) {
      search.within(offer.getAllowance());
    }
    if (offer.hasCredit()) {
      search.within(offer.getCredit());
    }
    SiteFit fit = spans ? null : search.best(Times.NEVER);
    List<Quote> bySite = spans ? search.quotesBySite() : List.of();
    if (onward == null
        && offer.getHopsLeft() > 0
        && !servesSoon(fit, bySite, demand, askedMs, context)
        && passOn(offer, path, context)) {
      return;
    }
    long ask = limits.ask(contract, demand, context.nowMs());
    List<Quote> quotes = new ArrayList<>();
    if (fit != null) {
      quotes.add(
          fit.quote()
              .addRoute(settings.name())
              .addPrices(ask)
              .setCounterOffer(ask > offer.getBid())
              .build());
    }
    bySite.forEach(quote -> quotes.add(resold(quote, ask, offer)));
    Shortfall shortfall = search.shortfall();
    if (onward != null) {
      answer.setPartial(onward.isPartial());
      // Quotes over several sites come with a reason too, which is void if none of them can be had.
      boolean allTooDear =
          spans
              && !onward.quotes().isEmpty()
              && onward.verdict().getProspect() != Prospect.UNANSWERED
              && onward.quotes().stream().noneMatch(quote -> Quotes.canBeResold(quote, contract));
      shortfall = allTooDear ? shortfall : Shortfalls.merge(shortfall, onward.verdict());
      for (Quote quote : onward.quotes()) {
        if (!Quotes.canBeResold(quote, contract)) {
          shortfall = Shortfalls.merge(shortfall, ShortfallReason.OVER_RANGE.shortfall());
        } else {
          quotes.add(resold(quote, ask, offer));
        }
      }
    }
    answer.addAllQuotes(spans ? limits.withinLimit(quotes, demand, contract, context) : quotes);
    if (spans || quotes.isEmpty()) {
      answer.setShortfall(shortfall);
    }
    context.send(Address.gateway(borrower), answer.build());
  }

  private boolean servesSoon(
      @Nullable SiteFit fit, List<Quote> bySite, Demand demand, long askedMs, Context context) {
    if (bySite.isEmpty()) {
      return fit != null && fit.prompt();
    }
    List<Quote> parts = Coallocation.plan(bySite, demand, demand.getSlots(), askedMs);
    return !parts.isEmpty()
        && Coallocation.startsSoon(parts, demand, askedMs, context.nowMs(), settings.config());
  }

  /** Offers the demand to those lenders that have not seen it. Returns whether any was asked. */
  private boolean passOn(Offer offer, List<String> path, Context context) {
    List<String> fresh = contracts.lendersBeyond(path, offer.getAskedList());
    String exchange = new ExchangeId(offer.getExchange()).passedOnBy(settings.name()).text();
    if (fresh.isEmpty()
        || settings.config().getMaxHops() == 0
        || context.nowMs() > offer.getAnswerByMs()
        || rounds.isOpen(exchange)) {
      return false;
    }
    Offer.Builder onward =
        offer.toBuilder()
            .setExchange(exchange)
            .addPath(settings.name())
            .setHopsLeft(offer.getHopsLeft() - 1)
            .clearBid();
    if (!DemandBounds.spansSites(offer.getDemand())) {
      onward.setDemand(settings.limited(offer.getDemand()));
      Steps allowance =
          limits.allowance(
              path.get(path.size() - 2),
              offer.getDemand(),
              offer.hasAllowance() ? offer.getAllowance() : null,
              context);
      if (allowance != null) {
        onward.setAllowance(allowance);
      }
      Credit credit =
          limits.credit(
              path.get(path.size() - 2),
              offer.getDemand(),
              offer.hasCredit() ? offer.getCredit() : null,
              context);
      if (credit != null) {
        onward.setCredit(credit);
      }
    }
    rounds.open(onward, fresh, offer, context);
    return true;
  }

  private Quote resold(Quote quote, long ask, Offer offer) {
    Quote.Builder resold = Quotes.resold(quote, settings.name(), ask);
    return resold.setCounterOffer(resold.getPrices(0) > offer.getBid()).build();
  }
}
