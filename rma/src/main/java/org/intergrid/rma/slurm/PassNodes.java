package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;

/** The nodes during the passes of one instant: where a job can start now, and starting it there. */
final class PassNodes {
  final NodeSelection selection;

  /** What the local jobs and the failures leave. */
  final FreeResources free;

  /** The grid's holds, begun or not, in the order of their ends. None under preemption. */
  final List<Footprint> holds = new ArrayList<>();

  final long nowMs;

  private final SlurmSite site;
  private final NodeSet withHolds;
  private int starts;

  /** Takes over the two scratch objects, which are too large to make for each pass. */
  PassNodes(
      SlurmBook book, SlurmSite site, long nowMs, FreeResources scratch, NodeSelection selection) {
    this.site = site;
    this.nowMs = nowMs;
    this.selection = selection;
    free = scratch;
    free.reset(book.free);
    free.take(new Footprint(site.nodeBook().down(), nowMs, Times.NEVER));
    withHolds = new NodeSet(book.table.size());
    for (NodeAllocation hold : site.nodeBook().holdsInLocalPlan()) {
      if (hold.endMs() > nowMs) {
        holds.add(new Footprint(hold.shares(), hold.startMs(), hold.endMs()));
        hold.shares().forEach(share -> withHolds.add(share.getNode()));
      }
    }
    holds.sort(Comparator.comparingLong(hold -> hold.endMs));
  }

  /** How many jobs these passes have started. */
  int starts() {
    return starts;
  }

  /** Whether a request fits now on some of these nodes. If so, the selection holds its place. */
  boolean fitsNow(PartitionRequest request, NodeSet among) {
    long endMs = request.endMs(nowMs);
    if (!hasSlots(request.job.slots(), endMs)) {
      return false;
    } else if (holds.isEmpty()) {
      return selection.choose(request, among, free);
    }
    NodePlan plan = site.nodeBook().localPlan();
    if (NodeFit.hasTotals(request.wanted)) {
      // A bound on cores cannot tell what a guest leaves of the rest, so its nodes may not do.
      return (selection.choose(request, among, free)
              && plan.fits(selection.shares(request.wanted), nowMs, endMs))
          || selection.choose(
              request,
              among,
              free,
              node -> plan.fits(List.of(free.shareOf(node)), nowMs, endMs) ? Integer.MAX_VALUE : 0);
    }
    return selection.choose(
        request,
        among,
        free,
        node ->
            withHolds.has(node)
                ? plan.offer(node, request.wanted, nowMs, endMs)
                : Integer.MAX_VALUE);
  }

  private boolean hasSlots(long slots, long endMs) {
    return slots <= Integer.MAX_VALUE && site.free().fits(nowMs, endMs, (int) slots);
  }

  /** Starts a request at the place that has just been found for it, unless a limit forbids that. */
  void start(PartitionRequest request) {
    List<NodeShare> shares = selection.shares(request.wanted);
    if (request.mayTake(shares)) {
      start(request, shares);
    }
  }

  private void start(PartitionRequest request, List<NodeShare> shares) {
    site.start(request.job, request.partition.settings().getName(), shares);
    free.take(new Footprint(shares, nowMs, request.endMs(nowMs)));
    starts++;
  }

  /**
   * Starts all of a group, each on nodes of its own among those open to it, or else none. Returns
   * false if it waits for nodes, and not for a limit.
   */
  boolean startTogether(List<PartitionRequest> group, Function<PartitionRequest, NodeSet> open) {
    List<PartitionRequest> members = List.copyOf(group);
    List<List<NodeShare>> places = new ArrayList<>();
    NodeSet unused = free.withCores().copy();
    long slots = 0;
    boolean atLimit = false;
    for (PartitionRequest member : members) {
      slots += member.job.slots();
      if (!hasSlots(slots, member.endMs(nowMs))
          || !fitsNow(member, open.apply(member).retainAll(unused))) {
        break;
      }
      List<NodeShare> shares = selection.shares(member.wanted);
      atLimit = !member.mayTake(shares);
      if (atLimit) {
        break;
      }
      unused.removeAll(selection.chosen());
      member.limits.count(shares, 1);
      places.add(shares);
    }
    // The tallies are the book's, so they are as they were before any event is recorded.
    for (int i = 0; i < places.size(); i++) {
      members.get(i).limits.count(places.get(i), -1);
    }
    if (places.size() < members.size()) {
      return atLimit;
    }
    for (int i = 0; i < places.size(); i++) {
      start(members.get(i), places.get(i));
    }
    return true;
  }
}
