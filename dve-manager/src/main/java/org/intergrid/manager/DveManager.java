package org.intergrid.manager;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.CatchUpAsked;
import org.intergrid.protocol.wire.CaughtUp;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.EndOpenDves;
import org.intergrid.protocol.wire.ExtendDve;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.ManagerSnapshot;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PartExtensionAnswered;
import org.intergrid.protocol.wire.PartReady;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.SubmitDve;
import org.jspecify.annotations.Nullable;

/**
 * A grid's DVE Manager: it acts for clients, towards the gateway and the sites. Once a DVE has been
 * submitted, every decision about it goes through {@link #withDve}.
 */
public final class DveManager implements Component, Recoverable {
  private final ManagerState manager = new ManagerState();
  private final Acquisition acquisition = new Acquisition(manager);
  private final DemandChanges changes = new DemandChanges(manager, acquisition);
  private final DveTermination termination;
  private final PolicyHost host;
  private final ScalingPolicies scaling;
  private final Elasticity elasticity;

  /** The DVE that is being decided on, should the decision fail. */
  private String deciding = "";

  public DveManager(Policies policies) {
    host = new PolicyHost(policies, manager.policies);
    scaling = new ScalingPolicies(manager, host);
    termination = new DveTermination(manager, acquisition, scaling);
    elasticity = new Elasticity(manager, acquisition, scaling);
  }

  @Override
  public void onMessage(Address from, Message message, Context context) {
    host.begin(context);
    if (message instanceof ManagerConfig config) {
      context.record(ManagerConfigured.newBuilder().setConfig(config).build());
    } else if (manager.config.getGrid().isEmpty()) {
      return;
    } else if (from.role() == Address.Role.GATEWAY) {
      onGatewayMessage(from, message, context);
    } else if (from.role() == Address.Role.SITE) {
      onSiteMessage(from, message, context);
    } else {
      onClientMessage(from, message, context);
    }
  }

  private void onClientMessage(Address from, Message message, Context context) {
    if (message instanceof SubmitDve submission) {
      submit(from, submission, context);
    } else if (message instanceof ResizeDve resize) {
      withDve(resize.getId(), context, dve -> elasticity.onResize(dve, resize.getSlots(), context));
    } else if (message instanceof ExtendDve extension) {
      withDve(
          extension.getId(),
          context,
          dve -> elasticity.onExtend(dve, extension.getByMs(), context));
    } else if (message instanceof DestroyDve destruction) {
      withDve(
          destruction.getId(),
          context,
          dve -> termination.end(dve, Outcome.CANCELLED, "destroyed by its client", context));
    } else if (message instanceof EndOpenDves) {
      for (ManagedDve open : List.copyOf(manager.all())) {
        if (open.isOpenEnded() && open.tasks == null) {
          Outcome outcome =
              open.phase() == DvePhase.RUNNING ? Outcome.COMPLETED : Outcome.CANCELLED;
          withDve(
              open.id,
              context,
              dve -> termination.end(dve, outcome, "the run ended before it could start", context));
        }
      }
    }
  }

  private void submit(Address from, SubmitDve submission, Context context) {
    boolean wantsUpdates = from.role() != Address.Role.WORKLOAD && from.role() != Address.Role.SITE;
    ManagedDve dve = manager.find(submission.getId());
    deciding = submission.getId();
    JobEnded end = null;
    if (dve == null) {
      context.record(
          DveSubmitted.newBuilder()
              .setDve(submission)
              .setClient(wantsUpdates ? from.toString() : "")
              .build());
      dve = Objects.requireNonNull(manager.find(submission.getId()));
      String cause = manager.failing.get(dve.id);
      if (cause != null) {
        termination.end(dve, Outcome.FAILED, cause, context);
      }
      end = advance(dve, context);
    }
    if (wantsUpdates) {
      context.send(from, DveUpdates.of(dve, end));
    }
    deciding = "";
  }

  private void onGatewayMessage(Address from, Message message, Context context) {
    if (!from.equals(manager.gateway)) {
      return;
    }
    if (message instanceof DemandGranted granted) {
      if (!withDve(
          new DemandId(granted.getDemandId()).dveId(),
          context,
          dve -> acquisition.onGranted(dve, granted, context))) {
        acquisition.onGranted(null, granted, context);
      }
    } else if (message instanceof DemandRefused refused) {
      withDve(
          new DemandId(refused.getDemandId()).dveId(),
          context,
          dve -> termination.onRefused(dve, refused, context));
    } else if (message instanceof ChangeAnswer answer) {
      withDve(
          new DemandId(answer.getDemandId()).dveId(),
          context,
          dve -> changes.onAnswer(dve, answer, context));
    } else if (message instanceof ExtensionAnswer answer) {
      withDve(
          answer.getJobId(),
          context,
          dve -> {
            if (dve.part(answer.getId()) != null) {
              context.record(PartExtensionAnswered.newBuilder().setAnswer(answer).build());
            }
          });
    } else if (message instanceof SlotsReleased released) {
      withDve(
          new PermissionId(released.getId()).demand().dveId(),
          context,
          dve -> AttemptBudget.onReleased(dve, released, context));
    }
  }

  private void onSiteMessage(Address from, Message message, Context context) {
    if (message instanceof LeaseReady ready) {
      withPart(
          from,
          ready.getJobId(),
          ready.getId(),
          context,
          (dve, part) -> onReady(dve, part, ready, context));
    } else if (message instanceof LeaseReport report) {
      withPart(
          from,
          report.getJobId(),
          report.getId(),
          context,
          (dve, part) -> termination.onReport(dve, part, report, context));
    } else if (message instanceof MachinesDelayed delayed) {
      withPart(
          from,
          delayed.getJobId(),
          delayed.getId(),
          context,
          (dve, part) -> {
            if (!part.delay().equals(delayed.getReason())) {
              context.record(delayed);
            }
          });
    } else if (message instanceof MachinesStarted started) {
      withPart(
          from,
          started.getJobId(),
          started.getId(),
          context,
          (dve, part) -> DveNetworks.onBooted(dve, part, started.getMachinesList(), context));
    } else if (message instanceof CatchUpAsked) {
      context.send(from, CaughtUp.getDefaultInstance());
    } else if (!from.grid().equals(manager.config.getGrid())) {
      return;
    } else if (message instanceof ClaimAnswer answer) {
      withDve(
          answer.getId(),
          context,
          dve -> termination.onClaimAnswer(dve, answer.getGranted(), context));
    } else if (message instanceof SubmitDve || message instanceof DestroyDve) {
      onClientMessage(from, message, context);
    }
  }

  private void onReady(ManagedDve dve, AttemptPart part, LeaseReady ready, Context context) {
    if (!part.mayBecomeReady()) {
      return;
    }
    context.record(PartReady.newBuilder().setReport(ready).build());
    DveNetworks.onReady(dve, part, context);
    long startMs = ready.getAtMs();
    for (AttemptPart other : dve.heldParts()) {
      if (!other.hasBeenReady()) {
        return;
      }
      startMs = Math.max(startMs, other.readyMs());
    }
    // A shrink that crossed with this report came too late to change what the work began with.
    int slots = dve.slots() + Math.max(0, ready.getSlots() - part.slots());
    if (!part.isGrowth()) {
      scaling.recordStart(
          dve,
          DveStarted.newBuilder().setId(dve.id).setAtMs(startMs).setSlots(slots).build(),
          context);
    }
  }

  @Override
  public void onWake(Context context) {
    host.begin(context);
    for (String id = manager.timers.due(context.nowMs());
        id != null;
        id = manager.timers.due(context.nowMs())) {
      withDve(id, context, dve -> termination.onWake(dve, context));
    }
  }

  /**
   * Takes a step for a part, if the message is from the part's own site and that has not reported.
   */
  private void withPart(
      Address site,
      String dveId,
      String permissionId,
      Context context,
      BiConsumer<ManagedDve, AttemptPart> step) {
    withDve(
        dveId,
        context,
        dve -> {
          AttemptPart part = dve.part(permissionId);
          if (part != null
              && !part.hasReport()
              && part.permission().getSite().equals(site.name())) {
            step.accept(dve, part);
          }
        });
  }

  /**
   * Takes a step for a DVE, then whatever follows from it, and tells its client of any change.
   * Returns false if there is no such DVE.
   */
  private boolean withDve(String id, Context context, Consumer<ManagedDve> step) {
    ManagedDve dve = manager.find(id);
    if (dve == null) {
      return false;
    }
    deciding = id;
    String client = dve.state.getSubmitted().getClient();
    DveUpdate before = client.isEmpty() ? null : DveUpdates.of(dve, null);
    step.accept(dve);
    JobEnded end = advance(dve, context);
    if (before != null) {
      DveUpdate after = DveUpdates.of(dve, end);
      if (!after.equals(before)) {
        context.send(Address.parse(client), after);
      }
    }
    deciding = "";
    return true;
  }

  /** Does what a DVE's state calls for. Returns its end, if it has ended. */
  private @Nullable JobEnded advance(ManagedDve dve, Context context) {
    long nowMs = context.nowMs();
    Checkpoints.settle(dve, context);
    if (dve.phase() == DvePhase.ACQUIRING
        && !dve.awaitsCheckpoint()
        && !dve.state.hasSearch()
        && (!dve.state.hasRetryAtMs() || dve.state.getRetryAtMs() <= nowMs)) {
      acquisition.seekStart(dve, context);
    } else if (WaitingChanges.askAtMs(dve.state) <= nowMs) {
      changes.ask(dve, context);
    } else if (manager.claimAtMs(dve) <= nowMs) {
      acquisition.claim(dve, context);
    } else if (dve.phase() == DvePhase.STARTING) {
      elasticity.adjustBeforeStart(dve, context);
    } else if (dve.phase() == DvePhase.RUNNING) {
      if (dve.tasks != null && elasticity.runTasks(dve, dve.tasks, context)) {
        termination.end(dve, Outcome.COMPLETED, "", context);
      } else if (!dve.hasFinishedPart()) {
        elasticity.adjustRunning(dve, context);
      }
    }
    elasticity.renew(dve, context);
    DveNetworks.adjust(dve, context);
    return termination.conclude(dve, context);
  }

  @Override
  public void diagnose(Throwable thrown, @Nullable Message input, FaultOccurred.Builder fault) {
    host.suspects().diagnose(thrown, fault.setRequestId(deciding));
  }

  @Override
  public void contain(List<FaultOccurred> faults, Context context, Runnable decision) {
    host.begin(context);
    faults.forEach(fault -> manager.failing.putIfAbsent(fault.getRequestId(), fault.getCause()));
    manager.failing.forEach(
        (id, cause) ->
            withDve(id, context, dve -> termination.end(dve, Outcome.FAILED, cause, context)));
    decision.run();
    manager.failing.clear();
  }

  @Override
  public void apply(Message event, long atMs) {
    manager.apply(event, atMs);
  }

  @Override
  public long nextWakeMs() {
    return manager.timers.nextMs();
  }

  @Override
  public boolean busy() {
    return !manager.all().isEmpty();
  }

  @Override
  public Message snapshot() {
    return manager.snapshot();
  }

  @Override
  public void restore(Message snapshot) {
    manager.restore((ManagerSnapshot) snapshot);
  }
}
