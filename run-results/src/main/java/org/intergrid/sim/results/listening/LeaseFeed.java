package org.intergrid.sim.results.listening;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.sim.results.events.JobSubmission;
import org.intergrid.sim.results.events.LeaseEnd;
import org.intergrid.sim.results.events.LeaseStart;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.results.rows.HoldKey;
import org.intergrid.sim.results.rows.LeaseRow;

/** Tells listeners of the leases at sites. */
final class LeaseFeed {
  private final Listeners listeners;

  /** Each redeemed permission, with the slots that it has left. */
  private final Map<HoldKey, Permission> redeemed = new HashMap<>();

  private final Map<HoldKey, LeaseStart> guests = new HashMap<>();
  private final Map<String, LeaseStart> atHome = new HashMap<>();

  LeaseFeed(Listeners listeners) {
    this.listeners = listeners;
  }

  void startedAtHome(long atMs, JobSubmission job) {
    start(atHome, job.id(), new LeaseStart(atMs, job.id(), job.homeSite(), job.slots(), List.of()));
  }

  /** Does nothing unless the job was running there. */
  void endedAtHome(long atMs, String id) {
    end(atHome, id, atMs);
  }

  void accept(long atMs, String site, Message event) {
    if (event instanceof PermissionRedeemed e) {
      Permission permission = e.getRedemption().getPermission();
      redeemed.put(new HoldKey(site, permission.getId()), permission);
    } else if (event instanceof LeaseStarted e) {
      startGuest(new HoldKey(site, e.getId()), atMs);
    } else if (event instanceof LeaseShrunk e) {
      HoldKey hold = new HoldKey(site, e.getId());
      redeemed.computeIfPresent(hold, (id, old) -> old.toBuilder().setSlots(e.getSlots()).build());
      if (end(guests, hold, atMs)) {
        startGuest(hold, atMs);
      }
    } else if (event instanceof HoldReleased e) {
      HoldKey hold = new HoldKey(site, e.getId());
      redeemed.remove(hold);
      end(guests, hold, atMs);
    }
  }

  private void startGuest(HoldKey hold, long atMs) {
    LeaseRow row = LeaseRow.of(Objects.requireNonNull(redeemed.get(hold)), hold.site(), atMs, atMs);
    start(guests, hold, new LeaseStart(atMs, row.id(), row.site(), row.slots(), row.via()));
  }

  private <K> void start(Map<K, LeaseStart> open, K id, LeaseStart lease) {
    open.put(id, lease);
    listeners.tell(RunListener::onLeaseStart, lease);
  }

  private <K> boolean end(Map<K, LeaseStart> open, K id, long atMs) {
    LeaseStart lease = open.remove(id);
    if (lease != null) {
      listeners.tell(RunListener::onLeaseEnd, new LeaseEnd(atMs, lease));
    }
    return lease != null;
  }
}
