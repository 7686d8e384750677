package org.intergrid.manager;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.rules.MachineLimits;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.PartExtensionAnswered;
import org.intergrid.protocol.wire.PartExtensionAsked;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.TasksProgressed;

/** Brings a DVE to the size and the end that its client, or its scaling rule, wants. */
final class Elasticity {
  private final ManagerState manager;
  private final Acquisition acquisition;
  private final ScalingPolicies policies;

  Elasticity(ManagerState manager, Acquisition acquisition, ScalingPolicies policies) {
    this.manager = manager;
    this.acquisition = acquisition;
    this.policies = policies;
  }

  void onResize(ManagedDve dve, int slots, Context context) {
    if (slots > 0 && dve.isActive()) {
      context.record(DveResized.newBuilder().setId(dve.id).setSlots(slots).build());
      reconsiderSearch(dve, "the DVE was resized", context);
    }
  }

  void onExtend(ManagedDve dve, long byMs, Context context) {
    if (byMs > 0 && !dve.isOpenEnded() && dve.isActive()) {
      context.record(
          ExtensionWanted.newBuilder()
              .setId(dve.id)
              .setByMs(Math.min(byMs, Times.LONGEST))
              .build());
      reconsiderSearch(dve, "the DVE was extended", context);
    }
  }

  /** A demand for growth is given up. One for a start is left to {@link DemandChanges}. */
  private void reconsiderSearch(ManagedDve dve, String reason, Context context) {
    if (dve.phase() != DvePhase.ACQUIRING) {
      acquisition.cancelSearch(dve, reason, false, context);
    }
  }

  /** Before its work begins, which may be days off, a DVE can shrink and book more time. */
  void adjustBeforeStart(ManagedDve dve, Context context) {
    int excess = dve.slots() - dve.state.getTargetSlots();
    if (excess > 0 && dve.heldParts().stream().noneMatch(AttemptPart::hasBeenReady)) {
      shed(dve, excess, context);
    }
    if (dve.state.getWantedMs() == 0) {
      return;
    }
    List<AttemptPart> parts = dve.heldParts();
    // What the budget does not allow yet is judged again, and settled, once the work has begun.
    if (AttemptBudget.allowsEnds(dve, parts, part -> wantedEndMs(dve, part))) {
      for (AttemptPart part : parts) {
        long endMs = wantedEndMs(dve, part);
        if (part.mayAskExtension() && part.permission().getEndMs() < endMs) {
          askExtension(dve, part, endMs, context);
        }
      }
    }
  }

  private static long wantedEndMs(ManagedDve dve, AttemptPart part) {
    double speed = part.permission().getSpeed();
    return part.permission().getRunByMs()
        + dve.runMs(speed)
        + dve.extraRunMs(dve.state.getWantedMs(), speed);
  }

  /**
   * Extends, shrinks or grows a running DVE. Growth lasts until the DVE's end, so it waits until a
   * wanted extension has been settled.
   */
  void adjustRunning(ManagedDve dve, Context context) {
    if (dve.state.getWantedMs() > 0) {
      extend(dve, context);
    }
    int excess = dve.slots() - dve.state.getTargetSlots();
    if (excess > 0) {
      shed(dve, excess, context);
    } else if (excess < 0
        && dve.state.getMayGrow()
        && !dve.state.hasSearch()
        && dve.state.getWantedMs() == 0
        && context.nowMs() < dve.state.getRunEndMs()) {
      acquisition.seekGrowth(dve, -excess, context);
    }
  }

  /**
   * Gives up slots: first those that are not running yet, then growth, then those borrowed from
   * furthest away. Among equals the newest part goes first.
   */
  private void shed(ManagedDve dve, int slots, Context context) {
    List<AttemptPart> parts = new ArrayList<>(dve.heldParts());
    Collections.reverse(parts);
    parts.sort(
        Comparator.comparing(AttemptPart::hasBeenReady)
            .thenComparing(part -> !part.isGrowth())
            .thenComparingInt(part -> -part.permission().getPathCount()));
    int left = slots;
    for (AttemptPart part : parts) {
      int given = Math.min(left, part.slots());
      if (given > 0) {
        left -= given;
        acquisition.shrink(dve, part, part.slots() - given, context);
      }
    }
  }

  /**
   * Extends all parts or none. No site is told to run on until every part's window is long enough.
   */
  private void extend(ManagedDve dve, Context context) {
    acquisition.cancelGrowth(dve, "the DVE was extended", context);
    long byMs = dve.extraRunMs(dve.state.getWantedMs(), dve.speed());
    long endMs = dve.state.getRunEndMs() + byMs;
    List<AttemptPart> parts = dve.heldParts();
    if (parts.stream().anyMatch(AttemptPart::isExtending)) {
      return;
    }
    for (AttemptPart part : parts) {
      boolean late =
          context.nowMs() + manager.toSiteMs(part.permission().getSite()) > dve.state.getRunEndMs();
      if (late || !part.extensionRefusal().isEmpty()) {
        settleExtension(dve, late ? "it was asked for too late" : part.extensionRefusal(), context);
        return;
      }
    }
    // An extension that fits a part's window is never put to its site, so it is judged here.
    if (!parts.stream().allMatch(part -> MachineLimits.lastUntil(part.machines(), endMs))) {
      settleExtension(dve, MachineLimits.REFUSAL, context);
      return;
    }
    if (!AttemptBudget.allowsEnds(dve, parts, part -> endMs)) {
      if (!AttemptBudget.awaitsRelease(dve)) {
        settleExtension(dve, AttemptBudget.REFUSAL, context);
      }
      return;
    }
    List<AttemptPart> tooShort =
        parts.stream().filter(part -> part.permission().getEndMs() < endMs).toList();
    tooShort.forEach(part -> askExtension(dve, part, endMs, context));
    if (tooShort.isEmpty()) {
      for (AttemptPart part : parts) {
        Permission permission = part.permission();
        context.send(
            Address.site(permission.getSite()),
            ProlongLease.newBuilder().setId(permission.getId()).setByMs(byMs).build());
      }
      settleExtension(dve, "", context);
    }
  }

  private static void settleExtension(ManagedDve dve, String refusal, Context context) {
    context.record(
        DveExtended.newBuilder()
            .setId(dve.id)
            .setByMs(dve.state.getWantedMs())
            .setRefusal(refusal)
            .build());
  }

  /** Renews the leases of an open-ended DVE when half of a term is left. */
  void renew(ManagedDve dve, Context context) {
    for (AttemptPart part : dve.parts) {
      if (dve.renewalMs(part) <= context.nowMs()) {
        renew(dve, part, context);
      }
    }
  }

  private void renew(ManagedDve dve, AttemptPart part, Context context) {
    long endMs = part.permission().getEndMs() + part.termMs();
    if (AttemptBudget.allowsEnds(dve, List.of(part), unused -> endMs)) {
      askExtension(dve, part, endMs, context);
    } else {
      ExtensionAnswer.Builder refusal =
          ExtensionAnswer.newBuilder()
              .setId(part.permission().getId())
              .setJobId(dve.id)
              .setEndMs(endMs)
              .setRefusal(AttemptBudget.REFUSAL);
      context.record(PartExtensionAnswered.newBuilder().setAnswer(refusal).build());
    }
  }

  private void askExtension(ManagedDve dve, AttemptPart part, long endMs, Context context) {
    String id = part.permission().getId();
    context.record(
        PartExtensionAsked.newBuilder().setId(dve.id).setPermissionId(id).setEndMs(endMs).build());
    context.send(manager.gateway, ExtendPermission.newBuilder().setId(id).setEndMs(endMs).build());
  }

  /**
   * Ends and begins tasks, and applies the scaling rule when it is due. Returns whether all are
   * done.
   */
  boolean runTasks(ManagedDve dve, TaskBag tasks, Context context) {
    long nowMs = context.nowMs();
    ScalingPolicy rule = policies.of(dve);
    boolean review = tasks.reviewMs() <= nowMs;
    long reviewMs = review ? Times.plus(nowMs, Math.max(1, rule.periodMs())) : tasks.reviewMs();
    List<AttemptPart> ready = dve.heldParts().stream().filter(AttemptPart::hasBeenReady).toList();
    int slots =
        Math.min(dve.state.getTargetSlots(), ready.stream().mapToInt(AttemptPart::slots).sum());
    double speed = ready.stream().mapToDouble(part -> part.permission().getSpeed()).min().orElse(1);
    TasksProgressed.Builder progress =
        TasksProgressed.newBuilder().setId(dve.id).setReviewMs(reviewMs);
    tasks.running().stream()
        .takeWhile(task -> task.getEndMs() <= nowMs)
        .forEach(task -> progress.addDone(task.getIndex()));
    int idle = slots - tasks.running().size() + progress.getDoneCount();
    tasks.running().descendingSet().stream()
        .limit(Math.max(0, -idle))
        .forEach(task -> Checkpoints.interrupt(dve, tasks, task, nowMs, progress));
    for (int index : tasks.firstWaiting(Math.max(0, idle))) {
      progress.addBegun(Checkpoints.begin(dve, tasks, index, nowMs, speed));
    }
    if (review
        || progress.getDoneCount() + progress.getInterruptedCount() + progress.getBegunCount()
            > 0) {
      context.record(progress.build());
    }
    int running = tasks.running().size();
    if (running == 0 && tasks.waiting() == 0) {
      return true;
    }
    if (review && reviewMs != Times.NEVER) {
      int wanted =
          Math.max(Math.max(1, running), rule.slots(dve.slots(), running, tasks.waiting()));
      if (wanted != dve.state.getTargetSlots()
          || (wanted > dve.slots() && !dve.state.getMayGrow())) {
        onResize(dve, wanted, context);
      }
    }
    return false;
  }
}
