package org.intergrid.sim.audit.waste;

import java.util.List;
import org.intergrid.protocol.wire.Demand;

/** Hears of needless waits as they are found, and may rule some out beforehand. */
public interface WasteObserver {
  /** Excuses nothing, which is how the metric is measured. */
  WasteObserver NONE = new WasteObserver() {};

  /** Whether to look every minute, however much that costs. */
  default boolean needsEveryLook() {
    return false;
  }

  /** Whether this demand's wait is never to be called needless. */
  default boolean excuses(Demand demand) {
    return false;
  }

  /** Whether to leave out every path that has this gateway on it. */
  default boolean excusesPathsWith(String gateway) {
    return false;
  }

  /** Whether to leave out this gateway's own sites. */
  default boolean excusesSitesOf(String gateway) {
    return false;
  }

  /** Takes all that one look found, the oldest demand first. */
  default void looked(long atMs, List<NeedlessWait> found) {}
}
