package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Takes the windows of bookings and loans from what sites and contracts have left. While a demand
 * moves it has two places, of which only one will be used, so what they have in common is taken
 * once. Only events change it.
 */
public final class SlotCharges {
  /** A window that one request takes from a site's or a contract's account. */
  private record Charge(
      PermissionRequest request,
      SlotProfile account,
      long startMs,
      long endMs,
      int slots,
      boolean granted,
      int move) {
    Charge asGranted() {
      return new Charge(request, account, startMs, endMs, slots, true, move);
    }
  }

  private final Map<String, List<Charge>> byDemand = new HashMap<>();

  /**
   * Takes a window from an account.
   *
   * @param account null for a contract with no limit
   * @param granted whether its permission is out
   */
  public void take(
      PermissionRequest request,
      @Nullable SlotProfile account,
      long startMs,
      long endMs,
      int slots,
      boolean granted) {
    if (account != null && slots > 0) {
      List<Charge> others =
          byDemand.computeIfAbsent(request.getDemand().getId(), id -> new ArrayList<>(2));
      Charge charge =
          new Charge(
              request, account, startMs, endMs, slots, granted, request.getDemand().getMove());
      book(charge, others, -1);
      others.add(charge);
    }
  }

  /** For a demand with only one place, whose permission changes nothing that it takes. */
  @SuppressWarnings("ReferenceEquality") // A booking and a loan can have equal requests.
  void markGranted(PermissionRequest request) {
    List<Charge> charges = chargesOf(request.getDemand());
    for (int i = 0; i < charges.size(); i++) {
      if (charges.get(i).request == request) {
        charges.set(i, charges.get(i).asGranted());
      }
    }
  }

  /** Gives back all that a request has taken. */
  @SuppressWarnings("ReferenceEquality") // A booking and a loan can have equal requests.
  public void giveBack(PermissionRequest request) {
    List<Charge> charges = byDemand.get(request.getDemand().getId());
    if (charges == null) {
      return;
    }
    for (int i = charges.size() - 1; i >= 0; i--) {
      if (charges.get(i).request == request) {
        book(charges.remove(i), charges, 1);
      }
    }
    if (charges.isEmpty()) {
      byDemand.remove(request.getDemand().getId());
    }
  }

  /** Adds to an account, or takes from it, what a charge needs beyond its demand's others. */
  private static void book(Charge charge, List<Charge> others, int sign) {
    boolean shares = false;
    for (int i = 0; i < others.size(); i++) {
      shares |= others.get(i).account == charge.account && others.get(i).move() != charge.move();
    }
    if (!shares) {
      charge.account.add(charge.startMs, charge.endMs, sign * charge.slots);
      return;
    }
    List<Charge> all = new ArrayList<>(others);
    all.add(charge);
    charge.account.add(taken(all, charge.account), sign);
    charge.account.add(taken(others, charge.account), -sign);
  }

  /**
   * What a demand takes from an account: at each time, the most that any one move needs. Slots
   * under permissions count in full, because a site keeps them for each.
   */
  private static Steps taken(List<Charge> charges, SlotProfile account) {
    Map<Integer, SlotProfile> byMove = new TreeMap<>();
    SlotProfile most = new SlotProfile(0);
    for (Charge charge : charges) {
      if (charge.account == account) {
        byMove
            .computeIfAbsent(charge.move(), move -> new SlotProfile(0))
            .add(charge.startMs, charge.endMs, charge.slots);
        most.add(charge.startMs, charge.endMs, charge.granted ? charge.slots : 0);
      }
    }
    for (SlotProfile slots : byMove.values()) {
      most = SlotProfile.combine(most, slots, Long.MIN_VALUE, Math::max);
    }
    return most.steps(Long.MIN_VALUE, Times.NEVER);
  }

  /** What an account has for a demand. One that is moving may use its old place again. */
  public SlotProfile availableTo(Demand demand, SlotProfile account) {
    if (oldPlaceStartMs(demand, account) == Times.NEVER) {
      return account;
    }
    List<Charge> charges = chargesOf(demand);
    SlotProfile available = account.copy();
    available.add(taken(charges, account), 1);
    for (Charge charge : charges) {
      if (charge.account == account && charge.move() == demand.getMove()) {
        available.add(charge.startMs, charge.endMs, -charge.slots);
      }
    }
    return available;
  }

  /** The fewest slots that {@link #availableTo} has in a window. It seldom needs a copy. */
  public int least(Demand demand, SlotProfile account, long startMs, long endMs) {
    long oldMs = oldPlaceStartMs(demand, account);
    if (oldMs >= endMs) {
      return account.min(startMs, endMs);
    }
    return oldMs > startMs && account.min(startMs, oldMs) <= 0
        ? 0
        : availableTo(demand, account).min(startMs, endMs);
  }

  long oldPlaceStartMs(Demand demand, SlotProfile account) {
    long startMs = Times.NEVER;
    if (demand.getMove() != 0) {
      for (Charge charge : chargesOf(demand)) {
        if (charge.account == account && charge.move() != demand.getMove()) {
          startMs = Math.min(startMs, charge.startMs);
        }
      }
    }
    return startMs;
  }

  /**
   * Whether a window relies on slots that another place of its demand has a permission for. Only
   * the site's word frees those, so this one may not have a permission too.
   */
  public boolean reliesOnGranted(
      Demand demand, @Nullable SlotProfile account, long startMs, long endMs, int slots) {
    for (Charge charge : chargesOf(demand)) {
      if (charge.account == account && charge.granted && charge.move() != demand.getMove()) {
        long fromMs = Math.max(startMs, charge.startMs);
        long toMs = Math.min(endMs, charge.endMs);
        if (fromMs < toMs && !charge.account.fits(fromMs, toMs, slots)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a demand holds both its old place and its new one at this gateway. */
  public boolean hasTwoPlaces(Demand demand) {
    for (Charge charge : chargesOf(demand)) {
      if (charge.move() != demand.getMove()) {
        return true;
      }
    }
    return false;
  }

  /** The ids of the requests that hold the demand's other places at this gateway. */
  List<String> otherPlaces(Demand demand) {
    List<String> ids = new ArrayList<>(0);
    for (Charge charge : chargesOf(demand)) {
      if (charge.move() != demand.getMove()) {
        ids.add(charge.request.getId());
      }
    }
    // The order of the charges depends on whether they came from a snapshot.
    ids.sort(null);
    return ids;
  }

  private List<Charge> chargesOf(Demand demand) {
    return byDemand.getOrDefault(demand.getId(), List.of());
  }
}
