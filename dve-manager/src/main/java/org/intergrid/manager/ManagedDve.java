package org.intergrid.manager;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.lifecycle.DveLifeCycle;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.ChangeSought;
import org.intergrid.protocol.wire.Claim;
import org.intergrid.protocol.wire.ClaimChanged;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.NetworkChanged;
import org.intergrid.protocol.wire.PartCutConfirmed;
import org.intergrid.protocol.wire.PartEnded;
import org.intergrid.protocol.wire.PartExtensionAnswered;
import org.intergrid.protocol.wire.PartExtensionAsked;
import org.intergrid.protocol.wire.PartReady;
import org.intergrid.protocol.wire.PartShrunk;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsPresented;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.TasksProgressed;
import org.intergrid.protocol.wire.WorkKept;
import org.jspecify.annotations.Nullable;

/** One DVE. Only events change it, and its phase follows {@link DveLifeCycle}. */
final class ManagedDve {
  /** An overflowed job is claimed from its site once, and stays held through any retries. */
  private static final Transitions<Claim> CLAIMS =
      Transitions.of("claim", Claim.class)
          .allow(Claim.UNCLAIMED, Set.of(Claim.CLAIMING))
          .allow(Claim.CLAIMING, Set.of(Claim.HELD));

  final String id;
  final SubmitDve submitted;
  final RequestSpec spec;

  /** All of the DVE's state except its parts, its tasks and its checkpoints. */
  final DveState.Builder state;

  /** Its parts in the order granted, including those that are given up and await their report. */
  final List<AttemptPart> parts = new ArrayList<>(1);

  final @Nullable TaskBag tasks;

  final CheckpointPlan plan;

  /** Null unless it takes checkpoints. */
  final @Nullable SavedWork saved;

  ManagedDve(DveState.Builder from) {
    submitted = from.getSubmitted().getDve();
    id = submitted.getId();
    spec = submitted.getSpec();
    for (int i = 0; i < from.getPartsCount(); i++) {
      parts.add(new AttemptPart(from.getParts(i)));
    }
    plan = CheckpointPlan.of(spec);
    saved = plan.saves() ? new SavedWork(from.getCheckpoints()) : null;
    tasks =
        spec.getTaskMsCount() == 0
            ? null
            : new TaskBag(spec.getTaskMsCount(), plan.saves(), from.getTasks());
    state = from.clearParts().clearTasks().clearCheckpoints();
  }

  DvePhase phase() {
    return state.getPhase();
  }

  /** Whether its outcome is still open. */
  boolean isActive() {
    return DveLifeCycle.isActive(phase());
  }

  void enter(DvePhase next) {
    state.setPhase(DveLifeCycle.TRANSITIONS.move(id, phase(), next));
  }

  boolean isOpenEnded() {
    return spec.getDurationMs() == Times.NEVER || tasks != null;
  }

  /** Whether it stands for a local job that its site has passed to the grid. */
  boolean isOverflow() {
    return !submitted.getHomeSite().isEmpty();
  }

  /** How many demands it has made, with those of the same job's earlier overflows. */
  int demandsSoFar() {
    return submitted.getEarlierDemands() + state.getDemands();
  }

  /** The work that an attempt has to do, at speed 1. */
  long workLeftMs() {
    return leftOf(
        spec.hasRunMs() ? Math.min(spec.getRunMs(), spec.getDurationMs()) : spec.getDurationMs());
  }

  private long leftOf(long workMs) {
    return isOpenEnded()
        ? Times.NEVER
        : Times.minus(
            Times.plus(workMs, state.getExtendedMs()), saved == null ? 0 : saved.workMs());
  }

  /** What an attempt books, at speed 1, with an extension that is not yet settled. */
  long bookedMs(long moreMs) {
    return plan.lengthMs(leftOf(Times.plus(spec.getDurationMs(), moreMs)));
  }

  /** How long an attempt runs at a speed. */
  long runMs(double speed) {
    return Times.atSpeed(plan.lengthMs(workLeftMs()), speed);
  }

  /** How much longer it runs with so much more work. */
  long extraRunMs(long moreWorkMs, double speed) {
    long leftMs = workLeftMs();
    return Times.atSpeed(
        plan.saves() ? plan.lengthMs(leftMs + moreWorkMs) - plan.lengthMs(leftMs) : moreWorkMs,
        speed);
  }

  /** Whether its next attempt waits to learn what the last one saved. */
  boolean awaitsCheckpoint() {
    return saved != null && saved.isUnsettled();
  }

  /** The parts that have not been given up, including those whose site has reported. */
  List<AttemptPart> heldParts() {
    if (parts.size() == 1 && parts.get(0).slots() > 0) {
      return List.of(parts.get(0));
    }
    return parts.isEmpty() ? List.of() : parts.stream().filter(part -> part.slots() > 0).toList();
  }

  int slots() {
    int slots = 0;
    for (AttemptPart part : parts) {
      slots += part.slots();
    }
    return slots;
  }

  /** The slots that its work has now. */
  int runningSlots() {
    int slots = 0;
    for (AttemptPart part : parts) {
      slots += part.hasBeenReady() ? part.slots() : 0;
    }
    return phase() == DvePhase.RUNNING ? slots : 0;
  }

  boolean hasFinishedPart() {
    for (AttemptPart part : parts) {
      if (part.hasReport()) {
        return true;
      }
    }
    return false;
  }

  /** The speed of the parts that the attempt began with, which all keep one pace. */
  double speed() {
    return heldParts().get(0).permission().getSpeed();
  }

  @Nullable AttemptPart part(String permissionId) {
    for (AttemptPart part : parts) {
      if (part.permission().getId().equals(permissionId)) {
        return part;
      }
    }
    return null;
  }

  private AttemptPart existing(String permissionId) {
    return Objects.requireNonNull(part(permissionId), permissionId);
  }

  /** When an open-ended part is to be renewed, or NEVER. */
  long renewalMs(AttemptPart part) {
    boolean renews = part.termMs() > 0 && part.slots() > 0 && part.mayAskExtension() && isActive();
    return renews ? part.permission().getEndMs() - part.termMs() / 2 : Times.NEVER;
  }

  void apply(Message event, long atMs) {
    if (saved != null) {
      applyToCheckpoints(saved, event, atMs);
    }
    if (event instanceof SlotsSought sought) {
      state
          .setSearch(sought)
          .setSoughtMs(atMs)
          .clearChange()
          .setDemands(state.getDemands() + 1)
          .clearRetryAtMs()
          .setMayGrow(sought.getGrowth() || growsOnceStarted());
    } else if (event instanceof PermissionsReceived received) {
      receive(received.getPermissionsList());
    } else if (event instanceof PermissionsPresented) {
      parts.forEach(AttemptPart::markPresented);
    } else if (event instanceof PartReady ready) {
      existing(ready.getReport().getId()).markReady(ready.getReport());
    } else if (event instanceof DveStarted started) {
      state
          .setStartMs(started.getAtMs())
          .setStartSlots(started.getSlots())
          .setRunEndMs(Times.plus(started.getAtMs(), runMs(speed())));
      // Word that the work has begun can cross with the order to stop it.
      if (isActive()) {
        enter(DvePhase.RUNNING);
      }
    } else if (event instanceof PartEnded ended) {
      endPart(ended.getReport());
    } else if (event instanceof DveEnding ending) {
      enter(DvePhase.ENDING);
      state.setEnding(ending).clearRetryAtMs();
    } else if (event instanceof SearchEnded ended) {
      state.clearSearch().clearChange().setMayGrow(state.getMayGrow() && !ended.getForGood());
    } else if (event instanceof AttemptLost lost) {
      loseAttempt(lost, atMs);
    } else if (event instanceof PartShrunk shrunk) {
      AttemptPart part = existing(shrunk.getPermissionId());
      part.shrinkTo(shrunk.getSlots());
      // A part that is given up is kept only if a report is still to come.
      if (part.isGivenUp() && (!part.wasPresented() || part.hasReport())) {
        parts.remove(part);
      } else if (part.isGivenUp()) {
        part.markShed(atMs);
      }
    } else if (event instanceof ClaimChanged changed) {
      state.setClaim(CLAIMS.move(id, state.getClaim(), changed.getClaim()));
    } else if (event instanceof TasksProgressed progress) {
      Objects.requireNonNull(tasks).apply(progress);
    } else if (event instanceof MachinesDelayed delayed) {
      existing(delayed.getId()).markDelayed(delayed.getReason());
    } else if (event instanceof NetworkChanged changed) {
      state.setNetwork(changed);
    } else if (event instanceof PartCutConfirmed cut) {
      existing(cut.getPermissionId()).confirmCut(cut.getSlots(), cut.getAtMs());
      state.setMayGrow(true);
    } else {
      applyChange(event, atMs);
    }
  }

  /** This comes first, while the parts are as they were before the event. */
  private void applyToCheckpoints(SavedWork saved, Message event, long atMs) {
    boolean running = phase() == DvePhase.RUNNING;
    if (event instanceof DveStarted started && isActive()) {
      saved.begin(started.getAtMs(), started.getSlots(), speed());
    } else if (event instanceof PartReady ready && running) {
      saved.resize(ready.getReport().getAtMs(), existing(ready.getReport().getId()).slots());
    } else if (event instanceof PartShrunk shrunk && running) {
      AttemptPart part = existing(shrunk.getPermissionId());
      if (part.hasBeenReady()) {
        saved.resize(atMs, shrunk.getSlots() - part.slots());
      }
    } else if (event instanceof AttemptLost lost && running) {
      saved.stop(lost.hasFailedMs() ? lost.getFailedMs() : atMs, heldParts());
    } else if (event instanceof PartEnded ended) {
      saved.onReport(ended.getReport());
    } else if (event instanceof WorkKept kept) {
      saved.settle(kept);
      state.setWaitingSinceMs(atMs);
      if (tasks != null) {
        tasks.forgetKept();
      }
    }
  }

  /** Whether the slots that it seeks for an attempt may be fewer than it is to grow to. */
  private boolean growsOnceStarted() {
    int slots = state.getTargetSlots();
    return slots > state.getSearch().getDemand().getSlots()
        || (state.hasStartMs() && slots > spec.getSlots());
  }

  private void applyChange(Message event, long atMs) {
    if (event instanceof DveResized resized) {
      WaitingChanges.resize(state, resized.getSlots(), atMs);
      state.setMayGrow(phase() != DvePhase.ACQUIRING || growsOnceStarted());
    } else if (event instanceof ChangeSought asked) {
      WaitingChanges.ask(state, asked);
    } else if (event instanceof ChangeSettled settled) {
      WaitingChanges.settle(state, settled);
      state.setMayGrow(growsOnceStarted());
    } else if (event instanceof ExtensionWanted wanted) {
      long moreMs = Math.min(Times.LONGEST, state.getWantedMs() + wanted.getByMs());
      WaitingChanges.want(state, moreMs, atMs);
    } else if (event instanceof PartExtensionAsked asked) {
      existing(asked.getPermissionId()).markExtending(asked.getEndMs());
    } else if (event instanceof PartExtensionAnswered answered) {
      existing(answered.getAnswer().getId()).settleExtension(answered.getAnswer());
    } else if (event instanceof DveExtended extended) {
      WaitingChanges.want(state, state.getWantedMs() - extended.getByMs(), atMs);
      parts.forEach(AttemptPart::forgetExtensionRefusal);
      if (extended.getRefusal().isEmpty()) {
        if (phase() == DvePhase.RUNNING) {
          state.setRunEndMs(state.getRunEndMs() + extraRunMs(extended.getByMs(), speed()));
        }
        state.setExtendedMs(state.getExtendedMs() + extended.getByMs());
      }
    }
  }

  private void receive(List<Permission> permissions) {
    boolean growth = state.getSearch().getGrowth();
    for (Permission permission : permissions) {
      parts.add(new AttemptPart(permission, growth, nextMachine()));
    }
    state.clearSearch().clearChange().clearEarlierTerms();
    if (!growth) {
      enter(DvePhase.STARTING);
    }
  }

  /** A new part's machines are numbered after those that are held, so each attempt begins at 0. */
  private int nextMachine() {
    for (int i = parts.size() - 1; i >= 0; i--) {
      if (parts.get(i).slots() > 0) {
        return parts.get(i).firstMachine() + parts.get(i).slots();
      }
    }
    return 0;
  }

  private void endPart(LeaseReport report) {
    AttemptPart part = existing(report.getId());
    state.setCost(state.getCost() + report.getCost());
    if (part.isLost()) {
      state.setWastedSlotMs(state.getWastedSlotMs() + report.getUsedSlotMs());
    } else {
      state.setUsedSlotMs(state.getUsedSlotMs() + report.getUsedSlotMs());
      if (spec.hasBudget()) {
        state.setAttemptCost(state.getAttemptCost() + report.getCost());
        // What a part that was given up has not spent may pay for growth that was refused.
        state.setMayGrow(state.getMayGrow() || part.isGivenUp());
      }
    }
    if (part.isGivenUp()) {
      parts.remove(part);
    } else {
      part.markReported(report);
    }
  }

  private void loseAttempt(AttemptLost lost, long atMs) {
    if (phase() == DvePhase.RUNNING) {
      state.setWaitingSinceMs(atMs);
    }
    parts.removeIf(AttemptPart::hasReport);
    parts.forEach(AttemptPart::markLost);
    enter(DvePhase.ACQUIRING);
    state
        .setRetryAtMs(lost.getRetryAtMs())
        .setRetries(state.getRetries() + (lost.getCounted() ? 1 : 0))
        .setWastedSlotMs(state.getWastedSlotMs() + state.getUsedSlotMs())
        .setUsedSlotMs(0)
        .setAttemptCost(0);
    if (!lost.getSite().isEmpty()) {
      state.addShunnedSites(lost.getSite());
    }
    // Tasks with checkpoints are interrupted once it is known when they stopped.
    if (tasks != null && saved == null) {
      tasks.interruptAll();
    }
  }

  DveState snapshot() {
    DveState.Builder snapshot = state.clone();
    parts.forEach(part -> snapshot.addParts(part.snapshot()));
    if (saved != null) {
      snapshot.setCheckpoints(saved.snapshot());
    }
    return (tasks == null ? snapshot : snapshot.setTasks(tasks.snapshot())).build();
  }
}
