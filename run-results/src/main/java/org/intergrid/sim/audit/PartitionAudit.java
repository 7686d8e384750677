package org.intergrid.sim.audit;

import java.math.BigDecimal;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.jspecify.annotations.Nullable;

/**
 * Checks, at a site with one local partition, that its jobs borrow nothing from the grid's while
 * that is too loaded to lend.
 */
final class PartitionAudit {
  private final String site;
  private final ViolationLog log;
  private final BigDecimal gridShare;
  private final BigDecimal stopLendingAbove;

  /** A job that has started at this instant without a reservation. */
  private @Nullable String started;

  private boolean excused;

  private PartitionAudit(String site, ViolationLog log, PolicySpec policy) {
    this.site = site;
    this.log = log;
    gridShare = share(policy.getParametersOrDefault("share", "50%"));
    stopLendingAbove = share(policy.getParametersOrDefault("stop-lending-above", "80%"));
  }

  private static BigDecimal share(String text) {
    BigDecimal number = new BigDecimal(text.replaceAll("[^0-9.eE+-]", ""));
    return text.contains("%") ? number.movePointLeft(2) : number;
  }

  private static int shareOf(BigDecimal share, int slots) {
    return share.multiply(BigDecimal.valueOf(slots)).intValue();
  }

  /** Null if the site is not of that kind. Real machines may outstay their holds. */
  static @Nullable PartitionAudit of(String site, SiteConfig config, ViolationLog log) {
    PolicySpec policy = config.getProvisioning();
    return policy.getName().equals("partitions")
            && policy.getParametersOrDefault("split-at", "").isEmpty()
            && !config.getPreemption()
            && !config.getRealDriver()
        ? new PartitionAudit(site, log, policy)
        : null;
  }

  /** A reservation was made under an earlier load, and a wide job borrows under any. */
  void started(String id, boolean reserved, int widestQueued, int working) {
    started = id;
    excused |= reserved || widestQueued > working - shareOf(gridShare, working);
  }

  /** The partitions have changed their sizes within this instant. */
  void resized() {
    excused = true;
  }

  void endInstant(int working, long localSlots, long leasedSlots) {
    if (started != null && !excused) {
      int grid = shareOf(gridShare, working);
      if (localSlots > working - grid && leasedSlots > shareOf(stopLendingAbove, grid)) {
        log.report(
            Invariant.CAPACITY,
            "%s started %s on slots of the grid's partition, which had %d of its %d in use"
                .formatted(site, started, leasedSlots, grid));
      }
    }
    started = null;
    excused = false;
  }
}
