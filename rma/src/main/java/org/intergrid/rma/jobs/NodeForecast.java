package org.intergrid.rma.jobs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;

/**
 * A forecast of the queue at a site with nodes: each job that has no reservation gets its earliest
 * place in copies of the local plans, in queue order. It binds no scheduler.
 */
public final class NodeForecast {
  /** Only so many waiting jobs are placed on nodes. Those behind them take a count of slots. */
  private static final int PLACED_JOBS = 32;

  private final SlotProfile slotsLeft;
  private final NodePlan nodesLeft;
  private final Map<String, Long> startsMs = new HashMap<>();

  NodeForecast(List<ActiveJob> waiting, CapacityBook capacity, NodeBook nodes, long nowMs) {
    slotsLeft = capacity.localPlan().copy();
    nodesLeft = nodes.localPlan().copy();
    // As in WaitingPlan, jobs count on repairs, and none starts before something changes.
    long repairedMs = nowMs;
    for (Outage outage : capacity.health().getOutagesList()) {
      repairedMs = Math.max(repairedMs, outage.getUntilMs());
    }
    List<NodeShare> down = repairedMs > nowMs ? nodes.down() : List.of();
    int downSlots = down.stream().mapToInt(NodeShare::getCores).sum();
    slotsLeft.add(repairedMs, Times.NEVER, downSlots);
    nodesLeft.giveBack(down, repairedMs, Times.NEVER);
    long fromMs = slotsLeft.nextChange(nowMs);
    for (ActiveJob job : waiting) {
      if (job.reservedMs == Times.NEVER && fromMs != Times.NEVER) {
        startsMs.put(job.id(), place(job, fromMs));
      }
    }
    slotsLeft.add(repairedMs, Times.NEVER, -downSlots);
    nodesLeft.take(down, repairedMs, Times.NEVER);
  }

  private long place(ActiveJob job, long fromMs) {
    long startMs = slotsLeft.earliestFit(fromMs, job.estimateMs(), job.slots());
    if (startsMs.size() < PLACED_JOBS) {
      startMs =
          nodesLeft.earliestFit(job.slots(), job.resources(), null, startMs, job.estimateMs());
      if (startMs != Times.NEVER) {
        long endMs = Times.plus(startMs, job.estimateMs());
        nodesLeft.take(
            nodesLeft.place(job.slots(), job.resources(), null, startMs, endMs), startMs, endMs);
      }
    }
    slotsLeft.add(startMs, Times.plus(startMs, job.estimateMs()), -job.slots());
    return startMs;
  }

  /** What the local plan and the waiting jobs leave of the slots. The caller may change it. */
  public SlotProfile slotsLeft() {
    return slotsLeft;
  }

  /** Likewise, of each node. */
  public NodePlan nodesLeft() {
    return nodesLeft;
  }

  /** When a job that has no reservation is expected to start, or NEVER. */
  long startOf(ActiveJob job) {
    return startsMs.getOrDefault(job.id(), Times.NEVER);
  }
}
