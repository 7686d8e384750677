package org.intergrid.rma.assertions;

import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.PartitionSizes;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Works out the slots that a site could still hold for its grid. */
public final class GridRoom {
  /** A hold that begins within this time is on its way, and not waiting for slots. */
  private static final long PROMPT_MS = Times.MINUTE;

  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final HoldBook holds;
  private final LocalJobs localJobs;

  public GridRoom(
      SiteSettings settings,
      SitePolicies policies,
      CapacityBook capacity,
      HoldBook holds,
      LocalJobs localJobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.holds = holds;
    this.localJobs = localJobs;
  }

  /** What the local plan leaves, the grid's share and its confirmed holds included. */
  SlotProfile idle(long nowMs) {
    if (settings.config().getPreemption()) {
      return localJobs.idleWithoutGrid(nowMs);
    }
    SlotProfile left = unheld(nowMs);
    holds.addConfirmedTo(left);
    left.add(nowMs, Times.NEVER, capacity.setAside().getStanding());
    left.add(capacity.setAside().getWindows(), 1);
    return left;
  }

  /** What the local plan and the grid's holds leave. */
  SlotProfile unheld(long nowMs) {
    SlotProfile left = localJobs.slotsLeft(nowMs);
    Partitioning partitioning = policies.partitioning();
    return partitioning == null ? left : withinPartition(left, partitioning, nowMs);
  }

  /**
   * The grid borrows only up to the start of its first hold that waits for borrowed slots. Like a
   * local queue, its backlog then stays in its own partition, and leaves room for jobs yet to come.
   */
  private SlotProfile withinPartition(SlotProfile left, Partitioning partitioning, long nowMs) {
    PartitionSizes sizes = new PartitionSizes(partitioning, capacity.usable());
    int size = sizes.slots(sizes.grid());
    SlotProfile held = new SlotProfile(0);
    holds.addConfirmedTo(held);
    long promptMs = nowMs + PROMPT_MS + settings.delays().slackMs();
    long untilMs = holds.firstStartMs(startMs -> startMs > promptMs && held.at(startMs) > size);
    if (untilMs == Times.NEVER) {
      return left;
    }
    SlotProfile most =
        SlotProfile.combine(held, held, nowMs, (taken, same) -> Math.max(0, size - taken));
    most.add(nowMs, untilMs, capacity.usable());
    return SlotProfile.combine(left, most, nowMs, Math::min);
  }

  /** Whether the room can grow with time alone, as the holds that wait for borrowed slots begin. */
  boolean changesUnprompted() {
    return policies.partitioning() != null && !holds.isEmpty();
  }
}
