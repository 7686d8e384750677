package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.EarlierStartOffered;

/** Tells the origin of a pinned booking when its window could slide up at its site. */
public final class PinnedBookings {
  /**
   * The origin is told of a gain of this share of the wait, which keeps a long one to few words.
   */
  private static final int SHARES_OF_WAIT = 8;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final BorrowerReplies replies;
  private final SiteReviews reviews;

  public PinnedBookings(
      GatewaySettings settings,
      ContractBook contracts,
      BorrowerReplies replies,
      SiteReviews reviews) {
    this.settings = settings;
    this.contracts = contracts;
    this.replies = replies;
    this.reviews = reviews;
  }

  /** Notes, for its first promise, how far a new booking could slide if its other parts could. */
  void noteEarlierStart(PlannedBooking booking, Context context) {
    long couldMs = slideLimitMs(booking, context.nowMs()) + booking.window().setupMs();
    if (couldMs < booking.runAtMs() - settings.leastGainMs()) {
      context.record(
          EarlierStartOffered.newBuilder().setId(booking.id()).setRunAtMs(couldMs).build());
    }
  }

  /**
   * Returns whether the origin was told. If so, the site is looked at again once the origin has had
   * time to act, so younger bookings need not be given the room now.
   */
  boolean offerEarlierStart(PlannedBooking booking, Context context) {
    long nowMs = context.nowMs();
    long couldMs = slideLimitMs(booking, nowMs) + booking.window().setupMs();
    long knownMs = Math.min(booking.offeredRunMs(), booking.runAtMs());
    long gainMs = Math.max(settings.leastGainMs(), (knownMs - nowMs) / SHARES_OF_WAIT);
    EarlierStartOffered.Builder offered = EarlierStartOffered.newBuilder().setId(booking.id());
    if (couldMs < knownMs - gainMs) {
      context.record(offered.setRunAtMs(couldMs).build());
      replies.send(booking.borrower(), booking.promise(), context);
      reviews.plan(
          booking.site(), nowMs + settings.patienceMs(booking.request().getPathCount()), context);
      return true;
    }
    if (couldMs > Math.max(knownMs, firstStartMs(booking, nowMs) + booking.window().setupMs())) {
      context.record(offered.build());
    }
    return false;
  }

  /**
   * The earliest start with room all the way to the booked one. Other parts may need any of them.
   */
  private long slideLimitMs(PlannedBooking booking, long nowMs) {
    SiteWindow window = booking.window();
    long fromMs = firstStartMs(booking, nowMs);
    if (fromMs >= window.startMs()) {
      return window.startMs();
    }
    long startMs =
        window
            .site()
            .onNodesFor(booking.request().getDemand(), window.site().free())
            .earliestMove(fromMs, window.startMs(), Times.NEVER, window.slots());
    SlotProfile contract = contracts.left(booking.borrower());
    return contract == null
        ? startMs
        : contract.earliestMove(startMs, window.startMs(), Times.NEVER, window.slots());
  }

  private static long firstStartMs(PlannedBooking booking, long nowMs) {
    return Math.max(
        nowMs, booking.request().getDemand().getNotBeforeMs() - booking.window().setupMs());
  }
}
