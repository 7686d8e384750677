package org.intergrid.sim.results.recording;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
import org.intergrid.sim.results.rows.HoldKey;
import org.intergrid.sim.results.rows.LeaseRow;

/** Finds the leases that are running at an opening, local jobs' included. */
final class UnfinishedLeases {
  private final Map<HoldKey, Permission> redeemed = new HashMap<>();
  private final Map<String, Integer> queuedSlots = new HashMap<>();
  private final Map<HoldKey, LeaseRow> running = new LinkedHashMap<>();
  private final long endMs;

  private UnfinishedLeases(long endMs) {
    this.endMs = endMs;
  }

  /** Each as far as the opening's time, by the id of its permission or its local job. */
  static Map<HoldKey, LeaseRow> at(HistoryOpening opening) {
    UnfinishedLeases leases = new UnfinishedLeases(opening.getAtMs());
    opening.getEventsList().stream().map(PastEvent::of).forEach(leases::accept);
    return leases.running;
  }

  private void accept(PastEvent past) {
    Message event = past.event();
    String site = past.source().name();
    if (event instanceof PermissionRedeemed e) {
      Permission permission = e.getRedemption().getPermission();
      redeemed.put(new HoldKey(site, permission.getId()), permission);
    } else if (event instanceof LeaseStarted e) {
      begin(new HoldKey(site, e.getId()), past.atMs());
    } else if (event instanceof LeaseShrunk e) {
      redeemed.computeIfPresent(
          new HoldKey(site, e.getId()),
          (hold, before) -> before.toBuilder().setSlots(e.getSlots()).build());
      if (e.hasTenure()) {
        begin(new HoldKey(site, e.getId()), past.atMs());
      }
    } else if (event instanceof HoldReleased e) {
      running.remove(new HoldKey(site, e.getId()));
    } else if (event instanceof LocalJobQueued e) {
      queuedSlots.put(past.job(), e.getJob().getSlots());
    } else if (event instanceof LocalJobStarted) {
      int slots = queuedSlots.getOrDefault(past.job(), 0);
      running.put(
          new HoldKey(site, past.job()),
          LeaseRow.atHome(past.job(), site, slots, past.atMs(), endMs));
    } else if (event instanceof LocalJobInterrupted || event instanceof JobEnded) {
      running.remove(new HoldKey(site, past.job()));
    }
  }

  private void begin(HoldKey hold, long atMs) {
    Permission permission = redeemed.get(hold);
    if (permission != null) {
      running.put(hold, LeaseRow.of(permission, hold.site(), atMs, endMs));
    }
  }
}
