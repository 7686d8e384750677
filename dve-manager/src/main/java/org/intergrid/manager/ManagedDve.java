package org.intergrid.manager;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.ClaimChanged;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.PartEnded;
import org.intergrid.protocol.wire.PartExtensionAnswered;
import org.intergrid.protocol.wire.PartExtensionAsked;
import org.intergrid.protocol.wire.PartReady;
import org.intergrid.protocol.wire.PartShrunk;
import org.intergrid.protocol.wire.PartState;
import org.intergrid.protocol.wire.PartStateOrBuilder;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsPresented;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.TasksProgressed;
import org.jspecify.annotations.Nullable;

/**
 * One DVE. Only events change it.
 *
 * <p>ACQUIRING leads to STARTING and then RUNNING. A lost attempt leads from either back to
 * ACQUIRING. Any of them leads to ENDING, which lasts until every site has reported.
 */
final class ManagedDve {
  final String id;
  final SubmitDve submitted;
  final RequestSpec spec;

  /** All but the parts and the tasks. */
  final DveState.Builder state;

  /** In the order granted. One with no slots no longer counts, but its report is awaited. */
  final List<PartState.Builder> parts = new ArrayList<>(1);

  final @Nullable TaskBag tasks;

  ManagedDve(DveState.Builder from) {
    submitted = from.getSubmitted().getDve();
    id = submitted.getId();
    spec = submitted.getSpec();
    for (int i = 0; i < from.getPartsCount(); i++) {
      parts.add(from.getParts(i).toBuilder());
    }
    tasks = spec.getTaskMsCount() == 0 ? null : new TaskBag(spec.getTaskMsCount(), from.getTasks());
    state = from.clearParts().clearTasks();
  }

  DvePhase phase() {
    return state.getPhase();
  }

  boolean isOpenEnded() {
    return spec.getDurationMs() == Times.NEVER || tasks != null;
  }

  boolean isOverflow() {
    return !submitted.getHomeSite().isEmpty();
  }

  /** How long the work runs at a speed. */
  long runMs(double speed) {
    long workMs =
        spec.hasRunMs() ? Math.min(spec.getRunMs(), spec.getDurationMs()) : spec.getDurationMs();
    return isOpenEnded()
        ? Times.NEVER
        : Times.atSpeed(Times.plus(workMs, state.getExtendedMs()), speed);
  }

  /** The parts that count, those that have reported included. */
  List<PartState.Builder> live() {
    if (parts.size() == 1 && parts.get(0).getSlots() > 0) {
      return List.of(parts.get(0));
    }
    return parts.isEmpty()
        ? List.of()
        : parts.stream().filter(part -> part.getSlots() > 0).toList();
  }

  int slots() {
    int slots = 0;
    for (PartState.Builder part : parts) {
      slots += part.getSlots();
    }
    return slots;
  }

  boolean hasFinishedPart() {
    for (PartState.Builder part : parts) {
      if (part.hasReport()) {
        return true;
      }
    }
    return false;
  }

  /** The pace of the parts that the attempt began with. */
  double speed() {
    return live().get(0).getPermission().getSpeed();
  }

  PartState.@Nullable Builder part(String permissionId) {
    for (PartState.Builder part : parts) {
      if (part.getPermission().getId().equals(permissionId)) {
        return part;
      }
    }
    return null;
  }

  private PartState.Builder existing(String permissionId) {
    return Objects.requireNonNull(part(permissionId), permissionId);
  }

  /** When an open-ended part is to be renewed, or NEVER. */
  long renewalMs(PartStateOrBuilder part) {
    boolean renews =
        part.getTermMs() > 0
            && part.getSlots() > 0
            && !part.getExtending()
            && !part.hasReport()
            && part.getExtensionRefusal().isEmpty()
            && phase() != DvePhase.ENDING;
    return renews ? part.getPermission().getEndMs() - part.getTermMs() / 2 : Times.NEVER;
  }

  void apply(Message event, long atMs) {
    if (event instanceof SlotsSought sought) {
      state
          .setSearch(sought)
          .setDemands(state.getDemands() + 1)
          .clearRetryAtMs()
          .setMayGrow(
              sought.getGrowth()
                  || (state.hasStartMs() && state.getTargetSlots() > spec.getSlots()));
    } else if (event instanceof PermissionsReceived received) {
      receive(received.getPermissionsList());
    } else if (event instanceof PermissionsPresented) {
      parts.forEach(part -> part.setPresented(true));
    } else if (event instanceof PartReady ready) {
      existing(ready.getReport().getId())
          .setReadyMs(ready.getReport().getAtMs())
          .addAllMachines(ready.getReport().getMachinesList());
    } else if (event instanceof DveStarted started) {
      state
          .setStartMs(started.getAtMs())
          .setStartSlots(started.getSlots())
          .setRunEndMs(Times.plus(started.getAtMs(), runMs(speed())));
      state.setPhase(phase() == DvePhase.ENDING ? DvePhase.ENDING : DvePhase.RUNNING);
    } else if (event instanceof PartEnded ended) {
      end(ended.getReport());
    } else if (event instanceof DveEnding ending) {
      state.setEnding(ending).setPhase(DvePhase.ENDING).clearRetryAtMs();
    } else if (event instanceof SearchEnded ended) {
      state.clearSearch().setMayGrow(state.getMayGrow() && !ended.getForGood());
    } else if (event instanceof AttemptLost lost) {
      lose(lost, atMs);
    } else if (event instanceof PartShrunk shrunk) {
      PartState.Builder part = existing(shrunk.getPermissionId()).setSlots(shrunk.getSlots());
      if (shrunk.getSlots() == 0 && (!part.getPresented() || part.hasReport())) {
        parts.removeIf(other -> other == part);
      }
    } else if (event instanceof DveResized resized) {
      state.setTargetSlots(resized.getSlots()).setMayGrow(true);
    } else if (event instanceof ClaimChanged changed) {
      state.setClaim(changed.getClaim());
    } else if (event instanceof TasksProgressed progress) {
      Objects.requireNonNull(tasks).apply(progress);
    } else {
      applyExtension(event);
    }
  }

  private void applyExtension(Message event) {
    if (event instanceof ExtensionWanted wanted) {
      state.setWantedMs(Math.min(Times.LONGEST, state.getWantedMs() + wanted.getByMs()));
    } else if (event instanceof PartExtensionAsked asked) {
      existing(asked.getPermissionId()).setExtending(true);
    } else if (event instanceof PartExtensionAnswered answered) {
      ExtensionAnswer answer = answered.getAnswer();
      PartState.Builder part =
          existing(answer.getId()).setExtending(false).setExtensionRefusal(answer.getRefusal());
      if (answer.getRefusal().isEmpty()) {
        part.setPermission(part.getPermission().toBuilder().setEndMs(answer.getEndMs()));
      }
    } else if (event instanceof DveExtended extended) {
      state.setWantedMs(0);
      parts.forEach(PartState.Builder::clearExtensionRefusal);
      if (extended.getRefusal().isEmpty()) {
        state.setExtendedMs(state.getExtendedMs() + extended.getByMs());
        if (phase() == DvePhase.RUNNING) {
          state.setRunEndMs(state.getRunEndMs() + Times.atSpeed(extended.getByMs(), speed()));
        }
      }
    }
  }

  private void receive(List<Permission> permissions) {
    boolean growth = state.getSearch().getGrowth();
    for (Permission permission : permissions) {
      long termMs =
          permission.getOpenEnded()
              ? Math.max(2, permission.getEndMs() - permission.getRunByMs())
              : 0;
      parts.add(
          PartState.newBuilder()
              .setPermission(permission)
              .setSlots(permission.getSlots())
              .setGrowth(growth)
              .setTermMs(termMs));
    }
    state.clearSearch().setPhase(growth ? phase() : DvePhase.STARTING);
  }

  private void end(LeaseReport report) {
    PartState.Builder part = existing(report.getId());
    state.setCost(state.getCost() + report.getCost());
    if (part.getLost()) {
      state.setWastedSlotMs(state.getWastedSlotMs() + report.getUsedSlotMs());
    } else {
      state.setUsedSlotMs(state.getUsedSlotMs() + report.getUsedSlotMs());
    }
    if (part.getSlots() == 0) {
      parts.removeIf(other -> other == part);
    } else {
      part.setReport(report);
    }
  }

  private void lose(AttemptLost lost, long atMs) {
    if (phase() == DvePhase.RUNNING) {
      state.setWaitingSinceMs(atMs);
    }
    parts.removeIf(PartState.Builder::hasReport);
    parts.forEach(part -> part.setSlots(0).setLost(true));
    state
        .setPhase(DvePhase.ACQUIRING)
        .setRetryAtMs(lost.getRetryAtMs())
        .setRetries(state.getRetries() + (lost.getCounted() ? 1 : 0))
        .setWastedSlotMs(state.getWastedSlotMs() + state.getUsedSlotMs())
        .setUsedSlotMs(0);
    if (!lost.getSite().isEmpty()) {
      state.addShunnedSites(lost.getSite());
    }
    if (tasks != null) {
      tasks.interruptAll();
    }
  }

  DveState snapshot() {
    DveState.Builder snapshot = state.clone();
    parts.forEach(part -> snapshot.addParts(part.build()));
    return (tasks == null ? snapshot : snapshot.setTasks(tasks.snapshot())).build();
  }
}
