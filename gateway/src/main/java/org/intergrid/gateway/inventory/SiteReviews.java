package org.intergrid.gateway.inventory;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SiteReviewPlanned;

/** Has a gateway look at a site again at times when no message would prompt it to. */
public final class SiteReviews {
  private final SlotInventory inventory;
  private final ReviewBook book;
  private final FreedSlots freed;

  public SiteReviews(SlotInventory inventory, ReviewBook book, FreedSlots freed) {
    this.book = book;
    this.inventory = inventory;
    this.freed = freed;
  }

  /** Sees to it that a site is looked at by this time. */
  public void plan(SiteSlots site, long atMs, Context context) {
    if (atMs < book.timeMs(site.name())) {
      record(site.name(), atMs, context);
    }
  }

  /** A booking's end brings a release, but slots that are asserted from some time on bring none. */
  public void planForNextRise(SiteSlots site, Context context) {
    plan(site, site.nextRiseMs(context.nowMs()), context);
  }

  public void onDue(Context context) {
    for (String site = book.due(context.nowMs()); site != null; site = book.due(context.nowMs())) {
      record(site, Times.NEVER, context);
      freed.cameFreeAt(inventory.registered(site));
    }
  }

  private static void record(String site, long atMs, Context context) {
    context.record(SiteReviewPlanned.newBuilder().setSite(site).setAtMs(atMs).build());
  }
}
