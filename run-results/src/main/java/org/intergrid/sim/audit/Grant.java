package org.intergrid.sim.audit;

import java.util.List;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.sim.audit.tables.ShortLists;
import org.jspecify.annotations.Nullable;

/** A booking or a loan that is open at one gateway, and its permission once there is one. */
final class Grant {
  @Nullable Permission permission;

  /**
   * What the site last agreed to hold, if this is the site's gateway. An extension moves only the
   * end below.
   */
  @Nullable ConfirmSlots confirmed;

  long confirmedEndMs;

  /** What was asked for, if this is the site's gateway. */
  PermissionRequest booked = PermissionRequest.getDefaultInstance();

  /** Which of its demand's places it is a part of, if this is the site's gateway. */
  int move;

  /** Whether this gateway issued the permission. */
  boolean issued;

  /** The gateway that this one lends it to, if any. */
  @Nullable String borrower;

  int slots;
  long startMs;
  long endMs;

  /** While an extension is pending: the end to go back to, and the limit that it would break. */
  long endBeforeMs;

  @Nullable String extensionBreach;

  private long countedUntilMs = Long.MIN_VALUE;
  private int leasedSlots = Integer.MAX_VALUE;

  private List<Occupancy> countedIn = List.of();

  void grant(Permission granted) {
    permission = granted;
    slots = granted.getSlots();
    startMs = granted.getStartMs();
    endMs = granted.getEndMs();
    endBeforeMs = endMs;
  }

  /** The site has ended or shrunk the lease, and so what it used until now is known. */
  void leaseCounted(long nowMs, int slotsLeft) {
    countedUntilMs = nowMs;
    leasedSlots = slotsLeft;
  }

  /** The slot time that it allows, beyond what has been counted as used. */
  long unusedSlotMs() {
    return Math.min(slots, leasedSlots) * Math.max(0, endMs - Math.max(startMs, countedUntilMs));
  }

  void countIn(Occupancy occupancy, long nowMs) {
    occupancy.advance(nowMs);
    occupancy.add(startMs, endMs, slots);
    countedIn = ShortLists.plus(countedIn, occupancy);
  }

  void change(int newSlots, long newEndMs) {
    for (int i = 0; i < countedIn.size(); i++) {
      Occupancy occupancy = countedIn.get(i);
      occupancy.add(startMs, endMs, -slots);
      if (newSlots > 0) {
        occupancy.add(startMs, newEndMs, newSlots);
      }
    }
    slots = newSlots;
    endMs = newEndMs;
  }
}
