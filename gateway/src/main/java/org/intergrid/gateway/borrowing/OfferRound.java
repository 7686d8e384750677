package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OfferAnswered;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RoundState;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/** An offer that is out with some lenders, and their answers so far. */
public final class OfferRound {
  final OffersMade offers;
  final Set<String> awaited;
  final List<Quote> quotes;

  /** The lenders that answered without having heard from all of theirs. */
  final List<String> partial = new ArrayList<>(0);

  Shortfall shortfall = Shortfall.getDefaultInstance();

  OfferRound(OffersMade offers, List<String> awaited, List<Quote> quotes) {
    this.offers = offers;
    this.awaited = new LinkedHashSet<>(awaited);
    this.quotes = new ArrayList<>(quotes);
  }

  void take(OfferAnswered answered) {
    awaited.remove(answered.getLender());
    OfferAnswer answer = answered.getAnswer();
    for (int i = 0; i < answer.getQuotesCount(); i++) {
      quotes.add(answer.getQuotes(i));
    }
    shortfall = Shortfalls.merge(shortfall, answer.getShortfall());
    if (answer.getPartial()) {
      partial.add(answered.getLender());
    }
  }

  /** The borrower's offer that this round passes on, or null if it is for the grid's own demand. */
  public @Nullable Offer upstream() {
    return offers.hasUpstream() ? offers.getUpstream() : null;
  }

  /** Whether the demand keeps what it has, and the round is for a better place or a change. */
  public boolean isForMove() {
    return offers.getForMove();
  }

  public List<Quote> quotes() {
    return quotes;
  }

  /** The most hopeful reason that the lenders gave, or UNANSWERED if any of them was silent. */
  public Shortfall verdict() {
    return awaited.isEmpty() ? shortfall : ShortfallReason.UNANSWERED.shortfall();
  }

  /** Whether any gateway that was asked, here or further on, was silent. */
  public boolean isPartial() {
    return !awaited.isEmpty() || !partial.isEmpty();
  }

  /** Whether a lender was silent, or some gateway beyond it was. */
  boolean misses(String lender) {
    return awaited.contains(lender) || partial.contains(lender);
  }

  RoundState snapshot() {
    return RoundState.newBuilder()
        .setOffers(offers)
        .addAllAwaited(awaited)
        .addAllQuotes(quotes)
        .addAllPartial(partial)
        .setShortfall(shortfall)
        .build();
  }
}
