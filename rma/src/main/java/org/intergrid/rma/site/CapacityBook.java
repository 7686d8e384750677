package org.intergrid.rma.site;

import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.jspecify.annotations.Nullable;

/**
 * How many of a site's slots work, and how they are divided over time. Only events change it: the
 * books of jobs and holds take their slots from its profiles as they apply theirs.
 */
public final class CapacityBook {
  private final SlotProfile free = new SlotProfile(0);
  private final SlotProfile gridShare = new SlotProfile(0);
  private final SlotProfile unheldShare = new SlotProfile(0);

  /** The same object as {@link #free} without preemption, so that such a site keeps one plan. */
  private SlotProfile localPlan = free;

  private CapacityChanged latest = CapacityChanged.getDefaultInstance();
  private SlotsSetAside setAside = SlotsSetAside.getDefaultInstance();
  private long healthDueMs = Times.NEVER;
  private long lastRepairMs = Long.MIN_VALUE;

  /** A site that only gives estimates has no share, and need not read its empty profiles. */
  private boolean everSetAside;

  private @Nullable NodeBook nodes;

  /** A site has the nodes of its first configuration for good. */
  public void configure(SiteConfig config) {
    if (nodes == null && config.getNodesCount() > 0) {
      nodes = new NodeBook(config);
    }
    if (nodes != null) {
      nodes.setPreemption(config.getPreemption());
      nodes.divide(config, nodes.division().recorded());
    }
  }

  /** Null at a site that only counts its slots. */
  public @Nullable NodeBook nodes() {
    return nodes;
  }

  /**
   * The working slots, less what local jobs, the grid's share and confirmed holds take. Under
   * preemption it is negative where the local plan overlaps a lease that may still run for now.
   */
  public SlotProfile free() {
    return free;
  }

  /** What the local scheduler may use. Under preemption the grid takes nothing from it. */
  public SlotProfile localPlan() {
    return localPlan;
  }

  /** Under preemption: a plan that knows nothing of the grid, less its share and its holds. */
  public SlotProfile lessGrid(SlotProfile plan, long nowMs) {
    SlotProfile grid = SlotProfile.combine(localPlan, free, nowMs, (all, left) -> all - left);
    return SlotProfile.combine(plan, grid, nowMs, (idle, taken) -> idle - taken);
  }

  /** From now on the local scheduler sees this plan: the free slots, or one without the grid. */
  public void planLocalJobsOn(SlotProfile plan) {
    localPlan = plan;
  }

  /** Changes what local jobs and the grid alike can have. */
  public void add(long startMs, long endMs, int slots) {
    free.add(startMs, endMs, slots);
    if (localPlan != free) {
      localPlan.add(startMs, endMs, slots);
    }
  }

  public void forget(long beforeMs) {
    free.forget(beforeMs);
    if (nodes != null) {
      nodes.forget(beforeMs);
    }
    if (localPlan != free) {
      localPlan.forget(beforeMs);
    }
  }

  public void forgetShare(long beforeMs) {
    if (everSetAside) {
      gridShare.forget(beforeMs);
      unheldShare.forget(beforeMs);
    }
  }

  /** When the grid's share next changes, or NEVER. */
  public long nextShareChangeMs(long afterMs) {
    return everSetAside ? gridShare.nextChange(afterMs) : Times.NEVER;
  }

  /** What is firmly the grid's, held or not. */
  public SlotProfile gridShare() {
    return gridShare;
  }

  /** The grid's share, less the holds that rest on firm assertions. */
  public SlotProfile unheldShare() {
    return unheldShare;
  }

  /** The grid's share as it was recorded: a standing share, and windows on top. */
  public SlotsSetAside setAside() {
    return setAside;
  }

  /** How many slots work. */
  public int usable() {
    return latest.getUsable();
  }

  public Health health() {
    return latest.getHealth();
  }

  /** When the next repair or random failure is due. */
  public long healthDueMs() {
    return healthDueMs;
  }

  /** When the last outage ends, or now if none is left. */
  public long repairedMs(long nowMs) {
    return Math.max(nowMs, lastRepairMs);
  }

  public void apply(CapacityChanged changed) {
    add(Long.MIN_VALUE, Times.NEVER, changed.getUsable() - latest.getUsable());
    latest = changed;
    if (nodes != null) {
      nodes.setDown(changed.getDownList());
    }
    Health health = changed.getHealth();
    healthDueMs = health.hasNextFailureMs() ? health.getNextFailureMs() : Times.NEVER;
    lastRepairMs = Long.MIN_VALUE;
    for (Outage outage : health.getOutagesList()) {
      healthDueMs = Math.min(healthDueMs, outage.getUntilMs());
      lastRepairMs = Math.max(lastRepairMs, outage.getUntilMs());
    }
  }

  public void apply(SlotsSetAside changed) {
    replaceShare(free, changed, -1);
    replaceShare(gridShare, changed, 1);
    replaceShare(unheldShare, changed, 1);
    setAside = changed;
    everSetAside = true;
  }

  private void replaceShare(SlotProfile profile, SlotsSetAside changed, int sign) {
    profile.add(
        Long.MIN_VALUE, Times.NEVER, sign * (changed.getStanding() - setAside.getStanding()));
    profile.add(setAside.getWindows(), -sign);
    profile.add(changed.getWindows(), sign);
  }

  public void snapshot(SiteSnapshot.Builder snapshot) {
    snapshot.setCapacity(latest).setAside(setAside);
    if (nodes != null && nodes.division().setsAside()) {
      snapshot.setNodesAside(nodes.division().recorded());
    }
  }

  public void restore(SiteSnapshot snapshot) {
    apply(snapshot.getCapacity());
    apply(snapshot.getAside());
  }
}
