package org.intergrid.rma.leases;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.intergrid.protocol.lifecycle.HoldLifeCycle;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.DeferredRedemption;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldPlaced;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.HoldState;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.LeaseAdvanced;
import org.intergrid.protocol.wire.LeaseProlonged;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.NetworkNoted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNoted;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.RedemptionDeferred;
import org.intergrid.protocol.wire.RedemptionRefused;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.jspecify.annotations.Nullable;

/**
 * The slots that a site holds for its grid, from confirmation to release. Only events change it.
 */
public final class HoldBook {
  private final CapacityBook capacity;
  private final Map<String, HoldState.Builder> holds = new HashMap<>();
  private final SharedHolds shared = new SharedHolds();
  private final Timers timers = new Timers();

  final RedemptionBook redemptions = new RedemptionBook();
  final DowntimeBook downtime = new DowntimeBook();
  final ReportBook reports = new ReportBook();
  private long slackMs;
  private long returnCount;

  /** When a redemption, a report or a settlement that has been put off is due. Most never are. */
  private long deferredWakeMs = Times.NEVER;

  public HoldBook(CapacityBook capacity) {
    this.capacity = capacity;
  }

  public void configure(SiteConfig config) {
    slackMs = config.getTiming().getSlackMs();
  }

  public @Nullable HoldStateOrBuilder find(String id) {
    return holds.get(id);
  }

  /** The hold, but only if it is in this phase. */
  @Nullable HoldStateOrBuilder find(String id, HoldPhase phase) {
    HoldStateOrBuilder hold = holds.get(id);
    return hold != null && hold.getPhase() == phase ? hold : null;
  }

  public long nextWakeMs() {
    return Math.min(timers.nextMs(), deferredWakeMs);
  }

  private void deriveDeferredWake() {
    deferredWakeMs =
        Math.min(redemptions.nextWakeMs(), Math.min(reports.nextWakeMs(), downtime.nextWakeMs()));
  }

  /** The first hold whose timer is due. It stays due until an event moves it on. */
  @Nullable HoldStateOrBuilder due(long nowMs) {
    String id = timers.due(nowMs);
    return id == null ? null : edit(id);
  }

  /** The latest start first: the order in which they are given up. */
  List<HoldStateOrBuilder> newestFirst() {
    List<HoldStateOrBuilder> all = new ArrayList<>(holds.values());
    all.sort(
        Comparator.comparingLong(HoldStateOrBuilder::getStartMs)
            .thenComparing(HoldStateOrBuilder::getId)
            .reversed());
    return all;
  }

  /** The slots that are in use now. */
  int leasedSlots(long nowMs) {
    int slots = 0;
    for (HoldState.Builder hold : holds.values()) {
      slots += Holds.isRunningGuest(hold, nowMs) ? hold.getSlots() : 0;
    }
    return slots;
  }

  /** The leases whose work is due to end, in the order of their ids. */
  List<HoldStateOrBuilder> workDue(long nowMs) {
    return holds.values().stream()
        .filter(hold -> hold.getPhase() == HoldPhase.WORKING && hold.getDueMs() <= nowMs)
        .<HoldStateOrBuilder>map(hold -> hold)
        .sorted(Comparator.comparing(HoldStateOrBuilder::getId))
        .toList();
  }

  public boolean isEmpty() {
    return holds.isEmpty()
        && !redemptions.anyDeferred()
        && reports.ids().isEmpty()
        && !downtime.anyUnsettled();
  }

  /**
   * Rises whenever a hold returns slots to local jobs. No snapshot has it, so compare it only
   * within one decision.
   */
  public long returnCount() {
    return returnCount;
  }

  /** Adds the holds that were confirmed on estimates, which are missing from the free slots. */
  public void addConfirmedTo(SlotProfile profile) {
    for (HoldState.Builder hold : holds.values()) {
      List<HoldState.Builder> group = shared.groupOf(hold);
      if (!Holds.isFirm(hold) && group.get(0).getId().equals(hold.getId())) {
        SharedHolds.add(profile, group, 1);
      }
    }
  }

  /** The earliest of the holds' starts that passes a test, or NEVER. */
  public long firstStartMs(LongPredicate counted) {
    return holds.values().stream()
        .mapToLong(HoldStateOrBuilder::getStartMs)
        .filter(counted)
        .min()
        .orElse(Times.NEVER);
  }

  /** Adds the slots that a confirmation may count on: those of the holds that it replaces. */
  public void addReplacedTo(SlotProfile profile, ConfirmSlots wanted) {
    shared.addReplacedTo(profile, holds.get(wanted.getId()), replacedBy(wanted));
  }

  /** The hold whose group a confirmation is to be in, if there is one. */
  public @Nullable HoldStateOrBuilder groupMemberFor(ConfirmSlots wanted) {
    HoldStateOrBuilder replaced = replacedBy(wanted);
    return replaced != null ? replaced : holds.get(wanted.getId());
  }

  private HoldState.@Nullable Builder replacedBy(ConfirmSlots wanted) {
    HoldState.Builder named =
        wanted.getSharesWith().isEmpty() ? null : holds.get(wanted.getSharesWith());
    return named != null && Holds.awaitsPermission(named) && !named.getId().equals(wanted.getId())
        ? named
        : null;
  }

  /** The slots that firm permissions cover. An open-ended one counts up to its next renewal. */
  public SlotProfile firmlyPermitted() {
    SlotProfile permitted = new SlotProfile(0);
    for (HoldStateOrBuilder hold : newestFirst()) {
      if (Holds.isFirm(hold)) {
        permitted.add(hold.getStartMs(), hold.getPermission().getEndMs(), hold.getSlots());
      }
    }
    return permitted;
  }

  /** Returns whether the event was about a hold. */
  public boolean apply(Message event, long atMs) {
    if (event instanceof LeaseAdvanced advanced) {
      HoldState.Builder hold = enter(edit(advanced.getId()), advanced.getPhase());
      if (advanced.getMachinesCount() > 0) {
        hold.clearMachines().addAllMachines(advanced.getMachinesList());
      }
      hold.clearServices();
      if (advanced.getServicesCount() > 0) {
        hold.addAllServices(advanced.getServicesList());
      }
      setTimer(hold, advanced.getDueMs());
    } else if (event instanceof SlotsConfirmed confirmed) {
      confirm(confirmed);
    } else if (event instanceof HoldPlaced placed) {
      place(edit(placed.getId()).clearShares().addAllShares(placed.getSharesList()));
    } else if (event instanceof PermissionNoted noted) {
      note(noted.getPermission());
    } else if (event instanceof PermissionRedeemed redeemed) {
      HoldState.Builder hold = edit(redeemed.getRedemption().getPermission().getId());
      undefer(hold.getId());
      setTimer(
          enter(hold, HoldPhase.REDEEMED).setRedemption(redeemed.getRedemption()).clearIssued(),
          Math.max(atMs, hold.getStartMs()));
    } else if (event instanceof LeaseStarted started) {
      HoldState.Builder hold = enter(edit(started.getId()), HoldPhase.FETCHING).setSinceMs(atMs);
      if (hold.getPermission().getBillingMs() > 0) {
        hold.setBilledFromMs(atMs);
      }
    } else if (event instanceof HoldReleased released) {
      release(Objects.requireNonNull(holds.remove(released.getId())), atMs);
    } else if (event instanceof LeaseShrunk shrunk) {
      shrink(edit(shrunk.getId()), shrunk, atMs);
      place(edit(shrunk.getId()).clearShares().addAllShares(shrunk.getSharesList()));
    } else if (event instanceof HoldExtended extended) {
      extend(edit(extended.getId()), extended.getEndMs());
    } else if (event instanceof LeaseProlonged prolonged) {
      setTimer(
          edit(prolonged.getId()).setProlongedUntilMs(prolonged.getEndMs()), prolonged.getEndMs());
    } else if (event instanceof RedemptionDeferred early) {
      redemptions.defer(
          DeferredRedemption.newBuilder()
              .setRedemption(early.getRedemption())
              .setUntilMs(atMs + slackMs)
              .build());
      deriveDeferredWake();
    } else if (event instanceof RedemptionRefused refused) {
      undefer(refused.getId());
    } else if (event instanceof NetworkNoted noted) {
      edit(noted.getId()).setNetwork(noted.getNetwork());
    } else if (reports.apply(event) || downtime.apply(event)) {
      deriveDeferredWake();
    } else {
      return false;
    }
    return true;
  }

  private void undefer(String id) {
    if (deferredWakeMs != Times.NEVER) {
      redemptions.undefer(id);
      deriveDeferredWake();
    }
  }

  private HoldState.Builder edit(String id) {
    return Objects.requireNonNull(holds.get(id), id);
  }

  private static HoldState.Builder enter(HoldState.Builder hold, HoldPhase phase) {
    return hold.setPhase(HoldLifeCycle.TRANSITIONS.move(hold.getId(), hold.getPhase(), phase));
  }

  private static HoldState.Builder window(String id, int slots, long startMs, long endMs) {
    return HoldState.newBuilder().setId(id).setSlots(slots).setStartMs(startMs).setEndMs(endMs);
  }

  /** Brings the nodes up to date with a hold, at a site that has them. */
  private void place(HoldStateOrBuilder hold) {
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      nodes.put(hold);
    }
  }

  private void confirm(SlotsConfirmed confirmed) {
    ConfirmSlots wanted = confirmed.getHold();
    HoldState.Builder replaced = replacedBy(wanted);
    if (replaced != null && replaced.getGroup().isEmpty()) {
      shared.giveBack(replaced, capacity.free());
      shared.take(replaced.setGroup(replaced.getId()), capacity.free());
    }
    HoldState.Builder member = replaced != null ? replaced : holds.get(wanted.getId());
    HoldState.Builder hold =
        window(wanted.getId(), wanted.getSlots(), wanted.getStartMs(), wanted.getEndMs())
            .setGroup(member == null ? "" : member.getGroup())
            .setDueMs(wanted.getStartMs() + slackMs);
    if (confirmed.getSharesCount() > 0) {
      hold.addAllShares(confirmed.getSharesList());
    }
    if (confirmed.hasTerms()) {
      hold.setTerms(confirmed.getTerms());
    }
    put(confirmed.hasResources() ? hold.setResources(confirmed.getResources()) : hold);
  }

  private void note(Permission permission) {
    long lapseMs = Math.min(permission.getRunByMs(), permission.getStartMs() + slackMs);
    HoldState.Builder confirmed = holds.get(permission.getId());
    if (confirmed != null) {
      for (HoldState.Builder other : shared.groupOf(confirmed)) {
        other.setSuperseded(!other.getId().equals(confirmed.getId()));
      }
      setTimer(enter(confirmed, HoldPhase.PERMITTED).setPermission(permission), lapseMs);
    } else {
      long endMs = permission.getOpenEnded() ? Times.NEVER : permission.getEndMs();
      put(
          window(permission.getId(), permission.getSlots(), permission.getStartMs(), endMs)
              .setPhase(HoldPhase.PERMITTED)
              .setPermission(permission)
              .setDueMs(lapseMs));
    }
  }

  private void put(HoldState.Builder hold) {
    HoldState.Builder old = holds.put(hold.getId(), hold);
    if (old != null) {
      HoldLifeCycle.TRANSITIONS.move(hold.getId(), old.getPhase(), hold.getPhase());
      giveBack(old);
    }
    shared.take(hold, source(hold));
    place(hold);
    setTimer(hold, hold.getDueMs());
  }

  private void release(HoldState.Builder hold, long atMs) {
    if (hold.hasPermission() && !hold.hasRedemption()) {
      // The move that it was for has failed, so the hold that it was to replace stands.
      shared.groupOf(hold).forEach(HoldState.Builder::clearSuperseded);
    }
    giveBack(hold);
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      nodes.remove(hold.getId());
    }
    timers.clear(hold.getId());
    redemptions.released(hold, atMs);
  }

  private void shrink(HoldState.Builder hold, LeaseShrunk shrunk, long atMs) {
    int slots = shrunk.getSlots();
    giveBack(hold);
    if (Holds.isLease(hold)) {
      Holds.payForShrink(hold, slots, shrunk.hasGivenUpMs() ? shrunk.getGivenUpMs() : atMs);
      hold.setSinceMs(atMs).clearPaidUntilMs();
      if (shrunk.hasGivenUpMs()) {
        hold.setPaidUntilMs(shrunk.getGivenUpMs());
      }
    }
    shared.take(hold.setSlots(slots), source(hold));
  }

  private void extend(HoldState.Builder hold, long endMs) {
    Permission permission = hold.getPermission();
    if (!hold.hasRedemption() && !hold.hasIssued()) {
      hold.setIssued(permission);
    }
    hold.setPermission(
        permission.toBuilder().setEndMs(endMs).setVersion(permission.getVersion() + 1));
    if (!permission.getOpenEnded()) {
      shared.giveBack(hold, source(hold));
      shared.take(hold.setEndMs(endMs), source(hold));
      place(hold);
    } else if (hold.getPhase() == HoldPhase.WORKING) {
      setTimer(hold, endMs);
    }
  }

  private void giveBack(HoldState.Builder hold) {
    shared.giveBack(hold, source(hold));
    returnCount += Holds.isFirm(hold) ? 0 : 1;
  }

  /** The plan that a hold takes its slots from. */
  SlotProfile source(HoldStateOrBuilder hold) {
    return Holds.isFirm(hold) ? capacity.unheldShare() : capacity.free();
  }

  private void setTimer(HoldState.Builder hold, long dueMs) {
    timers.set(hold.setDueMs(dueMs).getId(), dueMs);
  }

  public void snapshot(SiteSnapshot.Builder snapshot) {
    new TreeMap<>(holds).values().forEach(hold -> snapshot.addHolds(hold.build()));
    redemptions.snapshot(snapshot);
    downtime.snapshot(snapshot);
    reports.snapshot(snapshot);
  }

  public void restore(SiteSnapshot snapshot) {
    snapshot.getHoldsList().forEach(hold -> put(hold.toBuilder()));
    redemptions.restore(snapshot);
    downtime.restore(snapshot);
    reports.restore(snapshot);
    deriveDeferredWake();
  }
}
