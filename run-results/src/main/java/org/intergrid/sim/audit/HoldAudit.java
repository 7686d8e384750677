package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.HashSet;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.HoldExtended;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.HoldersAwaited;
import org.intergrid.protocol.wire.LeaseAdvanced;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionNoted;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.protocol.wire.Tenure;
import org.intergrid.protocol.wire.TimeWaived;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** Follows what one site holds for the grid, and ties each lease to the grants behind it. */
final class HoldAudit {
  private static final long UNCONFIGURED = Long.MIN_VALUE;

  private final String site;
  private final Audits audits;
  private final ViolationLog log;
  private final StringTable<Hold> holds = new StringTable<>();

  /** The billing periods before the latest, since a permission may be older than that. */
  private final Set<Long> earlierPeriodsMs = new HashSet<>();

  private long periodMs = UNCONFIGURED;
  private String gatewayName;
  private @Nullable GatewayAudit gateway;
  private long bootMs;
  private double topSpeed;
  private long slotsInUse;
  private HoldersAwaited awaited = HoldersAwaited.getDefaultInstance();

  private static final class Hold {
    @Nullable Permission redeemed;

    /**
     * Whether its use counts towards a debt or a bill. If not, its end need not read the
     * permission.
     */
    boolean accounted;

    boolean started;
    int slots;
    long sinceMs;
    long startMs;
    long bootMs;
    @Nullable BootedSpan booted;
  }

  HoldAudit(String site, Audits audits) {
    this.site = site;
    this.audits = audits;
    log = audits.log;
    gatewayName = Address.gridOf(site);
  }

  void configure(SiteConfig config) {
    gatewayName = config.getGateway().isEmpty() ? gatewayName : config.getGateway();
    gateway = null;
    earlierPeriodsMs.add(periodMs);
    periodMs = config.getBillingMs();
    bootMs = config.getRealDriver() ? 0 : config.getBootMs();
    topSpeed = Math.max(topSpeed, speed(config.getSlotType().getSpeed()));
  }

  private static double speed(double given) {
    return given == 0 ? 1 : given;
  }

  /** The fastest that the site has ever been. */
  double topSpeed() {
    return speed(topSpeed);
  }

  long slotsInUse() {
    return slotsInUse;
  }

  void accept(Message event) {
    if (event instanceof LeaseAdvanced e) {
      if (e.getPhase() == HoldPhase.WORKING) {
        working(e.getId());
      }
    } else if (event instanceof SlotsConfirmed e) {
      open(e.getHold().getId());
      Grant booking = grantOf(e.getHold().getId());
      if (booking != null) {
        booking.confirmed = e.getHold();
      }
    } else if (event instanceof PermissionNoted e) {
      open(e.getPermission().getId());
    } else if (event instanceof PermissionRedeemed e) {
      redeemed(e.getRedemption().getPermission());
    } else if (event instanceof LeaseStarted e) {
      started(e.getId());
    } else if (event instanceof HoldReleased e) {
      Hold hold = holds.remove(e.getId());
      if (e.hasTenure() || (hold != null && hold.started)) {
        resize(e.getId(), hold, e.getTenure(), 0);
      }
    } else if (event instanceof LeaseShrunk e) {
      shrunk(e);
    } else if (event instanceof HoldersAwaited e) {
      awaited = e;
    } else if (event instanceof TimeWaived e) {
      waived(e);
    } else if (event instanceof HoldExtended e) {
      Grant booking = grantOf(e.getId());
      if (booking != null) {
        booking.confirmedEndMs = Math.max(booking.confirmedEndMs, e.getEndMs());
      }
    }
  }

  private void waived(TimeWaived event) {
    Permission permission = event.getPermission();
    boolean inDowntime =
        awaited.getHoldersList().contains(permission.getHolder())
            && event.getFromMs() >= awaited.getFromMs();
    if (!inDowntime && event.getFromMs() < permission.getEndMs()) {
      report(Invariant.LEDGER, permission.getId(), "is not paid for a time when its site was up");
    }
    long slotMs = event.getSlots() * (event.getUntilMs() - event.getFromMs());
    permission
        .getPathList()
        .forEach(onPath -> audits.gateway(onPath).countDebt(permission, -slotMs));
    audits.billing.waived(event);
  }

  /** What the site's own gateway has open under an id. */
  private @Nullable Grant grantOf(String id) {
    if (gateway == null) {
      gateway = audits.gateway(gatewayName);
    }
    return gateway.grant(id);
  }

  private Hold open(String id) {
    return holds.computeIfAbsent(id, unused -> new Hold());
  }

  private void redeemed(Permission permission) {
    Hold hold = open(permission.getId());
    Grant issued = grantOf(permission.getId());
    Permission original = issued != null && issued.issued ? issued.permission : null;
    if (hold.redeemed != null) {
      report(Invariant.ASSERTIONS, permission.getId(), "was redeemed twice");
      return;
    }
    hold.redeemed = permission;
    hold.accounted = permission.getPathCount() > 1 || permission.getBillingMs() > 0;
    hold.slots = permission.getSlots();
    if (permission.getBillingMs() != periodMs
        && !earlierPeriodsMs.contains(permission.getBillingMs())) {
      report(Invariant.LEDGER, permission.getId(), "has another billing period than its site");
    }
    RequestAudit request = audits.manager(permission.getHolder()).request(permission.getJobId());
    if (request != null
        && issued != null
        && !request.redeemsOnePlace(permission.getDemandId(), issued.move)) {
      report(
          Invariant.MOVES,
          permission.getId(),
          "was redeemed, and so was its demand's other booking");
    }
    if (original == null
        || !original.getSite().equals(site)
        || original.getSlots() < permission.getSlots()) {
      report(Invariant.ASSERTIONS, permission.getId(), "was redeemed, but not as it was issued");
    } else if (!grantedAlongItsPath(permission)) {
      report(
          Invariant.CONTRACTS,
          permission.getId(),
          "went to " + permission.getHolder() + " without a grant from each gateway between");
    }
  }

  private boolean grantedAlongItsPath(Permission permission) {
    int hops = permission.getPathCount() - 1;
    if (hops < 0
        || !(audits.isForeign(permission.getPath(0))
            || permission.getPath(0).equals(audits.manager(permission.getHolder()).gateway))
        || !permission.getPath(hops).equals(gatewayName)) {
      return false;
    }
    for (int i = 1; i <= hops; i++) {
      if (audits.isForeign(permission.getPath(i))) {
        continue;
      }
      Grant grant = audits.gateway(permission.getPath(i)).grant(permission.getId());
      if (grant == null || !permission.getPath(i - 1).equals(grant.borrower)) {
        return false;
      }
    }
    return true;
  }

  private void started(String id) {
    Hold hold = holds.get(id);
    if (hold == null || hold.redeemed == null || hold.started) {
      report(Invariant.ASSERTIONS, id, "started without an unused permission");
      return;
    }
    hold.started = true;
    hold.startMs = log.nowMs;
    hold.sinceMs = log.nowMs;
    hold.bootMs = bootMs;
    slotsInUse += hold.slots;
  }

  private void working(String id) {
    Hold hold = holds.get(id);
    if (hold == null || !hold.started) {
      report(Invariant.CAPACITY, id, "began work with no slots");
    } else if (hold.booted == null) {
      if (log.nowMs - hold.startMs < Math.min(hold.bootMs, bootMs)) {
        report(Invariant.FULL_RUN, id, "began work before it had booted");
      }
      beginStint(hold);
    }
  }

  private void beginStint(Hold hold) {
    Permission permission = hold.redeemed;
    if (permission == null) {
      return;
    }
    double speed = Math.min(speed(permission.getSpeed()), topSpeed());
    BootedSpan booted = new BootedSpan(site, hold.slots, speed, log.nowMs);
    hold.booted = booted;
    RequestAudit request = audits.manager(permission.getHolder()).request(permission.getJobId());
    if (request != null) {
      request.held(permission.getId(), booted);
    }
  }

  private void shrunk(LeaseShrunk event) {
    Hold hold = holds.get(event.getId());
    if (hold != null && event.getSlots() > hold.slots) {
      report(Invariant.ASSERTIONS, event.getId(), "grew beyond its permission");
    }
    if (hold != null && !hold.started && !event.hasTenure()) {
      hold.slots = event.getSlots();
    } else {
      resize(event.getId(), hold, event.getTenure(), event.getSlots());
    }
  }

  // The results are made from the reported tenure, so it must match the lease that was audited.
  private void resize(String id, @Nullable Hold hold, Tenure tenure, int slots) {
    if (hold == null || !hold.started) {
      report(Invariant.CAPACITY, id, "ended without having begun");
      return;
    }
    if (tenure.getSlots() != hold.slots || tenure.getStartMs() != hold.sinceMs) {
      report(Invariant.CAPACITY, id, "is reported with other slots or another start than it had");
    }
    Permission permission = hold.accounted ? hold.redeemed : null;
    if (permission != null && permission.getPathCount() > 1) {
      for (String onPath : permission.getPathList()) {
        audits
            .gateway(onPath)
            .leaseCounted(permission, hold.slots * (log.nowMs - hold.sinceMs), slots);
      }
    }
    if (permission != null) {
      audits.billing.gaveUp(permission, hold.slots - slots, log.nowMs - hold.startMs);
    }
    slotsInUse += slots - hold.slots;
    hold.slots = slots;
    hold.sinceMs = log.nowMs;
    if (hold.booted != null) {
      hold.booted.endMs = log.nowMs;
      if (slots > 0) {
        beginStint(hold);
      }
    }
  }

  private void report(Invariant invariant, String id, String what) {
    log.report(invariant, "lease " + id + " at " + site + " " + what);
  }

  void finish() {
    log.reportLeft(Invariant.NOTHING_OPEN, holds.keys(), "hold ", " is still open at " + site);
  }
}
