package org.intergrid.sim.audit;

import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.wire.PermissionReleased;

/** Compares each borrower's books with its lender's. */
final class LedgerAudit {
  // What was earned less what was paid, by contract. An overflow is harmless, since equal sums
  // still give zero.
  private final Map<String, Long> gaps = new TreeMap<>();

  private final BillingAudit billing;

  LedgerAudit(BillingAudit billing) {
    this.billing = billing;
  }

  void settle(String gateway, PermissionReleased event) {
    billing.settled(gateway, event);
    if (event.getEarned() != 0) {
      gaps.merge(event.getBorrower() + " to " + gateway, event.getEarned(), Long::sum);
    }
    if (event.getPaid() != 0) {
      gaps.merge(gateway + " to " + event.getLender(), -event.getPaid(), Long::sum);
    }
  }

  void finish(ViolationLog log) {
    for (Map.Entry<String, Long> gap : gaps.entrySet()) {
      if (gap.getValue() != 0) {
        log.report(
            Invariant.LEDGER,
            "payments from "
                + gap.getKey()
                + " are "
                + BigDecimal.valueOf(gap.getValue(), 6).abs().stripTrailingZeros().toPlainString()
                + (gap.getValue() > 0 ? " less" : " more")
                + " than the lender earned");
      }
    }
  }
}
