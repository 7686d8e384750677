package org.intergrid.gateway;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.intergrid.gateway.inventory.PlannedBooking;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.TrackedPermission;
import org.intergrid.gateway.policy.DebtBook;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.hosting.ComponentView;
import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.jspecify.annotations.Nullable;

/**
 * What a gateway shows its policies. Its work is each permission that it has issued or passed on.
 */
final class GatewayView implements ComponentView {
  private final GatewayState state;
  private final Supplier<DemandOrder> order;
  private final LongSupplier nowMs;

  GatewayView(GatewayState state, Supplier<DemandOrder> order, LongSupplier nowMs) {
    this.state = state;
    this.order = order;
    this.nowMs = nowMs;
  }

  @Override
  public ComponentKind component() {
    return ComponentKind.GATEWAY;
  }

  @Override
  public String name() {
    return state.settings.name();
  }

  @Override
  public int slots() {
    long slots = state.inventory.sites().stream().mapToLong(SiteSlots::capacity).sum();
    return (int) Math.min(slots, Integer.MAX_VALUE);
  }

  @Override
  public List<Work> running() {
    return state
        .granted()
        .map(tracked -> work(tracked, true, state.settings))
        .filter(work -> work.startMs() <= nowMs.getAsLong())
        .toList();
  }

  /** The work under the permission with this id, or null if there is no such permission. */
  @Nullable Work work(String id, boolean begun) {
    TrackedPermission tracked = state.inventory.find(id);
    tracked = tracked != null ? tracked : state.loans.tracked(id);
    return tracked == null || tracked.permission() == null
        ? null
        : work(tracked, begun, state.settings);
  }

  static Work work(TrackedPermission tracked, boolean begun, GatewaySettings settings) {
    Permission permission = Objects.requireNonNull(tracked.permission());
    PermissionRequest request = tracked.request();
    Demand demand = request.getDemand();
    Address next = tracked.downstream();
    return new Work(
        demand.getJobId(),
        demand.getUser(),
        demand.getHolder(),
        tracked.borrower().isEmpty() ? settings.name() : tracked.borrower(),
        tracked instanceof PlannedBooking ? "" : next.name(),
        permission.getSite(),
        false,
        permission.getSlots(),
        Math.max(1, Times.atSpeed(demand.getDurationMs(), permission.getSpeed())),
        demand.getNotBeforeMs(),
        request.hasQuotedRunMs() ? request.getQuotedRunMs() : Times.NEVER,
        begun ? startMs(permission, settings) : Times.NEVER);
  }

  /** When a permission's work begins, after its set-up, if nothing is late. */
  static long startMs(Permission permission, GatewaySettings settings) {
    return permission.hasRunFromMs()
        ? permission.getRunFromMs()
        : Math.max(permission.getStartMs(), permission.getRunByMs() - settings.delays().slackMs());
  }

  @Override
  public List<WaitingWork> waiting() {
    DemandOrder queue = order.get();
    Map<String, DemandOrder.WaitingDemand> waiting = new TreeMap<>();
    BiConsumer<Demand, String> add =
        (demand, borrower) -> waiting.putIfAbsent(demand.getId(), queue.describe(demand, borrower));
    state.negotiations.demands().forEach(demand -> add.accept(demand, ""));
    state.waitlist.forEachDemand(add);
    state
        .inventory
        .waiting()
        .forEach(booking -> add.accept(booking.request().getDemand(), booking.borrower()));
    return List.copyOf(queue.sorted(waiting.values(), each -> each));
  }

  @Override
  public List<PeerBalance> balances() {
    return state.contracts.peers().stream().map(this::balance).toList();
  }

  @Override
  public PeerBalance balance(String peer) {
    DebtBook debts = state.contracts.debts();
    return new PeerBalance(peer, debts.lentSlotMs(peer), debts.borrowedSlotMs(peer));
  }
}
