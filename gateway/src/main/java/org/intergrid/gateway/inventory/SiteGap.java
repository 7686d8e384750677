package org.intergrid.gateway.inventory;

import java.util.HashSet;
import java.util.Set;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.jspecify.annotations.Nullable;

/**
 * The room that a site has from this instant on. It gives a quick test that rules out most of a
 * long waitlist, and it holds until the plan next changes.
 */
public final class SiteGap {
  /** With more bookings waiting than this, it is quicker to look each demand up. */
  private static final int MOST_LISTED = 32;

  private final SiteSlots site;
  private final SlotCharges charges;
  private final long nowMs;
  private final long soonMs;
  private final double speed;
  private final int slotsNow;
  private final int slotsSoon;

  /** The width that was last asked about, and when there are first fewer slots. */
  private int lastWidth;

  private long lastShortMs;

  /** The ids of the demands that are booked at the site, once they have been needed twice. */
  private @Nullable Set<String> booked;

  private boolean lookedUp;

  /** A request may come at once or by soonMs, depending on how far away its origin is. */
  SiteGap(SiteSlots site, SlotCharges charges, long nowMs, long soonMs) {
    this.site = site;
    this.charges = charges;
    this.nowMs = nowMs;
    this.soonMs = soonMs;
    speed = site.speed();
    slotsNow = site.free().at(nowMs);
    slotsSoon = site.free().at(soonMs);
  }

  public SiteSlots site() {
    return site;
  }

  /** The most that could start there. */
  public int slots() {
    return Math.max(slotsNow, slotsSoon);
  }

  /** Whether the site might have so many slots for a demand's whole duration. */
  public boolean mightStart(Demand demand, int slots) {
    if (demand.getNotBeforeMs() > nowMs) {
      return true;
    }
    if (slots > slots()) {
      return false;
    }
    long fromMs = slotsNow >= slots ? nowMs : soonMs;
    if (slots != lastWidth) {
      lastWidth = slots;
      lastShortMs = site.free().firstBelow(fromMs, slots);
    }
    return lastShortMs >= Times.plus(fromMs, Times.atSpeed(demand.getDurationMs(), speed))
        || lastShortMs >= site.assertion().getEndMs()
        || demand.hasUntilMs()
        || (mayBeBooked(demand) && charges.oldPlaceStartMs(demand, site.free()) <= lastShortMs);
  }

  /** A demand's own booking is not in its way. */
  private boolean mayBeBooked(Demand demand) {
    if (booked == null && lookedUp && site.waiting().size() <= MOST_LISTED) {
      booked = new HashSet<>();
      for (PlannedBooking booking : site.waiting()) {
        booked.add(booking.request().getDemand().getId());
      }
    }
    lookedUp = true;
    return booked == null || booked.contains(demand.getId());
  }
}
