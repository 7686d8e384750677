package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.CarriedDebt;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.sim.audit.tables.StringTable;

/** The audit of each component, for the checks that span several. */
final class Audits {
  final ViolationLog log = new ViolationLog();

  final BillingAudit billing = new BillingAudit(this);
  private final LedgerAudit ledger = new LedgerAudit(this);
  final HandOverAudit handOvers = new HandOverAudit(log);
  private final StringTable<SiteAudit> sites = new StringTable<>();
  private final StringTable<GatewayAudit> gateways = new StringTable<>();
  private final StringTable<ManagerAudit> managers = new StringTable<>();

  // The same audits, in the order in which they were first needed.
  private final List<SiteAudit> allSites = new ArrayList<>();
  private final List<GatewayAudit> allGateways = new ArrayList<>();
  private final List<ManagerAudit> allManagers = new ArrayList<>();

  /** Whether the events are those of a live deployment, which may have peers. */
  boolean live;

  /** Whether the events are an opening's, which leaves out those of finished work. */
  boolean recalling;

  /** Whether a gateway is another deployment's, so that none of its events or its sites' come. */
  boolean isForeign(String gateway) {
    GatewayAudit known = live ? gateways.get(gateway) : null;
    return live && (known == null || !known.configured);
  }

  boolean isFromForeignSite(Permission permission) {
    return live
        && permission.getPathCount() > 1
        && isForeign(permission.getPath(permission.getPathCount() - 1));
  }

  List<CarriedDebt> debts() {
    List<CarriedDebt> all = new ArrayList<>();
    for (GatewayAudit gateway : allGateways) {
      gateway.debts.usedSlotMs.forEach(
          (peer, slotMs) ->
              all.add(
                  CarriedDebt.newBuilder()
                      .setGateway(gateway.name)
                      .setPeer(peer)
                      .setSlotMs(slotMs)
                      .build()));
    }
    return all;
  }

  /** Puts these in place of all debts so far. */
  void carry(List<CarriedDebt> debts) {
    allGateways.forEach(gateway -> gateway.debts.usedSlotMs.clear());
    debts.forEach(debt -> gateway(debt.getGateway()).debts.used(debt.getPeer(), debt.getSlotMs()));
  }

  SiteAudit site(String name) {
    SiteAudit site = sites.get(name);
    return site != null ? site : add(sites, allSites, name, new SiteAudit(name, this));
  }

  GatewayAudit gateway(String name) {
    GatewayAudit gateway = gateways.get(name);
    return gateway != null
        ? gateway
        : add(gateways, allGateways, name, new GatewayAudit(name, this, ledger));
  }

  ManagerAudit manager(String grid) {
    ManagerAudit manager = managers.get(grid);
    return manager != null
        ? manager
        : add(managers, allManagers, grid, new ManagerAudit(grid, this));
  }

  private static <T> T add(StringTable<T> byName, List<T> all, String name, T audit) {
    byName.put(name, audit);
    all.add(audit);
    return audit;
  }

  /** Checks what must be true of any end, at a site or at a manager. */
  void checkEnd(JobEnded end, boolean wasLive) {
    checkEnd(end, wasLive, true);
  }

  /** The times of work in another deployment are by its clock, and cannot be held against ours. */
  void checkEnd(JobEnded end, boolean wasLive, boolean byOwnClock) {
    long startMs = end.hasStartMs() ? end.getStartMs() : end.getSubmitMs();
    if (!wasLive) {
      log.report(Invariant.ONE_END, end.getId() + " ended twice, or without being submitted");
    } else if (end.getOutcome() != Outcome.COMPLETED && end.getReason().isBlank()) {
      log.report(Invariant.ONE_END, end.getId() + " did not complete, and has no reason");
    } else if (byOwnClock
        && (end.getSubmitMs() > startMs
            || startMs > end.getEndMs()
            || end.getEndMs() > log.nowMs)) {
      log.report(Invariant.ONE_END, end.getId() + " has its submit, start and end out of order");
    }
  }

  void finish() {
    allSites.forEach(SiteAudit::finish);
    allGateways.forEach(GatewayAudit::finish);
    allManagers.forEach(ManagerAudit::finish);
    ledger.finish();
  }
}
