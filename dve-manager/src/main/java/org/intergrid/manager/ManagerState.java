package org.intergrid.manager;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.hosting.PolicyBook;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Timers;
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
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.ManagerSnapshot;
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
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.TasksProgressed;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.protocol.wire.WorkKept;
import org.jspecify.annotations.Nullable;

/** All that a DVE Manager knows. Only events change it. */
final class ManagerState {
  final Timers timers = new Timers();

  ManagerConfig config = ManagerConfig.getDefaultInstance();
  Address gateway = Address.gateway("");
  Delays delays = new Delays(Timing.getDefaultInstance());

  private final Map<String, ManagedDve> dves = new LinkedHashMap<>();
  final PolicyBook policies = new PolicyBook(this::running);

  /** The causes for which DVEs end, while a decision is taken again after a fault. Else empty. */
  final Map<String, String> failing = new LinkedHashMap<>();

  @Nullable ManagedDve find(String id) {
    return dves.get(id);
  }

  /** The DVEs that have not ended, in submit order. */
  Collection<ManagedDve> all() {
    return dves.values();
  }

  List<Work> running() {
    return dves.values().stream()
        .flatMap(dve -> Stream.ofNullable(DveWork.running(dve, config.getGrid())))
        .toList();
  }

  /** How long a message to a site takes. */
  long toSiteMs(String site) {
    return delays.betweenMs(config.getGrid(), Address.gridOf(site));
  }

  /** How long it takes to claim an overflowed job from its site. */
  long claimDelayMs(ManagedDve dve) {
    return dve.isOverflow() && dve.state.getClaim() != Claim.HELD
        ? 2 * toSiteMs(dve.submitted.getHomeSite())
        : 0;
  }

  /**
   * When to claim an overflowed job from its site, or NEVER. That is as late as can be, so that the
   * site may still start the job itself.
   */
  long claimAtMs(ManagedDve dve) {
    if (!dve.isOverflow()
        || dve.state.getClaim() != Claim.UNCLAIMED
        || dve.phase() != DvePhase.STARTING) {
      return Times.NEVER;
    }
    Permission permission = dve.heldParts().get(0).permission();
    return permission.getStartMs()
        - toSiteMs(permission.getSite())
        - claimDelayMs(dve)
        - delays.slackMs();
  }

  void apply(Message event, long atMs) {
    if (event instanceof DveSubmitted submitted) {
      add(
          DveState.newBuilder()
              .setSubmitted(submitted)
              .setSubmitMs(atMs)
              .setWaitingSinceMs(atMs)
              .setTargetSlots(submitted.getDve().getSpec().getSlots()));
    } else if (event instanceof ManagerConfigured configured) {
      configure(configured.getConfig());
    } else if (!policies.apply(event, atMs) && !endsOtherPart(event)) {
      ManagedDve dve = Objects.requireNonNull(dves.get(dveIdOf(event)));
      if (policies.tracksUsage()) {
        int before = dve.runningSlots();
        apply(dve, event, atMs);
        if (dve.runningSlots() != before) {
          policies.changeUsage(
              config.getGrid(), dve.spec.getUser(), dve.runningSlots() - before, atMs);
        }
      } else {
        apply(dve, event, atMs);
      }
    }
  }

  /** A heterogeneous job has one DVE, and an end for each of its parts. */
  private boolean endsOtherPart(Message event) {
    return event instanceof JobEnded end
        && !end.getHomeSite().isEmpty()
        && !dves.containsKey(end.getId());
  }

  private void apply(ManagedDve dve, Message event, long atMs) {
    if (event instanceof JobEnded || event instanceof DveWithdrawn) {
      dves.remove(dve.id);
      dve.enter(DvePhase.ENDED);
      timers.clear(dve.id);
    } else {
      dve.apply(event, atMs);
      schedule(dve);
    }
  }

  /** The id of the DVE that an event is about. */
  private static String dveIdOf(Message event) {
    if (event instanceof SlotsSought e) {
      return e.getDemand().getJobId();
    } else if (event instanceof PermissionsReceived e) {
      return e.getId();
    } else if (event instanceof PermissionsPresented e) {
      return e.getId();
    } else if (event instanceof PartReady e) {
      return e.getReport().getJobId();
    } else if (event instanceof DveStarted e) {
      return e.getId();
    } else if (event instanceof PartEnded e) {
      return e.getReport().getJobId();
    } else if (event instanceof JobEnded e) {
      return e.getId();
    } else if (event instanceof DveEnding e) {
      return e.getId();
    } else if (event instanceof SearchEnded e) {
      return e.getId();
    } else if (event instanceof AttemptLost e) {
      return e.getId();
    } else if (event instanceof WorkKept e) {
      return e.getId();
    } else if (event instanceof PartShrunk e) {
      return e.getId();
    } else if (event instanceof DveResized e) {
      return e.getId();
    } else if (event instanceof ClaimChanged e) {
      return e.getId();
    } else if (event instanceof DveWithdrawn e) {
      return e.getId();
    } else if (event instanceof TasksProgressed e) {
      return e.getId();
    } else if (event instanceof ExtensionWanted e) {
      return e.getId();
    } else if (event instanceof PartExtensionAsked e) {
      return e.getId();
    } else if (event instanceof PartExtensionAnswered e) {
      return e.getAnswer().getJobId();
    } else if (event instanceof NetworkChanged e) {
      return e.getId();
    } else if (event instanceof MachinesDelayed e) {
      return e.getJobId();
    } else if (event instanceof PartCutConfirmed e) {
      return e.getId();
    } else if (event instanceof DveExtended e) {
      return e.getId();
    } else if (event instanceof ChangeSought e) {
      return e.getDemand().getJobId();
    } else if (event instanceof ChangeSettled e) {
      return e.getDemand().getJobId();
    }
    throw new IllegalArgumentException("not a DVE Manager's event: " + Wire.typeOf(event));
  }

  private void add(DveState.Builder state) {
    ManagedDve dve = new ManagedDve(state);
    dves.put(dve.id, dve);
    schedule(dve);
  }

  /** Sets the DVE's timer to the first time at which there is something to decide for it. */
  private void schedule(ManagedDve dve) {
    DveState.Builder state = dve.state;
    long dueMs =
        Math.min(claimAtMs(dve), state.hasSearch() ? state.getSearch().getDueMs() : Times.NEVER);
    dueMs =
        state.hasRetryAtMs() && !dve.awaitsCheckpoint()
            ? Math.min(dueMs, state.getRetryAtMs())
            : dueMs;
    dueMs = Math.min(dueMs, WaitingChanges.askAtMs(state));
    for (AttemptPart part : dve.parts) {
      dueMs = Math.min(dueMs, dve.renewalMs(part));
    }
    if (dve.tasks != null && dve.phase() == DvePhase.RUNNING) {
      dueMs = Math.min(dueMs, dve.tasks.nextMs());
    }
    if (dueMs != Times.NEVER || timers.nextMs() != Times.NEVER) {
      timers.set(dve.id, dueMs);
    }
  }

  private void configure(ManagerConfig changed) {
    config = changed;
    gateway = Address.gateway(changed.getGateway());
    delays = new Delays(changed.getTiming());
    dves.values().forEach(this::schedule);
  }

  ManagerSnapshot snapshot() {
    ManagerSnapshot.Builder snapshot = ManagerSnapshot.newBuilder().setConfig(config);
    dves.values().forEach(dve -> snapshot.addDves(dve.snapshot()));
    policies.snapshot().ifPresent(snapshot::setPolicies);
    return snapshot.build();
  }

  void restore(ManagerSnapshot snapshot) {
    configure(snapshot.getConfig());
    snapshot.getDvesList().forEach(dve -> add(dve.toBuilder()));
    policies.restore(snapshot.getPolicies());
  }
}
