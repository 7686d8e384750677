package org.intergrid.rma;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.CaughtUp;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotsQuery;
import org.intergrid.protocol.wire.UpdateNetwork;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.rma.assertions.AgentWatch;
import org.intergrid.rma.assertions.Confirmations;
import org.intergrid.rma.assertions.GridRoom;
import org.intergrid.rma.assertions.GridShare;
import org.intergrid.rma.assertions.Provisioner;
import org.intergrid.rma.assertions.Withholding;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.Downtimes;
import org.intergrid.rma.leases.DriverAnswers;
import org.intergrid.rma.leases.DriverLeases;
import org.intergrid.rma.leases.DriverUpdates;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.leases.Leases;
import org.intergrid.rma.leases.Permissions;
import org.intergrid.rma.leases.Releases;
import org.intergrid.rma.leases.SiteMachines;
import org.intergrid.rma.leases.Victims;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/**
 * The component at {@code Address.site(name)}. It passes each message to the part that decides on
 * it, and orders the steps where one part's decision affects another's.
 */
public final class Rma implements Component, Recoverable {

  private final SiteState site = new SiteState();
  private final SiteSettings settings = site.settings;
  private final CapacityBook capacity = site.capacity;
  private final HoldBook holds = site.holds;
  private final Outages outages = new Outages(settings, capacity);
  private final SiteMachines machines = new SiteMachines(settings, site.images);
  private final Releases releases = new Releases(settings, capacity, holds, machines);
  private final Downtimes downtimes = new Downtimes(holds, releases);
  private final Leases leases = new Leases(settings, holds, site.images, machines, releases);

  private final DriverUpdates driverUpdates = new DriverUpdates(settings, holds);
  private final PolicyHost host;
  private final SitePolicies policies;
  private final LocalJobs localJobs;
  private final Permissions permissions;
  private final GridShare share;
  private final Provisioner provisioner;
  private final Confirmations confirmations;
  private final Preemption preemption;
  private final SiteFaults faults;
  private final HealthChanges healthChanges;
  private final AgentWatch agentWatch;
  private final OutsideMessages outside;

  public Rma(Policies available) {
    host = new PolicyHost(available, site.policies);
    policies =
        new SitePolicies(host, settings, new SiteView(site, true), new SiteView(site, false));
    localJobs = new LocalJobs(settings, policies, capacity, site.jobs);
    permissions = new Permissions(settings, capacity, holds, localJobs, releases);
    GridRoom room = new GridRoom(settings, policies, capacity, holds, localJobs);
    DriverLeases driverLeases = new DriverLeases(holds, machines, releases);
    share = new GridShare(settings, policies, capacity, holds);
    Withholding withholding = new Withholding(settings, capacity, site.agent, driverLeases);
    provisioner =
        new Provisioner(settings, policies, capacity, site.assertions, share, room, withholding);
    agentWatch = new AgentWatch(settings, site.agent, driverLeases, provisioner);
    confirmations = new Confirmations(settings, holds, room, withholding, provisioner);
    Victims victims = new Victims(policies, holds);
    faults = new SiteFaults(settings, host, localJobs, provisioner, releases);
    preemption = new Preemption(capacity, holds, localJobs, provisioner, share, victims, releases);
    Evictions evictions = new Evictions(settings, capacity, localJobs, share, releases, preemption);
    healthChanges =
        new HealthChanges(
            capacity, outages, localJobs, leases, releases, share, provisioner, evictions);
    DriverAnswers driverAnswers = new DriverAnswers(holds, leases, releases);
    outside =
        new OutsideMessages(
            settings, outages, healthChanges, downtimes, agentWatch, driverAnswers, driverUpdates);
  }

  @Override
  public void onMessage(Address from, Message message, Context decision) {
    host.begin(decision);
    long returnsBefore = holds.returnCount();
    SiteConfig before = settings.config();
    boolean resumed = false;
    if (message instanceof SiteConfig config) {
      // Jobs and holds name their nodes by number, so the nodes cannot change.
      if (settings.isConfigured() && !before.getNodesList().equals(config.getNodesList())) {
        return;
      }
      decision.record(SiteConfigured.newBuilder().setConfig(config).build());
      resumed = faults.putBackInOrder(decision);
    } else if (!settings.isConfigured()) {
      return;
    }
    Context context = ObservedDecision.of(site, policies, decision);
    if (message instanceof SiteConfig) {
      onConfigured(before, resumed, context);
    } else if (message instanceof LocalJob job) {
      localJobs.onArrival(job, context);
    } else if (from.role() == Address.Role.GATEWAY) {
      onGatewayMessage(from, message, context);
    } else if (from.role() == Address.Role.MANAGER) {
      onManagerMessage(from, message, context);
    } else {
      outside.onMessage(from, message, context);
    }
    serveLocalJobs(returnsBefore, context);
    // Work that ends at this instant may free enough, so a wake that is due makes way instead.
    if (settings.config().getPreemption()
        && site.nextWakeMs() > context.nowMs()
        && (from.role() != Address.Role.GATEWAY || message instanceof AssertionAnswer)) {
      preemption.makeWay(context);
    }
    provisioner.answerIfRoomGrew(context);
  }

  private void onConfigured(SiteConfig before, boolean resumed, Context context) {
    boolean first = before.getName().isEmpty();
    Health.Builder health = outages.configured(first, context);
    if (agentWatch.onConfigured(before, context)) {
      health.clearDriverSlots().clearDriverShared();
    }
    share.setNodesAside(context);
    localJobs.onConfigured(context);
    if (!first
        && (resumed || !before.getProvisioning().equals(settings.config().getProvisioning()))) {
      share.keepOnlyPermitted(context);
    }
    healthChanges.change(health, "the site was reconfigured", context);
  }

  private void onGatewayMessage(Address from, Message message, Context context) {
    if (!from.equals(settings.gateway())) {
      return;
    }
    if (message instanceof PermissionNotice notice) {
      permissions.onNotice(notice.getPermission(), context);
    } else if (message instanceof ConfirmSlots wanted) {
      confirmations.onConfirm(wanted, context);
    } else if (message instanceof SlotsQuery query) {
      provisioner.onQuery(query, context);
    } else if (message instanceof AssertionAnswer answer) {
      afterRegistration(provisioner.onAnswer(answer, context), context);
    } else if (message instanceof WithdrawPermission withdrawal) {
      permissions.onWithdraw(withdrawal, context);
    } else if (message instanceof ExtendPermission extension) {
      permissions.onExtend(extension, context);
      driverUpdates.send(extension.getId(), context);
    }
  }

  private void onManagerMessage(Address from, Message message, Context context) {
    if (message instanceof RedeemPermission redemption) {
      permissions.onRedeem(from, redemption, context);
    } else if (message instanceof DeployServices deploy) {
      leases.onDeploy(from, deploy, context);
    } else if (message instanceof ShrinkLease shrink) {
      permissions.onShrink(from, shrink, context);
      driverUpdates.send(shrink.getId(), context);
    } else if (message instanceof ProlongLease prolong) {
      leases.onProlong(from, prolong, context);
      driverUpdates.send(prolong.getId(), context);
    } else if (message instanceof CaughtUp) {
      downtimes.onCaughtUp(from.name(), context);
    } else if (message instanceof ClaimJob claim && from.name().equals(settings.grid())) {
      localJobs.onClaim(from, claim, context);
    } else if (message instanceof OverflowClosed closed && from.name().equals(settings.grid())) {
      localJobs.onOverflowClosed(closed, context);
    } else if (message instanceof UpdateNetwork update) {
      driverUpdates.onNetwork(from, update, context);
    }
  }

  @Override
  public void onWake(Context decision) {
    host.begin(decision);
    Context context = ObservedDecision.of(site, policies, decision);
    long nowMs = context.nowMs();
    // One step can make another due at the same instant, as a job of no length does.
    while (site.nextWakeMs() <= nowMs) {
      long returnsBefore = holds.returnCount();
      agentWatch.onWake(context);
      if (capacity.healthDueMs() <= nowMs) {
        healthChanges.onDue(context);
      }
      if (settings.config().getPreemption()) {
        serveOwnersFirst(context);
      }
      if (holds.nextWakeMs() <= nowMs) {
        downtimes.onWake(context);
        permissions.refuseOverdue(context);
        leases.onWake(context);
      }
      if (site.jobs.nextWakeMs() <= nowMs) {
        localJobs.onWake(context);
      }
      serveLocalJobs(returnsBefore, context);
      if (site.assertions.nextWakeMs() <= nowMs) {
        afterRegistration(provisioner.onWake(context), context);
        localJobs.planReview(context);
      }
    }
    localJobs.requireProgress(nowMs);
    provisioner.answerIfRoomGrew(context);
  }

  private void afterRegistration(boolean rolledBack, Context context) {
    // Under preemption the windows were never kept from local jobs, so no hold is in their way.
    if (rolledBack && !settings.config().getPreemption()) {
      releases.releaseUnfitting(Cause.NOT_HONOURED, "the assertion was rolled back", context);
      localJobs.schedule(context);
    }
  }

  /** Lets local jobs have what the decision has freed. */
  private void serveLocalJobs(long returnsBefore, Context context) {
    if (holds.returnCount() != returnsBefore) {
      localJobs.onSlotsReturned(context);
    }
  }

  /**
   * All that ends at this instant ends before anyone is evicted, and no lease begins only to be
   * evicted at once.
   */
  private void serveOwnersFirst(Context context) {
    while (site.jobs.nextWakeMs() <= context.nowMs()) {
      localJobs.onWake(context);
    }
    leases.endDue(context);
    preemption.makeWay(context);
  }

  @Override
  public void diagnose(Throwable thrown, @Nullable Message input, FaultOccurred.Builder fault) {
    faults.diagnose(thrown, input, fault);
  }

  @Override
  public void contain(List<FaultOccurred> met, Context context, Runnable decision) {
    faults.contain(met, context, decision);
  }

  @Override
  public boolean isImpaired() {
    return settings.isOutOfOrder();
  }

  @Override
  public void resume(Context context) {
    if (settings.isOutOfOrder() && settings.isConfigured()) {
      onMessage(Address.WORKLOAD, settings.config(), context);
    }
  }

  @Override
  public void apply(Message event, long atMs) {
    site.apply(event, atMs);
  }

  @Override
  public long nextWakeMs() {
    return site.nextWakeMs();
  }

  @Override
  public boolean busy() {
    return !site.jobs.isEmpty() || !holds.isEmpty();
  }

  @Override
  public Message snapshot() {
    return site.snapshot();
  }

  @Override
  public void restore(Message snapshot) {
    site.restore((SiteSnapshot) snapshot);
  }
}
