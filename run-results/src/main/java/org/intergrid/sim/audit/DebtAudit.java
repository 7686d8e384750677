package org.intergrid.sim.audit;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** Holds one gateway's grants against max-debt, going by the leases that the sites have run. */
final class DebtAudit {
  /** By peer: the slot time that it has had at or through this gateway, less what it has given. */
  final Map<String, Long> usedSlotMs = new HashMap<>();

  /** Counts slot time that a peer has had of this gateway, or, if negative, has given it. */
  void used(String peer, long slotMs) {
    usedSlotMs.merge(peer, slotMs, Long::sum);
  }

  /** How the open grants go beyond a contract's max-debt, or null if they do not. */
  @Nullable String beyond(Contract contract, StringTable<Grant> open) {
    if (!contract.hasMaxDebtSlotMs()) {
      return null;
    }
    long debt = usedSlotMs.getOrDefault(contract.getBorrower(), 0L);
    for (Grant grant : open.values()) {
      debt += contract.getBorrower().equals(grant.borrower) ? grant.unusedSlotMs() : 0;
    }
    return debt <= contract.getMaxDebtSlotMs()
        ? null
        : String.format(
            Locale.ROOT,
            "making %s's debt %.4f slot-hours, of %.4f allowed",
            contract.getBorrower(),
            (double) debt / Times.HOUR,
            (double) contract.getMaxDebtSlotMs() / Times.HOUR);
  }
}
