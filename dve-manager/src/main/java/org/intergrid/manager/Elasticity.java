package org.intergrid.manager;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.PartExtensionAsked;
import org.intergrid.protocol.wire.PartState;
import org.intergrid.protocol.wire.PartStateOrBuilder;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.TasksProgressed;

/** Brings a DVE to the size and the end that its client, or its scaling rule, wants. */
final class Elasticity {
  private final ManagerState manager;
  private final Acquisition acquisition;
  private final Policies policies;

  Elasticity(ManagerState manager, Acquisition acquisition, Policies policies) {
    this.manager = manager;
    this.acquisition = acquisition;
    this.policies = policies;
  }

  void onResize(ManagedDve dve, int slots, Context context) {
    if (slots > 0 && dve.phase() != DvePhase.ENDING) {
      context.record(DveResized.newBuilder().setId(dve.id).setSlots(slots).build());
      reconsiderSearch(dve, "the DVE was resized", context);
    }
  }

  void onExtend(ManagedDve dve, long byMs, Context context) {
    if (byMs > 0 && !dve.isOpenEnded() && dve.phase() != DvePhase.ENDING) {
      context.record(
          ExtensionWanted.newBuilder()
              .setId(dve.id)
              .setByMs(Math.min(byMs, Times.LONGEST))
              .build());
      reconsiderSearch(dve, "the DVE was extended", context);
    }
  }

  private void reconsiderSearch(ManagedDve dve, String reason, Context context) {
    if (dve.phase() == DvePhase.ACQUIRING && dve.state.hasSearch()) {
      seekStart(dve, context);
    } else {
      acquisition.cancelSearch(dve, reason, false, context);
    }
  }

  /** A DVE that has no slots yet takes an extension by asking for longer. */
  void seekStart(ManagedDve dve, Context context) {
    if (dve.state.getWantedMs() > 0) {
      settleExtension(dve, "", context);
    }
    acquisition.seekStart(dve, context);
  }

  /** Before its work begins, which may be days off, a DVE can shrink and book more time. */
  void prepare(ManagedDve dve, Context context) {
    int excess = dve.slots() - dve.state.getTargetSlots();
    if (excess > 0 && dve.live().stream().noneMatch(PartState.Builder::hasReadyMs)) {
      shed(dve, excess, context);
    }
    if (dve.state.getWantedMs() == 0) {
      return;
    }
    for (PartState.Builder part : dve.live()) {
      Permission permission = part.getPermission();
      double speed = permission.getSpeed();
      long endMs =
          permission.getRunByMs()
              + dve.runMs(speed)
              + Times.atSpeed(dve.state.getWantedMs(), speed);
      if (!part.getExtending()
          && !part.hasReport()
          && part.getExtensionRefusal().isEmpty()
          && permission.getEndMs() < endMs) {
        ask(dve, part, endMs, context);
      }
    }
  }

  /** Takes the next step for a running DVE. Growth waits for an extension, whose end it needs. */
  void adjust(ManagedDve dve, Context context) {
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

  /** Gives up what is not running yet, then growth, then what is borrowed; the newest first. */
  private void shed(ManagedDve dve, int slots, Context context) {
    List<PartState.Builder> parts = new ArrayList<>(dve.live());
    Collections.reverse(parts);
    parts.sort(
        Comparator.comparing(PartState.Builder::hasReadyMs)
            .thenComparing(part -> !part.getGrowth())
            .thenComparingInt(part -> -part.getPermission().getPathCount()));
    int left = slots;
    for (PartState.Builder part : parts) {
      int given = Math.min(left, part.getSlots());
      if (given > 0) {
        left -= given;
        acquisition.shrink(dve, part, part.getSlots() - given, context);
      }
    }
  }

  /** Every part's window is lengthened first, and only then is any told to run on. */
  private void extend(ManagedDve dve, Context context) {
    acquisition.cancelGrowth(dve, "the DVE was extended", context);
    long byMs = Times.atSpeed(dve.state.getWantedMs(), dve.speed());
    long endMs = dve.state.getRunEndMs() + byMs;
    List<PartState.Builder> parts = dve.live();
    if (parts.stream().anyMatch(PartState.Builder::getExtending)) {
      return;
    }
    for (PartState.Builder part : parts) {
      boolean late =
          context.nowMs() + manager.toSiteMs(part.getPermission().getSite())
              > dve.state.getRunEndMs();
      if (late || !part.getExtensionRefusal().isEmpty()) {
        settleExtension(
            dve, late ? "it was asked for too late" : part.getExtensionRefusal(), context);
        return;
      }
    }
    List<PartState.Builder> tooShort =
        parts.stream().filter(part -> part.getPermission().getEndMs() < endMs).toList();
    tooShort.forEach(part -> ask(dve, part, endMs, context));
    if (tooShort.isEmpty()) {
      for (PartState.Builder part : parts) {
        Permission permission = part.getPermission();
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
    for (PartState.Builder part : dve.parts) {
      if (dve.renewalMs(part) <= context.nowMs()) {
        ask(dve, part, part.getPermission().getEndMs() + part.getTermMs(), context);
      }
    }
  }

  private void ask(ManagedDve dve, PartStateOrBuilder part, long endMs, Context context) {
    String id = part.getPermission().getId();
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
    ScalingPolicy rule =
        policies.get(ScalingPolicy.class, dve.spec.getScaling(), ScalingPolicy.DEFAULT);
    boolean review = tasks.reviewMs() <= nowMs;
    long reviewMs = review ? Times.plus(nowMs, Math.max(1, rule.periodMs())) : tasks.reviewMs();
    List<PartState.Builder> ready =
        dve.live().stream().filter(PartState.Builder::hasReadyMs).toList();
    int slots =
        Math.min(
            dve.state.getTargetSlots(), ready.stream().mapToInt(PartState.Builder::getSlots).sum());
    double speed =
        ready.stream().mapToDouble(part -> part.getPermission().getSpeed()).min().orElse(1);
    TasksProgressed.Builder progress =
        TasksProgressed.newBuilder().setId(dve.id).setReviewMs(reviewMs);
    tasks.running().stream()
        .takeWhile(task -> task.getEndMs() <= nowMs)
        .forEach(task -> progress.addDone(task.getIndex()));
    int idle = slots - tasks.running().size() + progress.getDoneCount();
    tasks.running().descendingSet().stream()
        .limit(Math.max(0, -idle))
        .forEach(task -> progress.addInterrupted(task.getIndex()));
    for (int index : tasks.firstWaiting(Math.max(0, idle))) {
      long endMs = nowMs + Math.max(1, Times.atSpeed(dve.spec.getTaskMs(index), speed));
      progress.addBegun(RunningTask.newBuilder().setIndex(index).setEndMs(endMs));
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
