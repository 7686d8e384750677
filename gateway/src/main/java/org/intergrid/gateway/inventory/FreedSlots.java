package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.gateway.policy.ContractBook;
import org.jspecify.annotations.Nullable;

/**
 * Notes where slots come free during one decision, so that they are given out once, at its end. It
 * is empty between decisions, and so is no part of the gateway's state.
 */
public final class FreedSlots {
  private final ContractBook contracts;
  private final List<SiteSlots> sites = new ArrayList<>();
  private boolean any;
  private List<SiteSlots> withRoom = new ArrayList<>();
  private List<String> borrowersWithRoom = new ArrayList<>();

  /** Where a demand on the waitlist may now be able to start. */
  public record FreshRoom(List<SiteSlots> sites, List<String> borrowers) {}

  public FreedSlots(ContractBook contracts) {
    this.contracts = contracts;
  }

  /** Slots that the plan did not count on are free at a site. */
  public void cameFreeAt(SiteSlots site) {
    any = true;
    addOnce(sites, site);
    mayHaveRoomAt(site);
  }

  /**
   * A loan in transit has ended, which leaves room under its borrower's contract but at no site.
   */
  public void cameFreeUnderContract(String borrower) {
    any = true;
    mayHaveRoomUnder(borrower);
  }

  /** This is no news to the plan, but may be to demands that are booked elsewhere. */
  public void mayHaveRoomAt(SiteSlots site) {
    addOnce(withRoom, site);
  }

  /** Likewise, for slots that were a borrower's. */
  public void mayHaveRoomFor(String borrower, SiteSlots site) {
    mayHaveRoomAt(site);
    mayHaveRoomUnder(borrower);
  }

  public void mayHaveRoomUnder(String borrower) {
    if (contracts.left(borrower) != null) {
      addOnce(borrowersWithRoom, borrower);
    }
  }

  /** A borrower's contract has changed, and may have lost its limit. */
  public void contractChanged(String borrower) {
    addOnce(borrowersWithRoom, borrower);
  }

  /** Whether the plan has nothing new to move into. */
  public boolean isEmpty() {
    return !any;
  }

  public List<SiteSlots> sites() {
    return sites;
  }

  void clear() {
    any = false;
    sites.clear();
  }

  /** The room that has been noted since the last call, or null if there is none. */
  public @Nullable FreshRoom takeRoom() {
    if (withRoom.isEmpty() && borrowersWithRoom.isEmpty()) {
      return null;
    }
    FreshRoom room = new FreshRoom(withRoom, borrowersWithRoom);
    withRoom = new ArrayList<>();
    borrowersWithRoom = new ArrayList<>();
    return room;
  }

  private static <T> void addOnce(List<T> few, T item) {
    if (!few.contains(item)) {
      few.add(item);
    }
  }
}
