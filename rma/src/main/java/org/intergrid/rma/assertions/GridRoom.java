package org.intergrid.rma.assertions;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertedKind;
import org.intergrid.protocol.wire.AssertedPartition;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.GuestNodes;
import org.intergrid.rma.site.KindPlan;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.PartitionSizes;
import org.intergrid.rma.site.SharedNodes;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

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

  /**
   * What the local plan and the grid's holds leave. At a divided site the grid borrows only up to
   * the start of its first hold that waits for borrowed slots. Like a local queue, its backlog then
   * stays in its own partition, and leaves room for jobs yet to come.
   */
  SlotProfile unheld(long nowMs) {
    SlotProfile left = localJobs.slotsLeft(nowMs);
    Partitioning partitioning = policies.partitioning();
    if (partitioning == null) {
      return left;
    }
    SlotProfile own = unheldInPartition(partitioning);
    SlotProfile most = SlotProfile.combine(own, own, nowMs, (slots, same) -> Math.max(0, slots));
    most.add(nowMs, borrowingEndsMs(own, nowMs), capacity.usable());
    return SlotProfile.combine(left, most, nowMs, Math::min);
  }

  /** Whether the room will grow with time alone, as a hold that waits for borrowed slots begins. */
  boolean growsUnprompted(long nowMs) {
    Partitioning partitioning = policies.partitioning();
    return partitioning != null
        && borrowingEndsMs(unheldInPartition(partitioning), nowMs) != Times.NEVER;
  }

  /** The grid's partition less its holds, which is negative where they borrow. */
  private SlotProfile unheldInPartition(Partitioning partitioning) {
    PartitionSizes sizes = new PartitionSizes(partitioning, capacity.usable());
    int size = sizes.slots(sizes.grid());
    SlotProfile held = new SlotProfile(0);
    holds.addConfirmedTo(held);
    return SlotProfile.combine(held, held, Long.MIN_VALUE, (taken, same) -> size - taken);
  }

  private long borrowingEndsMs(SlotProfile unheldInPartition, long nowMs) {
    long promptMs = nowMs + PROMPT_MS + settings.delays().slackMs();
    return holds.firstStartMs(startMs -> startMs > promptMs && unheldInPartition.at(startMs) < 0);
  }

  /** So many slots, or as many as the nodes that guests may have come to, if that is fewer. */
  int lendable(int slots) {
    NodeBook nodes = capacity.nodes();
    return nodes == null ? slots : Math.min(slots, nodes.division().guests().cores());
  }

  List<AssertedPartition> partitions() {
    NodeBook nodes = capacity.nodes();
    return nodes == null ? List.of() : nodes.division().guests().asserted();
  }

  /** Only for a site with nodes. */
  GuestNodes guestNodes() {
    return Objects.requireNonNull(capacity.nodes()).division().guests();
  }

  /** At a site with nodes: what the local jobs leave of each kind, the grid's holds included. */
  List<AssertedKind> kinds(long nowMs, long endMs, boolean withSlots) {
    NodeBook nodes = capacity.nodes();
    if (nodes == null) {
      return List.of();
    }
    List<AssertedKind> kinds = NodeFit.asserted(nodes.table(), settings.config().getSlotType());
    if (!withSlots) {
      return kinds;
    }
    KindPlan idle = nodes.withoutGrid(localJobs.forecastOn(nodes, nowMs).kindsLeft());
    return IntStream.range(0, kinds.size())
        .mapToObj(
            kind ->
                kinds.get(kind).toBuilder().setSlots(idle.cores(kind).steps(nowMs, endMs)).build())
        .toList();
  }

  /**
   * What the local jobs and the grid's holds leave of each node, with those holds given back that a
   * confirmation replaces. Null if there are no nodes.
   */
  @Nullable NodePlan unheldNodes(ConfirmSlots wanted, long nowMs) {
    NodeBook nodes = capacity.nodes();
    if (nodes == null) {
      return null;
    }
    NodePlan left = nodes.lessGrid(localJobs.forecastOn(nodes, nowMs).nodesLeft());
    HoldStateOrBuilder member = holds.groupMemberFor(wanted);
    List<NodeAllocation> replaced = member == null ? List.of() : nodes.groupOf(member.getId());
    SharedNodes.add(left, replaced, 1);
    List<NodeAllocation> own = nodes.groupOf(wanted.getId());
    if (!own.equals(replaced)) {
      SharedNodes.add(left, own, 1);
      SharedNodes.add(
          left, own.stream().filter(other -> !other.id().equals(wanted.getId())).toList(), -1);
    }
    return left;
  }
}
