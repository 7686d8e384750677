package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.jspecify.annotations.Nullable;

/** Moves waiting bookings, in queue order, to their earliest fit. None moves later. */
public final class Compaction {
  /**
   * One pass ends after this many bookings in a row that cannot start soon. Those behind them move
   * up in later passes, so a long backlog costs each release no more than a short one.
   */
  static final int DEPTH = 256;

  /**
   * Where a site must confirm each move and more bookings than this wait, a move must halve the
   * wait. A booking then moves a few times, and not once for each that is ahead of it.
   */
  private static final int MOST_CONFIRMED = 32;

  /** The oldest bookings take any gain even so, or younger ones would overtake them for ever. */
  private static final int OLDEST = 3;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final Bookings bookings;
  private final PinnedBookings pinned;
  private final FreedSlots freed;
  private final Precedence precedence;
  private final Predicate<SiteSlots> isEarmarked;

  /**
   * Makes a compaction.
   *
   * @param isEarmarked whether a demand on the waitlist has been told of slots at a site, and may
   *     yet ask for them
   */
  public Compaction(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      Bookings bookings,
      PinnedBookings pinned,
      FreedSlots freed,
      Precedence precedence,
      Predicate<SiteSlots> isEarmarked) {
    this.precedence = precedence;
    this.isEarmarked = isEarmarked;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.bookings = bookings;
    this.pinned = pinned;
    this.freed = freed;
  }

  /** Runs one pass over the slots that have come free, which then no longer count as fresh. */
  public void run(Context context) {
    promoteFirst(context);
    List<SiteSlots> sites = new ArrayList<>(freed.sites());
    if (!precedence.isFirstCome()) {
      // Those that were told may be ahead in the queue. The site is looked at again when they have
      // answered.
      sites.removeIf(isEarmarked);
    }
    if (inventory.hasManySites()) {
      // Each move to another site would set off more. So a booking slides up at its own, and the
      // waitlist takes it to another that can start it at once.
      for (SiteSlots site : sites) {
        moveAllUp(site.waiting(), new ArrayList<>(List.of(site)), context);
      }
    } else if (!inventory.waiting().isEmpty()) {
      moveAllUp(inventory.waiting(), sites, context);
    }
    freed.clear();
  }

  /**
   * Lets the first bookings in the queue take the slots of those behind them. Ranks change, and so
   * does who is first, so this must also come before any permission is issued.
   */
  public void promoteFirst(Context context) {
    if (precedence.isFirstCome()) {
      return;
    }
    for (PlannedBooking booking : precedence.first()) {
      if (booking.phase() == BookingPhase.PLANNED
          && !booking.isMovable()
          && precedence.isDueForNewPlan(booking)) {
        bookings.planAfresh(booking, context);
      }
      if (booking.phase() != BookingPhase.PLANNED || !booking.isMovable()) {
        continue;
      }
      List<PlannedBooking> outranked =
          precedence.outrankedBy(booking.request().getDemand(), booking.borrower());
      SiteWindow best = booking.window();
      for (SiteSlots site :
          outranked.isEmpty() || inventory.hasManySites()
              ? List.of(booking.site())
              : inventory.sites()) {
        SiteWindow other =
            suits(site, booking) && !isEarmarked.test(site)
                ? earliestAt(site, booking, outranked, context.nowMs())
                : null;
        best = other != null && isBetter(other, best, booking) ? other : best;
      }
      if (best != booking.window() && bookings.makeWay(booking.request(), best, booking, context)) {
        freed.cameFreeAt(booking.site());
        bookings.move(booking, best, context);
      }
    }
  }

  /** A booking cannot move while it is being confirmed, so it may have missed a release. */
  public void afterConfirmation(SiteSlots site, String id, Context context) {
    PlannedBooking booking = inventory.find(id);
    if (booking == null) {
      return;
    }
    offerEarlierStart(booking, context);
    if (moveUp(booking, inventory.hasManySites() ? List.of(site) : inventory.sites(), context)) {
      freed.cameFreeAt(site);
    }
  }

  private boolean offerEarlierStart(PlannedBooking booking, Context context) {
    return booking.isPinned()
        && booking.phase() == BookingPhase.PLANNED
        && pinned.offerEarlierStart(booking, context);
  }

  private void moveAllUp(
      Collection<PlannedBooking> oldestFirst, List<SiteSlots> freedSites, Context context) {
    int left = DEPTH;
    for (Iterator<PlannedBooking> waiting = precedence.inOrder(oldestFirst).iterator();
        waiting.hasNext() && left > 0;
        left--) {
      PlannedBooking booking = waiting.next();
      SiteWindow old = booking.window();
      if (booking.isPinned()) {
        if ((freedSites.contains(old.site()) || contracts.left(booking.borrower()) != null)
            && offerEarlierStart(booking, context)) {
          freedSites.remove(old.site());
        }
      } else if (moveUp(booking, freedSites, context)) {
        if (!freedSites.contains(old.site())) {
          freedSites.add(old.site());
        }
        left =
            booking.window().startMs()
                    <= context.nowMs() + booking.window().leadMs() + settings.toleranceMs()
                ? DEPTH
                : left;
      }
    }
  }

  /** Moves one booking to its earliest fit at these sites, and returns whether it moved. */
  private boolean moveUp(PlannedBooking booking, List<SiteSlots> freedSites, Context context) {
    if (booking.phase() != BookingPhase.PLANNED || !booking.isMovable()) {
      return false;
    }
    SiteWindow best = earliest(booking, freedSites, context.nowMs());
    if (best == booking.window() || !isWorthConfirming(booking, best, context.nowMs())) {
      return false;
    }
    bookings.move(booking, best, context);
    return true;
  }

  private boolean isWorthConfirming(PlannedBooking booking, SiteWindow better, long nowMs) {
    SiteSlots site = booking.site();
    return !settings.rebooks()
        || better.site().isFirm()
        || site.waiting().size() <= MOST_CONFIRMED
        || better.startMs() - nowMs
            <= Math.max(
                (booking.window().startMs() - nowMs) / 2, better.leadMs() + settings.toleranceMs())
        || site.waiting().stream().limit(OLDEST).anyMatch(oldest -> oldest == booking);
  }

  private SiteWindow earliest(PlannedBooking booking, List<SiteSlots> freedSites, long nowMs) {
    Demand demand = booking.request().getDemand();
    SiteWindow best = booking.window();
    // Most windows keep their length and size as they move. Growth keeps its end instead, and a
    // soft request may change its size, so those need a fresh search even at their own site.
    boolean reshapes = demand.hasUntilMs() || demand.getMinSlots() < demand.getSlots();
    if (!demand.hasUntilMs()
        && (freedSites.contains(best.site()) || contracts.left(booking.borrower()) != null)) {
      best = earlierAtItsSite(booking, nowMs);
    }
    for (SiteSlots site : freedSites) {
      SiteWindow other =
          (reshapes || site != booking.site()) && suits(site, booking)
              ? earliestAt(site, booking, List.of(), nowMs)
              : null;
      best = other != null && isBetter(other, best, booking) ? other : best;
    }
    return best;
  }

  /** Another site or size is worth the messages only for a truly earlier start, or more slots. */
  private boolean isBetter(SiteWindow other, SiteWindow best, PlannedBooking booking) {
    return other.startMs() - other.leadMs()
            <= booking.window().startMs() - booking.window().leadMs()
        && (other.runAtMs() + settings.toleranceMs() < best.runAtMs()
            || (other.runAtMs() <= best.runAtMs() && other.slots() > best.slots()));
  }

  private static boolean suits(SiteSlots site, PlannedBooking booking) {
    Demand demand = booking.request().getDemand();
    return site.meets(demand)
        && site.capacityFor(demand) >= demand.getMinSlots()
        && (site == booking.site() || GatewayPolicies.shunMs(demand, site.name()) == 0)
        // A slower site would make a priced lease dearer than was agreed.
        && (site.speed() >= booking.window().speed() || booking.borrower().isEmpty());
  }

  /** The earliest window at a site with the minimum of slots, and as many more as are free then. */
  private @Nullable SiteWindow earliestAt(
      SiteSlots site, PlannedBooking booking, List<PlannedBooking> outranked, long nowMs) {
    Demand demand = booking.request().getDemand();
    WindowConstraints constraints =
        WindowConstraints.of(
            settings,
            site,
            demand,
            settings.toHolderMs(booking.request().getPathList(), demand),
            nowMs,
            false);
    SlotProfile free =
        site.onNodesFor(
            demand,
            Precedence.atSiteWithout(
                outranked,
                site,
                site == booking.site() ? without(booking, site.free()) : site.free()));
    long startMs =
        constraints
            .siteShape()
            .earliestIn(
                free,
                constraints.fromMs(),
                booking.window().runAtMs() - constraints.setupMs(),
                demand.getMinSlots());
    if (startMs == Times.NEVER
        || startMs > constraints.lastFitMs()
        || startMs + constraints.setupMs() > booking.window().runAtMs()) {
      return null;
    }
    int slots = Math.min(demand.getSlots(), settings.mostSlots(demand));
    slots = Math.min(slots, free.min(startMs, constraints.siteShape().endMs(startMs)));
    SlotProfile contract = contracts.left(booking.borrower());
    if (contract != null) {
      SlotProfile left =
          Precedence.underContractWithout(
              outranked, booking.borrower(), without(booking, contract));
      slots = Math.min(slots, left.min(startMs, constraints.shape().endMs(startMs)));
    }
    long creditSlotMs = contracts.debts().creditSlotMs(booking.borrower(), demand, booking.id());
    slots = Math.min(slots, Credits.slots(creditSlotMs, constraints.countedMs(startMs)));
    return slots >= demand.getMinSlots() ? constraints.window(startMs, slots) : null;
  }

  /** What would be free if this booking were not in the plan. */
  private static SlotProfile without(PlannedBooking booking, SlotProfile free) {
    SlotProfile copy = free.copy();
    copy.add(booking.window().startMs(), booking.window().endMs(), booking.slots());
    return copy;
  }

  /** Slides the window to the first start at which both the site and the contract have room. */
  private SiteWindow earlierAtItsSite(PlannedBooking booking, long nowMs) {
    SiteWindow window = booking.window();
    SiteSlots site = window.site();
    SlotProfile contract = contracts.left(booking.borrower());
    long spanMs = Times.minus(window.endMs(), window.startMs());

    long startMs =
        Math.max(
            nowMs + site.confirmMs(settings) + window.leadMs(),
            booking.request().getDemand().getNotBeforeMs() - window.setupMs());
    SlotProfile free = site.onNodesFor(booking.request().getDemand(), site.free());
    while (startMs < window.startMs()) {
      long siteMs = free.earliestMove(startMs, window.startMs(), spanMs, booking.slots());
      startMs =
          contract == null
              ? siteMs
              : contract.earliestMove(siteMs, window.startMs(), spanMs, booking.slots());
      if (startMs == siteMs) {
        break;
      }
    }
    return startMs < window.startMs() ? window.over(startMs, Times.plus(startMs, spanMs)) : window;
  }
}
