package org.intergrid.gateway.inventory;

import java.util.Objects;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.jspecify.annotations.Nullable;

/** A booking in a gateway's plan. Only {@link SlotInventory} changes it, as it applies events. */
public final class PlannedBooking implements TrackedPermission {
  private final String id;
  private final PermissionRequest request;
  private final String borrower;
  private final long number;
  private BookingPhase phase;
  private SiteWindow window;

  /** Set only while MOVING. */
  private @Nullable SiteWindow previous;

  /** Set from ISSUED on. */
  private @Nullable Permission permission;

  /** While EXTENDING, the end to go back to if the extension is refused. */
  private long endBeforeMs;

  PlannedBooking(Booking booking, SiteWindow window, @Nullable SiteWindow previous) {
    request = booking.getRequest();
    id = request.getId();
    borrower = request.getPathCount() > 1 ? request.getPath(request.getPathCount() - 2) : "";
    number = booking.getNumber();
    phase = BookingPhase.of(booking);
    this.window = window;
    this.previous = previous;
    permission = booking.hasPermission() ? booking.getPermission() : null;
    endBeforeMs = booking.getEndBeforeMs();
  }

  String id() {
    return id;
  }

  @Override
  public PermissionRequest request() {
    return request;
  }

  @Override
  public String borrower() {
    return borrower;
  }

  /** Bookings are numbered as they are made, and move up in that order. */
  long number() {
    return number;
  }

  BookingPhase phase() {
    return phase;
  }

  SiteWindow window() {
    return window;
  }

  /** The window that it goes back to if the site refuses its move, or null if it is not moving. */
  @Nullable SiteWindow previous() {
    return previous;
  }

  public SiteSlots site() {
    return window.site();
  }

  int slots() {
    return window.slots();
  }

  /** Where its window ends in the plan, which is NEVER if it is open-ended. */
  public long endMs() {
    return window.endMs();
  }

  /** Whether its window is at this site, or it would go back there if its move failed. */
  public boolean restsOn(SiteSlots site) {
    return window.site() == site || (previous != null && previous.site() == site);
  }

  /** Whether a site's answer about its window is awaited. */
  boolean isConfirming() {
    return phase == BookingPhase.CONFIRMING || phase == BookingPhase.MOVING;
  }

  public boolean isIssued() {
    return phase == BookingPhase.ISSUED || phase == BookingPhase.EXTENDING;
  }

  @Override
  public boolean isExtending() {
    return phase == BookingPhase.EXTENDING;
  }

  /**
   * Whether it may move, and so gets its permission only when that is due. A booking cannot move if
   * it is tied to something beyond this gateway's plan: contracts further up its path, the other
   * parts of a co-allocation, or a start time that was asked for.
   */
  boolean isMovable() {
    return request.getPathCount() <= 2
        && request.getSite().isEmpty()
        && !request.getDemand().getAdvance();
  }

  @Override
  public @Nullable Permission permission() {
    return permission == null ? null : permission.toBuilder().setSlots(slots()).build();
  }

  @Override
  public Address downstream() {
    return site().address();
  }

  void confirm() {
    enter(BookingPhase.PLANNED);
    previous = null;
  }

  void moveTo(SiteWindow target, boolean confirming) {
    enter(confirming ? BookingPhase.MOVING : BookingPhase.PLANNED);
    previous = confirming ? window : null;
    window = target;
  }

  void issue(Permission issued) {
    enter(BookingPhase.ISSUED);
    permission = issued;
  }

  void reserveExtension(long endMs) {
    enter(BookingPhase.EXTENDING);
    Permission current = Objects.requireNonNull(permission());
    endBeforeMs = current.getEndMs();
    replacePermission(current.toBuilder().setEndMs(endMs).build());
  }

  void settleExtension(boolean granted) {
    enter(BookingPhase.ISSUED);
    Permission.Builder settled = Objects.requireNonNull(permission()).toBuilder();
    replacePermission(
        (granted ? settled.setVersion(settled.getVersion() + 1) : settled.setEndMs(endBeforeMs))
            .build());
  }

  private void replacePermission(Permission changed) {
    permission = changed;
    // An open-ended booking's window never ends, wherever its permission does.
    if (!changed.getOpenEnded()) {
      window = window.over(window.startMs(), changed.getEndMs());
    }
  }

  void shrinkTo(int slots) {
    window = window.withSlots(slots);
  }

  void enter(BookingPhase next) {
    phase = BookingPhase.TRANSITIONS.move(id, phase, next);
  }

  Booking snapshot() {
    Booking.Builder booking =
        window.toBooking(request).setNumber(number).setConfirming(isConfirming());
    if (previous != null) {
      booking.setBefore(previous.toMove(id, false));
    }
    if (permission != null) {
      booking.setPermission(permission);
    }
    if (isExtending()) {
      booking.setEndBeforeMs(endBeforeMs);
    }
    return booking.build();
  }
}
