package org.intergrid.rma.leases;

import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.wire.DeferredRedemption;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.Tombstone;
import org.jspecify.annotations.Nullable;

/** The redemptions that have no hold: those that came early, and those that are spent. */
final class RedemptionBook {
  /** Redemptions that came before the gateway's notice, and when each stops waiting for it. */
  private final Map<String, DeferredRedemption> deferred = new TreeMap<>();

  private final Timers deferrals = new Timers();

  /** Permissions whose leases have ended, each remembered until it would have expired anyway. */
  private final Map<String, Long> usedUntilMs = new TreeMap<>();

  long nextWakeMs() {
    return deferrals.nextMs();
  }

  boolean anyDeferred() {
    return !deferred.isEmpty();
  }

  /** The first deferred redemption that has waited in vain for the gateway's notice. */
  @Nullable RedeemPermission overdue(long nowMs) {
    String id = deferrals.due(nowMs);
    return id == null ? null : deferred(id);
  }

  @Nullable RedeemPermission deferred(String id) {
    DeferredRedemption waiting = deferred.get(id);
    return waiting == null ? null : waiting.getRedemption();
  }

  boolean wasUsed(String id) {
    return usedUntilMs.containsKey(id);
  }

  void defer(DeferredRedemption early) {
    String id = early.getRedemption().getPermission().getId();
    deferred.put(id, early);
    deferrals.set(id, early.getUntilMs());
  }

  void undefer(String id) {
    if (deferred.remove(id) != null) {
      deferrals.clear(id);
    }
  }

  void released(HoldStateOrBuilder hold, long atMs) {
    if (!usedUntilMs.isEmpty()) {
      usedUntilMs.values().removeIf(untilMs -> untilMs < atMs);
    }
    if (hold.hasRedemption() && hold.getPermission().getRunByMs() >= atMs) {
      usedUntilMs.put(hold.getId(), hold.getPermission().getRunByMs());
    }
  }

  void snapshot(SiteSnapshot.Builder snapshot) {
    snapshot.addAllDeferred(deferred.values());
    usedUntilMs.forEach(
        (id, untilMs) -> snapshot.addUsed(Tombstone.newBuilder().setId(id).setUntilMs(untilMs)));
  }

  void restore(SiteSnapshot snapshot) {
    snapshot.getDeferredList().forEach(this::defer);
    snapshot.getUsedList().forEach(used -> usedUntilMs.put(used.getId(), used.getUntilMs()));
  }
}
