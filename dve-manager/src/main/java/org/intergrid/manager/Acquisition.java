package org.intergrid.manager;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.Claim;
import org.intergrid.protocol.wire.ClaimChanged;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.PartShrunk;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsPresented;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SitePreference;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.SlotsThrough;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.jspecify.annotations.Nullable;

/** Turns a client's request into demands on the gateway, and presents the permissions (SRS 3.2). */
final class Acquisition {
  /** A lost attempt costs more than a refusal, so the next allows far longer for late messages. */
  private static final int SETBACKS_PER_ATTEMPT = 4;

  private final ManagerState manager;

  Acquisition(ManagerState manager) {
    this.manager = manager;
  }

  /** Seeks slots for an attempt, in the place of any demand that is outstanding. */
  void seekStart(ManagedDve dve, Context context) {
    RequestSpec spec = dve.spec;
    Demand.Builder demand =
        sized(
                dve,
                dve.state.getTargetSlots(),
                dve.state.getWantedMs(),
                demand(dve, dve.state.getWaitingSinceMs()))
            .setReplaces(dve.state.getSearch().getDemand().getId())
            .setDeadlineMs(spec.hasDeadlineMs() ? spec.getDeadlineMs() : Times.NEVER)
            .setExtraLeadMs(manager.claimDelayMs(dve))
            .setStartsAgain(dve.demandsSoFar() > 0);
    if (spec.hasStartAtMs() && spec.getStartAtMs() > context.nowMs()) {
      demand.setNotBeforeMs(spec.getStartAtMs()).setAdvance(true);
    }
    SitePreference preference = nextPreference(dve);
    if (preference != null) {
      long byMs = Times.plus(context.nowMs(), preference.getWithinMs());
      demand
          .setNeeds(spec.getNeeds().toBuilder().clearSites().addAllSites(preference.getSitesList()))
          .setNotAfterMs(Math.min(demand.getNotAfterMs(), byMs));
    }
    seek(SlotsSought.newBuilder().setDemand(demand).setPreferred(preference != null), context);
  }

  /** Gives a demand for an attempt a size, and its length with so much of the wanted extension. */
  static Demand.Builder sized(ManagedDve dve, int slots, long moreMs, Demand.Builder demand) {
    RequestSpec spec = dve.spec;
    // A DVE that has run starts again at its first size if its growth cannot be had.
    int leastSlots =
        isSoft(spec) ? spec.getMinSlots() : dve.state.hasStartMs() ? spec.getSlots() : slots;
    return demand
        .setSlots(slots)
        .setMinSlots(Math.min(leastSlots, slots))
        .setDurationMs(dve.bookedMs(moreMs));
  }

  /** Each preference gets one demand. A DVE that has lost an attempt takes any site that it may. */
  private static @Nullable SitePreference nextPreference(ManagedDve dve) {
    int tried = dve.state.getDemands();
    return tried < dve.spec.getPreferencesCount() && !dve.state.hasRetryAtMs()
        ? dve.spec.getPreferences(tried)
        : null;
  }

  /** Seeks more slots for a running DVE, within its placement, until its end. */
  void seekGrowth(ManagedDve dve, int slots, Context context) {
    Demand.Builder demand =
        demand(dve, context.nowMs())
            .setSlots(slots)
            .setMinSlots(isSoft(dve.spec) || dve.tasks != null ? 1 : slots)
            .setDurationMs(Times.NEVER)
            .addAllHeld(held(dve))
            .setDeadlineMs(Times.NEVER);
    if (!dve.isOpenEnded()) {
      // Growth must last until the DVE's end, so a faster site must not shorten its window.
      // Its duration is at speed 1, as every demand's is, since gateways limit that.
      double pace = Math.min(1, dve.speed());
      long endMs = dve.state.getRunEndMs();
      demand
          .setUntilMs(endMs)
          .setPace(pace)
          .setDurationMs((long) Math.ceil((endMs - context.nowMs()) * pace));
    }
    String site = dve.heldParts().get(0).permission().getSite();
    if (dve.spec.getPlacement() == Placement.SINGLE_SITE) {
      demand.setNeeds(dve.spec.getNeeds().toBuilder().clearSites().addSites(site));
    } else if (dve.spec.getPlacement() == Placement.SINGLE_GRID) {
      demand.setNeeds(dve.spec.getNeeds().toBuilder().clearGrids().addGrids(Address.gridOf(site)));
    }
    seek(SlotsSought.newBuilder().setDemand(demand).setGrowth(true), context);
  }

  /** A gateway's limit on one request's slots covers those that it has granted before. */
  private static List<SlotsThrough> held(ManagedDve dve) {
    Map<String, Integer> byGateway = new TreeMap<>();
    for (AttemptPart part : dve.heldParts()) {
      part.permission()
          .getPathList()
          .forEach(name -> byGateway.merge(name, part.slots(), Integer::sum));
    }
    return byGateway.entrySet().stream()
        .map(
            each ->
                SlotsThrough.newBuilder()
                    .setGateway(each.getKey())
                    .setSlots(each.getValue())
                    .build())
        .toList();
  }

  private static boolean isSoft(RequestSpec spec) {
    return spec.getMinSlots() > 0 && spec.getMinSlots() < spec.getSlots();
  }

  private Demand.Builder demand(ManagedDve dve, long sinceMs) {
    RequestSpec spec = dve.spec;
    String grid = manager.config.getGrid();
    Demand.Builder demand =
        Demand.newBuilder()
            .setId(DemandId.of(grid, dve.id, dve.demandsSoFar()).text())
            .setJobId(dve.id)
            .setHolder(grid)
            .setUser(spec.getUser())
            .setPlacement(spec.getPlacement())
            .setNotBeforeMs(sinceMs)
            .setNotAfterMs(
                spec.hasMaxWaitMs() ? Times.plus(sinceMs, spec.getMaxWaitMs()) : Times.NEVER)
            .setImageBytes(spec.getImage().getSizeBytes());
    if (dve.state.getShunnedSitesCount() > 0) {
      demand.addAllShunnedSites(dve.state.getShunnedSitesList());
    }
    if (manager.delays.slackMs() > 0 && dve.state.hasRetryAtMs()) {
      demand.setSetbacks(SETBACKS_PER_ATTEMPT * dve.state.getDemands());
    }
    if (spec.hasNeeds()) {
      demand.setNeeds(spec.getNeeds());
    }
    if (spec.getServicesCount() > 0) {
      demand.setDeployMs(spec.getServicesList().stream().mapToLong(Service::getDeployMs).sum());
    }
    if (spec.hasMaxPrice()) {
      demand.setMaxPrice(spec.getMaxPrice());
    }
    if (spec.hasBudget()) {
      demand.setBudget(AttemptBudget.left(dve));
    }
    return demand;
  }

  private void seek(SlotsSought.Builder search, Context context) {
    Demand demand = search.getDemand();
    // The gateway refuses a demand when its bounds pass, so this timer fires only if it is cut off.
    long graceMs = Times.MINUTE + 16 * (manager.delays.longestMs() + manager.delays.slackMs());
    long dueMs =
        Times.plus(
            Math.max(context.nowMs(), Math.min(demand.getNotAfterMs(), demand.getDeadlineMs())),
            graceMs);
    context.record(search.setDueMs(dueMs).build());
    context.send(manager.gateway, demand);
  }

  /** Gives up the demand that is outstanding, if one is. */
  void cancelSearch(ManagedDve dve, String reason, boolean forGood, Context context) {
    if (dve.state.hasSearch()) {
      context.send(
          manager.gateway,
          CancelDemand.newBuilder().setDemandId(dve.state.getSearch().getDemand().getId()).build());
      context.record(
          SearchEnded.newBuilder().setId(dve.id).setReason(reason).setForGood(forGood).build());
    }
  }

  static boolean isSeeking(ManagedDve dve, String demandId) {
    return dve.state.hasSearch() && dve.state.getSearch().getDemand().getId().equals(demandId);
  }

  /** Takes the permissions for a demand. Those that no DVE wants any more are withdrawn. */
  void onGranted(@Nullable ManagedDve dve, DemandGranted granted, Context context) {
    if (dve == null || !isSeeking(dve, granted.getDemandId())) {
      granted.getPermissionsList().forEach(permission -> withdraw(permission, context));
      return;
    }
    if (dve.spec.hasBudget() && AttemptBudget.isSpentMeanwhile(dve, granted.getPermissionsList())) {
      // It asks again, with what is left.
      granted.getPermissionsList().forEach(permission -> withdraw(permission, context));
      context.record(
          SearchEnded.newBuilder().setId(dve.id).setReason(AttemptBudget.REFUSAL).build());
      return;
    }
    long extendedMs =
        dve.phase() == DvePhase.ACQUIRING ? WaitingChanges.sought(dve.state).getWantedMs() : 0;
    if (extendedMs > 0) {
      context.record(DveExtended.newBuilder().setId(dve.id).setByMs(extendedMs).build());
    }
    PermissionsReceived.Builder received = PermissionsReceived.newBuilder().setId(dve.id);
    for (int i = 0; i < granted.getPermissionsCount(); i++) {
      received.addPermissions(granted.getPermissions(i));
    }
    context.record(received.build());
    if (manager.claimDelayMs(dve) == 0) {
      present(dve, context);
    }
  }

  /** Asks an overflowed job's site for the job. The permissions are presented once it agrees. */
  void claim(ManagedDve dve, Context context) {
    context.record(ClaimChanged.newBuilder().setId(dve.id).setClaim(Claim.CLAIMING).build());
    context.send(
        Address.site(dve.submitted.getHomeSite()),
        ClaimJob.newBuilder().setId(dve.id).addAllPartIds(OverflowEnds.partIds(dve)).build());
  }

  void onClaimGranted(ManagedDve dve, Context context) {
    context.record(ClaimChanged.newBuilder().setId(dve.id).setClaim(Claim.HELD).build());
    present(dve, context);
  }

  private void present(ManagedDve dve, Context context) {
    for (AttemptPart part : dve.parts) {
      if (!part.wasPresented()) {
        Permission permission = part.permission();
        RedeemPermission.Builder redemption =
            RedeemPermission.newBuilder()
                .setPermission(permission)
                .setRunMs(dve.runMs(permission.getSpeed()))
                .setFirstMachine(part.firstMachine())
                .setOneNode(dve.spec.getOneNode())
                .setHasServices(dve.spec.getServicesCount() > 0);
        if (dve.spec.hasImage()) {
          redemption.setImage(dve.spec.getImage());
        }
        if (part.isGrowth() && !dve.isOpenEnded()) {
          redemption.setRunUntilMs(dve.state.getRunEndMs());
        }
        context.send(Address.site(permission.getSite()), redemption.build());
      }
    }
    context.record(PermissionsPresented.newBuilder().setId(dve.id).build());
  }

  /** Makes a part smaller. Zero slots give it up, and hand its permission or its lease back. */
  void shrink(ManagedDve dve, AttemptPart part, int slots, Context context) {
    if (!part.wasPresented()) {
      withdraw(part.permission(), context);
    } else if (!part.hasReport()) {
      shrinkLease(part, slots, false, context);
    }
    context.record(
        PartShrunk.newBuilder()
            .setId(dve.id)
            .setPermissionId(part.permission().getId())
            .setSlots(slots)
            .build());
  }

  /** Gives up growth that has not begun to run. */
  void cancelGrowth(ManagedDve dve, String reason, Context context) {
    if (dve.state.getSearch().getGrowth()) {
      cancelSearch(dve, reason, false, context);
    }
    for (AttemptPart part : dve.heldParts()) {
      if (part.isGrowth() && !part.hasBeenReady()) {
        shrink(dve, part, 0, context);
      }
    }
  }

  void shrinkLease(AttemptPart part, int slots, boolean finished, Context context) {
    Permission permission = part.permission();
    ShrinkLease.Builder order =
        ShrinkLease.newBuilder().setId(permission.getId()).setSlots(slots).setFinished(finished);
    if (manager.delays.slackMs() > 0) {
      order.setAtMs(context.nowMs());
    }
    context.send(Address.site(permission.getSite()), order.build());
  }

  void withdraw(Permission permission, Context context) {
    context.send(
        manager.gateway, WithdrawPermission.newBuilder().setId(permission.getId()).build());
  }
}
