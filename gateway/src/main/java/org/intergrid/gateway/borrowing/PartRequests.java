package org.intergrid.gateway.borrowing;

import java.util.List;
import org.intergrid.gateway.inventory.Bookings;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.SiteFit;
import org.intergrid.gateway.inventory.SiteSearch;
import org.intergrid.gateway.permissions.PermissionRelay;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.SlotNeeds;
import org.jspecify.annotations.Nullable;

/** Asks for the permissions that make up a chosen allocation, and gives them up again. */
public final class PartRequests {
  private final GatewaySettings settings;
  private final OwnSites ownSites;
  private final Bookings bookings;
  private final PermissionRelay relay;
  private final BorrowerReplies replies;

  public PartRequests(
      GatewaySettings settings,
      OwnSites ownSites,
      Bookings bookings,
      PermissionRelay relay,
      BorrowerReplies replies) {
    this.settings = settings;
    this.ownSites = ownSites;
    this.bookings = bookings;
    this.relay = relay;
    this.replies = replies;
  }

  /**
   * Records the choice, and asks for each of its parts.
   *
   * @param latestRunMs the latest start that the gateway will take for a single part
   */
  void request(Negotiation negotiation, Allocation allocation, long latestRunMs, Context context) {
    boolean exact = allocation.parts().size() > 1;
    QuotesChosen chosen = choice(negotiation, negotiation.demand, allocation, context);
    context.record(chosen);
    send(chosen, negotiation.demand, allocation, exact, latestRunMs, context);
  }

  /**
   * Asks for another place for a demand, which keeps the one that it has.
   *
   * @param exact whether even a single part is wanted at its site and time only
   */
  void requestMove(
      Negotiation negotiation,
      Demand moving,
      Allocation allocation,
      boolean exact,
      long latestRunMs,
      Context context) {
    QuotesChosen chosen = choice(negotiation, moving, allocation, context);
    context.record(
        MoveBegun.newBuilder().setChosen(chosen).setForChange(negotiation.change != null).build());
    Demand demand = moving.toBuilder().setPace(chosen.getPace()).build();
    send(chosen, demand, allocation, exact || allocation.parts().size() > 1, latestRunMs, context);
  }

  private QuotesChosen choice(
      Negotiation negotiation, Demand demand, Allocation allocation, Context context) {
    List<Quote> quotes = allocation.parts();
    QuotesChosen.Builder choice =
        QuotesChosen.newBuilder()
            .setDemandId(negotiation.id())
            .setPace(quotes.size() > 1 ? pace(allocation, demand) : demand.getPace());
    long grantMs = 0;
    for (int i = 0; i < quotes.size(); i++) {
      choice.addQuotes(quotes.get(i)).addPartIds(negotiation.nextPermissionId(i).text());
      grantMs = Math.max(grantMs, Quotes.grantMs(quotes.get(i), settings));
    }
    return choice.setDueMs(context.nowMs() + grantMs + settings.delays().slackMs()).build();
  }

  /** The speed of the slowest site, even if a move was planned at less. */
  private static double pace(Allocation allocation, Demand demand) {
    double pace = demand.getPace() > 0 ? demand.getPace() : Double.MAX_VALUE;
    for (Quote part : allocation.parts()) {
      pace = Math.min(pace, Math.max(part.getSpeed(), part.getSiteSpeed()));
    }
    return pace;
  }

  private void send(
      QuotesChosen chosen,
      Demand demand,
      Allocation allocation,
      boolean exact,
      long latestRunMs,
      Context context) {
    long grantByMs =
        exact && settings.rebooks() ? grantByMs(allocation.parts(), demand) : Times.NEVER;
    for (int i = 0; i < chosen.getQuotesCount(); i++) {
      Quote quote = chosen.getQuotes(i);
      PermissionRequest.Builder request =
          PermissionRequest.newBuilder()
              .setId(chosen.getPartIds(i))
              .addPath(settings.name())
              .setHeldBack(settings.rebooks());
      if (quote.getRouteCount() > 0) {
        request.addAllPath(quote.getRouteList()).addAllPrices(quote.getPricesList());
      }
      if (exact) {
        request
            .setDemand(demand.toBuilder().setSlots(quote.getSlots()).setMinSlots(quote.getSlots()))
            .setSite(quote.getSite())
            .setLatestRunMs(quote.getRunAtMs());
      } else {
        request.setDemand(asQuoted(demand, quote)).setLatestRunMs(latestRunMs);
      }
      if (demand.getMove() == 0) {
        request.setQuotedRunMs(quote.getRunAtMs());
      }
      if (grantByMs != Times.NEVER) {
        request.setGrantByMs(grantByMs);
      }
      if (quote.getRouteCount() > 0) {
        long cost =
            Quotes.highestCost(
                quote, demand, allocation.candidate().speed(), settings.delays().slackMs());
        relay.borrow(request.build(), cost, context);
      } else {
        // A fit that was found at a slowed pace is looked for again at the demand's own.
        boolean slowed =
            allocation.own() != null
                && demand.getMove() != 0
                && demand.getPlacement() != Placement.SINGLE_SITE;
        bookOwn(request.build(), slowed ? null : allocation.own(), context);
      }
    }
  }

  /** When the gateway must have every part, for each to reach its site in time. */
  private long grantByMs(List<Quote> parts, Demand demand) {
    long byMs = Times.NEVER;
    for (Quote part : parts) {
      byMs =
          Math.min(
              byMs,
              part.getRunAtMs() - part.getSetupMs() - Quotes.handOverMs(part, demand, settings));
    }
    return byMs;
  }

  /**
   * Narrows a demand to the slots and speed of a quote that has a price. More slots, a slower site
   * or a longer set-up would cost more than was checked against the budget.
   */
  private static Demand asQuoted(Demand demand, Quote quote) {
    if (Quotes.price(quote) == 0) {
      return demand;
    }
    Demand.Builder quoted =
        demand.toBuilder().setSlots(Math.max(demand.getMinSlots(), quote.getSlots()));
    SlotNeeds needs = demand.getNeeds();
    if (demand.hasBudget()) {
      needs = needs.toBuilder().clearSites().addSites(quote.getSite()).build();
    }
    return quoted
        .setNeeds(
            needs.toBuilder()
                .setType(
                    needs.getType().toBuilder()
                        .setSpeed(Math.max(needs.getType().getSpeed(), quote.getSpeed()))))
        .build();
  }

  private void bookOwn(PermissionRequest request, @Nullable SiteFit known, Context context) {
    SiteFit fit = known;
    if (fit == null) {
      SiteSearch search =
          ownSites.search(request.getDemand(), settings.ownPath(), context.nowMs(), context);
      fit =
          request.getSite().isEmpty()
              ? search.best(Times.NEVER)
              : search.exactly(request.getSite(), request.getLatestRunMs());
    }
    if (fit == null) {
      replies.refuse("", request.getId(), ShortfallReason.TAKEN.shortfall(), context);
    } else {
      bookings.book(request, fit, context);
    }
  }

  /** Rolls back parts that have been asked for or granted. */
  void withdrawAll(AskedParts parts, Context context) {
    for (String id : parts.ids()) {
      relay.withdraw(id, context);
    }
  }
}
