package org.intergrid.gateway.borrowing;

import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.Shortfall;

/**
 * Ends moves. A demand keeps its booking until the new one is sure to start first, and its DVE
 * Manager is given the permissions of one of the two only.
 */
public final class Moves {
  private static final int MOST_DOUBLINGS = 20;

  /**
   * A move that failed for its pace is tried again at once at a slower one, unless more have
   * failed.
   */
  private static final int MOST_QUICK_RETRIES = 6;

  private final GatewaySettings settings;
  private final OfferRounds rounds;
  private final PartRequests partRequests;
  private final ChangeAnswers changeAnswers;

  public Moves(
      GatewaySettings settings, OfferRounds rounds, PartRequests partRequests, Listings listings) {
    changeAnswers = new ChangeAnswers(listings);
    this.settings = settings;
    this.rounds = rounds;
    this.partRequests = partRequests;
  }

  /**
   * Makes the new place the demand's booking, and gives up the old.
   *
   * @param forced whether the old has been lost
   */
  void complete(Negotiation negotiation, boolean forced, Context context) {
    AskedParts old = negotiation.parts;
    context.record(
        MoveCompleted.newBuilder()
            .setDemandId(negotiation.id())
            .addAllOldPartIds(old.ids())
            .setForced(forced)
            .build());
    partRequests.withdrawAll(old, context);
    changeAnswers.end(negotiation, ChangeAnswer.Verdict.TAKEN, "", context);
  }

  /**
   * Completes a move on its promises alone, if it is for a change or both times are certain. A
   * booking that its lender may have moved up unasked is kept until the new one has its
   * permissions.
   */
  void completeIfSure(Negotiation negotiation, Context context) {
    AskedParts move = negotiation.move();
    if (move != null
        && move.isBooked()
        && (negotiation.change != null
            || (negotiation.parts.isPinned() && move.runAtMs() < negotiation.parts.runAtMs()))) {
      complete(negotiation, false, context);
    }
  }

  /** Gives up a move because one of its parts was refused. */
  void onRefused(
      Negotiation negotiation, AskedParts move, PermissionRefused refused, Context context) {
    String site = move.chosen.getQuotes(move.ids().indexOf(refused.getId())).getSite();
    String stale = "";
    for (BookingPromised promise : negotiation.parts.promises()) {
      stale = promise.getPinned().getSite().equals(site) ? promise.getId() : stale;
    }
    Shortfall shortfall =
        refused.hasQuote() ? ShortfallReason.TAKEN.shortfall() : refused.getShortfall();
    abandon(negotiation, shortfall.getReason(), stale, context);
  }

  /** Gives up the move that is under way, if one is. */
  void cancel(Negotiation negotiation, String reason, Context context) {
    if (negotiation.isMoving()) {
      abandon(negotiation, reason, context);
    }
  }

  /** Waits a while before it asks for more notices, because the last led to no move. */
  void backOff(Negotiation negotiation, Context context) {
    abandon(negotiation, "", "", context);
  }

  void abandon(Negotiation negotiation, String reason, Context context) {
    abandon(negotiation, reason, "", context);
  }

  private void abandon(
      Negotiation negotiation, String reason, String stalePartId, Context context) {
    RebookingProgress progress = negotiation.rebooking();
    AskedParts move = progress.move;
    if (!progress.exchange.isEmpty()) {
      rounds.close(progress.exchange, context);
    }
    // Most failures are lost races. One that comes back at once must not become a stream of
    // messages.
    long nowMs = context.nowMs();
    long recentMs = 4 * settings.patienceMs(settings.config().getMaxHops());
    if (progress.failures > 1) {
      // Demands that fail in turn keep the room from one another, which delays each one's next
      // notice.
      recentMs = Math.max(recentMs, Times.MINUTE);
    }
    boolean recurs = progress.retryAtMs != Times.NEVER || nowMs - progress.rejoinedMs <= recentMs;
    int failures = recurs ? progress.failures + 1 : 1;
    double pace = move == null ? 0 : slowedPace(move.chosen);
    boolean learntPace = pace > 0 && progress.pace == 0 && failures <= MOST_QUICK_RETRIES;
    int doublings = learntPace ? 0 : Math.min(failures - 1, MOST_DOUBLINGS);
    long longestMs = Math.max(Times.MINUTE, (nowMs - negotiation.admittedMs) / 10);
    long backOffMs = Math.min(settings.delays().longestMs() << doublings, longestMs);
    context.record(
        MoveAbandoned.newBuilder()
            .setDemandId(negotiation.id())
            .setReason(reason)
            .setRetryAtMs(context.nowMs() + Math.max(1, backOffMs))
            .setStalePartId(stalePartId)
            .setFailures(failures)
            .setPace(pace)
            .build());
    if (move != null) {
      partRequests.withdrawAll(move, context);
    }
    changeAnswers.end(negotiation, ChangeAnswer.Verdict.PUT_OFF, reason, context);
  }

  /** A choice's pace if some part was quoted at a higher speed, and else zero. */
  private static double slowedPace(QuotesChosen chosen) {
    return chosen.getQuotesList().stream().anyMatch(quote -> quote.getSpeed() > chosen.getPace())
        ? chosen.getPace()
        : 0;
  }
}
