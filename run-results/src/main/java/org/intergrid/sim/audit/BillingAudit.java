package org.intergrid.sim.audit;

import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.TimeWaived;
import org.intergrid.sim.audit.tables.StringTable;

/** Counts the periods of each billed lease, and holds every lender on its path to that bill. */
final class BillingAudit {
  private final Audits audits;
  private final ViolationLog log;
  private final StringTable<Bill> bills = new StringTable<>();

  private static final class Bill {
    final Permission permission;

    /** What each lender on the path has earned so far. */
    final long[] earned;

    double slotHours;
    int payments;

    Bill(Permission permission) {
      this.permission = permission;
      earned = new long[permission.getPricesCount()];
    }
  }

  BillingAudit(Audits audits) {
    this.audits = audits;
    log = audits.log;
  }

  /** A lease gives up some slots, after having them for so long. */
  void gaveUp(Permission permission, int slots, long leasedMs) {
    long periodMs = permission.getBillingMs();
    if (periodMs > 0 && permission.getPricesCount() > 0) {
      Bill bill = bills.computeIfAbsent(permission.getId(), id -> new Bill(permission));
      long periods = leasedMs / periodMs + (leasedMs % periodMs == 0 ? 0 : 1);
      bill.slotHours += (double) slots * periods * periodMs / Times.HOUR;
      bill.payments++;
    }
  }

  /** The slots count as given up when the waiver begins, and not when it ends. */
  void waived(TimeWaived event) {
    gaveUp(event.getPermission(), -event.getSlots(), event.getUntilMs() - event.getBilledFromMs());
    gaveUp(event.getPermission(), event.getSlots(), event.getFromMs() - event.getBilledFromMs());
  }

  void settled(String gateway, PermissionReleased event) {
    Bill bill = bills.get(event.getId());
    int hop = bill == null ? -1 : bill.permission.getPathList().indexOf(gateway) - 1;
    if (bill == null || hop < 0 || hop >= bill.earned.length) {
      return;
    }
    bill.earned[hop] = Times.plus(bill.earned[hop], event.getEarned());
    if (event.getSlotsLeft() > 0) {
      return;
    }
    double due = Math.min(Long.MAX_VALUE, bill.permission.getPrices(hop) * bill.slotHours);
    // Each payment is rounded to a millionth.
    if (Math.abs(bill.earned[hop] - due) > bill.payments * Math.max(1, 8 * Math.ulp(due))) {
      log.report(
          Invariant.LEDGER,
          "gateway %s earned %s for lease %s, whose whole periods come to %s"
              .formatted(
                  gateway,
                  Money.format(bill.earned[hop]),
                  event.getId(),
                  Money.format(Math.round(due))));
    }
    // A release goes back along the path, so the holder's own lender is the last to earn.
    if (hop == 0 || audits.isForeign(event.getBorrower())) {
      bills.remove(event.getId());
    }
  }
}
