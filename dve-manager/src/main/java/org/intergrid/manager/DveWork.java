package org.intergrid.manager;

import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.Permission;
import org.jspecify.annotations.Nullable;

/** Describes DVEs to policies. */
final class DveWork {
  private DveWork() {}

  static Work waiting(ManagedDve dve, String grid) {
    return of(dve, grid, "", "", dve.state.getTargetSlots(), Times.NEVER);
  }

  /** Null unless the DVE is running. */
  static @Nullable Work running(ManagedDve dve, String grid) {
    if (dve.phase() != DvePhase.RUNNING) {
      return null;
    }
    Permission first =
        dve.parts.stream()
            .filter(part -> part.slots() > 0)
            .findFirst()
            .map(AttemptPart::permission)
            .orElse(Permission.getDefaultInstance());
    String lender = first.getPathCount() > 1 ? first.getPath(1) : "";
    return of(dve, grid, lender, first.getSite(), dve.runningSlots(), dve.state.getStartMs());
  }

  private static Work of(
      ManagedDve dve, String grid, String lender, String site, int slots, long startMs) {
    long estimateMs = dve.isOpenEnded() ? Times.NEVER : Math.max(1, dve.spec.getDurationMs());
    return new Work(
        dve.id,
        dve.spec.getUser(),
        grid,
        grid,
        lender,
        site,
        false,
        slots,
        estimateMs,
        dve.state.getWaitingSinceMs(),
        Times.NEVER,
        startMs);
  }
}
