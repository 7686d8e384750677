package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PermissionRequest;
import org.jspecify.annotations.Nullable;

/**
 * Says whose slots a demand may take, under a queue order other than first come. The first few
 * demands in the order are planned as if the waiting bookings behind them were not there. Those
 * that are then in the way are dropped, and their own gateways book them afresh. It records
 * nothing.
 */
public final class Precedence {
  /**
   * Each that is planned so may displace the next, so every further one would cost a negotiation
   * for each arrival.
   */
  private static final int PLANNED_FIRST = 4;

  /** This ends a decision even if a policy's ranks contradict one another. */
  private static final int MOST_DISPLACED_AT_ONCE = 256;

  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final DemandOrder order;

  /** In this decision. It is no part of the gateway's state. */
  private int displaced;

  public Precedence(ContractBook contracts, SlotInventory inventory, DemandOrder order) {
    this.contracts = contracts;
    this.inventory = inventory;
    this.order = order;
  }

  public void beginDecision() {
    displaced = 0;
  }

  public boolean isFirstCome() {
    return order.isFirstCome();
  }

  /** Bookings that are given oldest first, in queue order. */
  Collection<PlannedBooking> inOrder(Collection<PlannedBooking> oldestFirst) {
    return isFirstCome()
        ? oldestFirst
        : order.sorted(
            oldestFirst,
            booking -> order.describe(booking.request().getDemand(), booking.borrower()));
  }

  /** The waiting bookings that may take others' slots: those of the first few demands. */
  List<PlannedBooking> first() {
    Set<String> demands = new HashSet<>();
    List<PlannedBooking> first = new ArrayList<>();
    for (PlannedBooking booking : inOrder(inventory.waiting())) {
      if (demands.add(booking.request().getDemand().getId()) && demands.size() > PLANNED_FIRST) {
        break;
      }
      first.add(booking);
    }
    return first;
  }

  /** The turn of the first waiting booking that could move up into so many slots, if any could. */
  public DemandOrder.@Nullable Turn firstWithin(int slots) {
    DemandOrder.Turn first = null;
    for (PlannedBooking booking : inventory.waiting()) {
      if (booking.isMovable() && booking.request().getDemand().getMinSlots() <= slots) {
        DemandOrder.Turn turn = turn(booking);
        first = first == null || turn.isBefore(first) ? turn : first;
      }
    }
    return first;
  }

  private DemandOrder.Turn turn(PlannedBooking booking) {
    return order.turn(booking.request().getDemand(), booking.borrower());
  }

  /**
   * How many demands with waiting bookings are ahead of a request, up to the few that are planned
   * first.
   */
  int ahead(PermissionRequest request) {
    if (isFirstCome()) {
      return 0;
    }
    DemandOrder.Turn turn = order.turn(request.getDemand(), PlannedBooking.borrowerOf(request));
    return (int)
        inventory.waiting().stream()
            .map(this::turn)
            .filter(other -> other.isBefore(turn) && !other.demandId().equals(turn.demandId()))
            .map(DemandOrder.Turn::demandId)
            .distinct()
            .limit(PLANNED_FIRST)
            .count();
  }

  /** The waiting bookings whose slots a demand may take, oldest first. */
  List<PlannedBooking> outrankedBy(Demand demand, String borrower) {
    if (isFirstCome() || inventory.waiting().isEmpty() || displaced >= MOST_DISPLACED_AT_ONCE) {
      return List.of();
    }
    DemandOrder.Turn turn = order.turn(demand, borrower);
    List<PlannedBooking> behind = new ArrayList<>();
    Set<String> ahead = new HashSet<>();
    for (PlannedBooking booking : inventory.waiting()) {
      Demand other = booking.request().getDemand();
      if (other.getId().equals(demand.getId())) {
        continue;
      }
      if (turn(booking).isBefore(turn)) {
        if (ahead.add(other.getId()) && ahead.size() == PLANNED_FIRST) {
          return List.of();
        }
      } else if (booking.previous() == null && !inventory.charges().hasTwoPlaces(other)) {
        // One that is in the middle of a move shares its slots with its other place.
        behind.add(booking);
      }
    }
    return behind;
  }

  /**
   * Whether a booking that only its origin can move should be planned afresh: it has come forward
   * in the queue, and one that is behind it would start first. This counts as a displacement.
   */
  boolean isDueForNewPlan(PlannedBooking pinned) {
    Demand demand = pinned.request().getDemand();
    boolean due =
        !inventory.charges().hasTwoPlaces(demand)
            && ahead(pinned.request()) < pinned.ahead()
            && outrankedBy(demand, pinned.borrower()).stream()
                .anyMatch(
                    other ->
                        other.runAtMs() < pinned.runAtMs()
                            && (other.site() == pinned.site()
                                || other.borrower().equals(pinned.borrower())));
    displaced += due ? 1 : 0;
    return due;
  }

  /** What a site would have free without these bookings. It may be the profile that was given. */
  static SlotProfile atSiteWithout(List<PlannedBooking> gone, SiteSlots site, SlotProfile free) {
    return without(gone, booking -> booking.site() == site, free);
  }

  /** Likewise, for a borrower's contract. */
  static SlotProfile underContractWithout(
      List<PlannedBooking> gone, String borrower, SlotProfile left) {
    return without(gone, booking -> booking.borrower().equals(borrower), left);
  }

  private static SlotProfile without(
      List<PlannedBooking> gone, Predicate<PlannedBooking> counted, SlotProfile free) {
    SlotProfile more = free;
    for (PlannedBooking booking : gone) {
      if (counted.test(booking)) {
        more = more == free ? free.copy() : more;
        add(more, booking.window(), 1);
      }
    }
    return more;
  }

  private static void add(SlotProfile profile, SiteWindow window, int sign) {
    profile.add(window.startMs(), window.endMs(), sign * window.slots());
  }

  /**
   * The bookings that must go for a request to have a window, or null if that would not be enough.
   * As many are spared as can be, from the head of the queue on.
   *
   * @param moving the request's booking, if it has one and leaves it for that window
   */
  @Nullable List<PlannedBooking> inTheWay(
      Demand demand, String borrower, SiteWindow window, @Nullable PlannedBooking moving) {
    SiteSlots site = window.site();
    List<PlannedBooking> overlapping =
        outrankedBy(demand, borrower).stream()
            .filter(
                other ->
                    other.window().startMs() < window.endMs() && window.startMs() < other.endMs())
            .toList();
    List<PlannedBooking> gone = new ArrayList<>(overlapping);
    SlotProfile contract = contracts.left(borrower);
    SlotProfile atSite = site.free();
    if (moving != null) {
      gone.add(moving);
    } else {
      atSite = inventory.charges().availableTo(demand, atSite);
      contract = contract == null ? null : inventory.charges().availableTo(demand, contract);
    }
    atSite = atSiteWithout(gone, site, atSite).copy();
    SlotProfile underContract =
        contract == null
            ? new SlotProfile(window.slots())
            : underContractWithout(gone, borrower, contract).copy();
    if (!fits(window, atSite, underContract)) {
      return null;
    }
    List<PlannedBooking> victims = new ArrayList<>();
    for (PlannedBooking other : inOrder(overlapping)) {
      int atThisSite = other.site() == site ? 1 : 0;
      int underThisContract = contract != null && other.borrower().equals(borrower) ? 1 : 0;
      add(atSite, other.window(), -atThisSite);
      add(underContract, other.window(), -underThisContract);
      if (!fits(window, atSite, underContract)) {
        add(atSite, other.window(), atThisSite);
        add(underContract, other.window(), underThisContract);
        victims.add(other);
      }
    }
    displaced += victims.size();
    return victims;
  }

  private static boolean fits(SiteWindow window, SlotProfile atSite, SlotProfile underContract) {
    // A site asserts nothing beyond its horizon, which only an open-ended window passes.
    long siteEndMs =
        window.endMs() == Times.NEVER ? window.site().assertion().getEndMs() : window.endMs();
    return atSite.fits(window.startMs(), siteEndMs, window.slots())
        && underContract.fits(window.startMs(), window.endMs(), window.slots());
  }
}
