package org.intergrid.gateway.inventory;

import java.util.Comparator;
import java.util.Objects;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PinnedWindow;
import org.jspecify.annotations.Nullable;

/** A booking in a gateway's plan. Only {@link SlotInventory} changes it, as it applies events. */
public final class PlannedBooking implements TrackedPermission {
  /** The two places of a demand that is moving have one number. */
  static final Comparator<PlannedBooking> OLDEST_FIRST =
      (a, b) -> a.number != b.number ? Long.compare(a.number, b.number) : a.id.compareTo(b.id);

  private final String id;
  private final PermissionRequest request;
  private final String borrower;
  private final long number;
  private final int ahead;
  private BookingPhase phase;
  private SiteWindow window;

  /** Set only while MOVING. */
  private @Nullable SiteWindow previous;

  /** Set from ISSUED on. */
  private @Nullable Permission permission;

  /** While EXTENDING, the end to go back to if the extension is refused. */
  private long endBeforeMs;

  /** If it is pinned: the earlier start that its origin was last told of, or NEVER. */
  private long offeredRunMs;

  PlannedBooking(Booking booking, SiteWindow window, @Nullable SiteWindow previous) {
    request = booking.getRequest();
    id = request.getId();
    borrower = borrowerOf(request);
    number = booking.getNumber();
    ahead = booking.getAhead();
    phase = BookingPhase.of(booking);
    this.window = window;
    this.previous = previous;
    permission = booking.hasPermission() ? booking.getPermission() : null;
    endBeforeMs = booking.getEndBeforeMs();
    offeredRunMs = booking.hasOfferedRunMs() ? booking.getOfferedRunMs() : Times.NEVER;
  }

  static String borrowerOf(PermissionRequest request) {
    return request.getPathCount() > 1 ? request.getPath(request.getPathCount() - 2) : "";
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

  /** Under a queue order: how many were ahead of it when it was planned. */
  int ahead() {
    return ahead;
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

  /** How long it counts for against max-debt. Each renewal of an open-ended one adds to that. */
  long countedMs(long slackMs) {
    return permission == null
        ? window.countedMs(slackMs)
        : permission.getEndMs() - permission.getStartMs();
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

  /** When its work is to begin. */
  public long runAtMs() {
    return window.runAtMs();
  }

  /**
   * Whether this gateway may move it unasked. It may not if something beyond its own plan counts on
   * the time: a limited contract further up the path, or the other parts of a co-allocation.
   */
  boolean isMovable() {
    return request.getSite().isEmpty()
        && (request.getHeldBack()
            ? !request.hasAllowance()
            : request.getPathCount() <= 2 && !request.getDemand().getAdvance());
  }

  /** Whether only its origin may move it. */
  boolean isPinned() {
    return request.getHeldBack() && !isMovable();
  }

  /** Whether it could yet start sooner, and so gets its permission only when that is due. */
  boolean isHeldBack() {
    Demand demand = request.getDemand();
    return (request.getHeldBack() || isMovable())
        && !(demand.getAdvance() && window.runAtMs() <= demand.getNotBeforeMs());
  }

  long offeredRunMs() {
    return offeredRunMs;
  }

  void offer(long runAtMs) {
    offeredRunMs = runAtMs;
  }

  /** The word that tells its origin of it. */
  BookingPromised promise() {
    BookingPromised.Builder promise =
        BookingPromised.newBuilder()
            .setId(id)
            .setIssueByMs(window.startMs() - window.leadMs())
            .setRunAtMs(window.runAtMs());
    if (isPinned()) {
      PinnedWindow.Builder pinned =
          PinnedWindow.newBuilder()
              .setSite(site().name())
              .setSlots(slots())
              .setStartMs(window.startMs())
              .setEndMs(window.endMs());
      promise.setPinned(
          offeredRunMs == Times.NEVER ? pinned : pinned.setCouldRunAtMs(offeredRunMs));
    }
    return promise.build();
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
        window.toBooking(request).setNumber(number).setAhead(ahead).setConfirming(isConfirming());
    if (previous != null) {
      booking.setBefore(previous.toMove(id, false));
    }
    if (permission != null) {
      booking.setPermission(permission);
    }
    if (isExtending()) {
      booking.setEndBeforeMs(endBeforeMs);
    }
    if (offeredRunMs != Times.NEVER) {
      booking.setOfferedRunMs(offeredRunMs);
    }
    return booking.build();
  }
}
