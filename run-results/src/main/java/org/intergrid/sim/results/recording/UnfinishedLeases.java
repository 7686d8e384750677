package org.intergrid.sim.results.recording;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.HistoryOpening;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.results.rows.LeaseRow;

/** Finds the leases that are running at an opening, local jobs' included. */
final class UnfinishedLeases {
  private final Map<String, Permission> redeemed = new HashMap<>();
  private final Map<String, Integer> queuedSlots = new HashMap<>();
  private final Map<String, LeaseRow> running = new LinkedHashMap<>();
  private final long endMs;

  private UnfinishedLeases(long endMs) {
    this.endMs = endMs;
  }

  /** Each as far as the opening's time. */
  static Collection<LeaseRow> at(HistoryOpening opening) {
    UnfinishedLeases leases = new UnfinishedLeases(opening.getAtMs());
    opening.getEventsList().stream().map(PastEvent::of).forEach(leases::accept);
    return leases.running.values();
  }

  private void accept(PastEvent past) {
    Message event = past.event();
    if (event instanceof PermissionRedeemed e) {
      Permission permission = e.getRedemption().getPermission();
      redeemed.put(permission.getId(), permission);
    } else if (event instanceof LeaseStarted e) {
      begin(e.getId(), past);
    } else if (event instanceof LeaseShrunk e) {
      redeemed.computeIfPresent(
          e.getId(), (id, before) -> before.toBuilder().setSlots(e.getSlots()).build());
      if (e.hasTenure()) {
        begin(e.getId(), past);
      }
    } else if (event instanceof HoldReleased e) {
      running.remove(e.getId());
    } else if (event instanceof LocalJobQueued e) {
      queuedSlots.put(past.job(), e.getJob().getSlots());
    } else if (event instanceof LocalJobStarted) {
      int slots = queuedSlots.getOrDefault(past.job(), 0);
      running.put(
          past.job(),
          new LeaseRow(past.job(), past.source().name(), slots, past.atMs(), endMs, List.of()));
    } else if (event instanceof LocalJobInterrupted || event instanceof JobEnded) {
      running.remove(past.job());
    }
  }

  private void begin(String id, PastEvent past) {
    Permission permission = redeemed.get(id);
    if (permission != null) {

      running.put(id, LeaseRow.of(permission, past.source().name(), past.atMs(), endMs));
    }
  }
}
