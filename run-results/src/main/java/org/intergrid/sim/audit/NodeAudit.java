package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.HoldPlaced;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.jspecify.annotations.Nullable;

/**
 * Counts the cores, memory and GPUs in use on each node of one site, and holds each placement to
 * what its work asked for.
 */
final class NodeAudit {
  private static final class NodeClaim {
    final JobResources asked;
    int slots;
    List<NodeShare> shares = List.of();
    boolean running;

    NodeClaim(int slots, JobResources asked) {
      this.slots = slots;
      this.asked = asked;
    }
  }

  private final String site;
  private final ViolationLog log;
  private final List<AuditedNode> table;
  private final List<NodeKind> kinds;
  private final List<String> labels;
  private final LendingAudit lending;
  private final Map<String, NodeClaim> jobs = new HashMap<>();
  private final Map<String, NodeClaim> holds = new HashMap<>();
  private final long[] cores;
  private final long[] memoryBytes;
  private final long[] gpus;
  private final int[] downCores;

  /** How many jobs, reservations, holds and outages are on each node. */
  private final int[] claims;

  /** How many nodes of each kind have none. */
  private final int[] untouched;

  private final BitSet changed = new BitSet();
  private final BitSet overfull = new BitSet();
  private int placedJobs;

  NodeAudit(SiteConfig config, ViolationLog log) {
    site = config.getName();
    this.log = log;
    table = AuditedNode.of(config);
    kinds = config.getNodesList();
    labels = config.getSlotType().getLabelsList();
    cores = new long[table.size()];
    memoryBytes = new long[table.size()];
    gpus = new long[table.size()];
    downCores = new int[table.size()];
    claims = new int[table.size()];
    untouched = new int[kinds.size()];
    table.forEach(node -> untouched[node.kind()]++);
    lending = new LendingAudit(config, table, log);
  }

  void accept(Message event) {
    lending.accept(event);
    if (event instanceof LocalJobQueued e) {
      jobs.putIfAbsent(
          e.getJob().getId(), new NodeClaim(e.getJob().getSlots(), e.getJob().getResources()));
    } else if (event instanceof LocalJobStarted e) {
      moveJob(e.getId(), e.getSharesList(), true);
      check(e.getId(), jobs.get(e.getId()), true);
    } else if (event instanceof LocalJobReserved e) {
      moveJob(e.getId(), e.getSharesList(), false);
    } else if (event instanceof LocalJobInterrupted e) {
      moveJob(e.getId(), List.of(), false);
    } else if (event instanceof JobEnded e) {
      moveJob(e.getId(), List.of(), false);
      jobs.remove(e.getId());
    } else if (event instanceof OverflowChanged e) {
      if (e.getState() == Overflow.CLAIMED || e.getState() == Overflow.ENDED_ELSEWHERE) {
        moveJob(e.getId(), List.of(), false);
      }
      if (e.getState() == Overflow.ENDED_ELSEWHERE) {
        jobs.remove(e.getId());
      }
    } else if (event instanceof CapacityChanged e) {
      failed(e);
    } else {
      acceptHold(event);
    }
  }

  private void acceptHold(Message event) {
    if (event instanceof SlotsConfirmed e) {
      NodeClaim hold = new NodeClaim(e.getHold().getSlots(), asked(e.getHold().getNeeds()));
      move(holds.put(e.getHold().getId(), hold), List.of(), false);
      move(hold, e.getSharesList(), false);
    } else if (event instanceof HoldPlaced e) {
      NodeClaim hold = holds.get(e.getId());
      if (hold != null && hold.running) {
        log.report(
            Invariant.CAPACITY, "lease " + e.getId() + " changed nodes while it ran at " + site);
      }
      move(hold, e.getSharesList(), false);
    } else if (event instanceof LeaseStarted e) {
      NodeClaim hold = holds.get(e.getId());
      move(hold, hold == null ? List.of() : hold.shares, true);
      check("lease " + e.getId(), hold, false);
    } else if (event instanceof LeaseShrunk e) {
      NodeClaim hold = holds.get(e.getId());
      if (hold != null) {
        // It gives nodes up, so it is no longer held to a count of them.
        NodeClaim smaller =
            new NodeClaim(e.getSlots(), hold.asked.toBuilder().clearNodes().build());
        move(smaller, e.getSharesList(), hold.running);
        move(holds.put(e.getId(), smaller), List.of(), false);
        check("lease " + e.getId(), smaller, false);
      }
    } else if (event instanceof HoldReleased e) {
      move(holds.remove(e.getId()), List.of(), false);
    }
  }

  private JobResources asked(SlotNeeds needs) {
    JobResources.Builder asked = needs.getResources().toBuilder();
    if (needs.getType().getMemoryBytes() > asked.getMemoryPerCoreBytes()) {
      asked.setMemoryPerCoreBytes(needs.getType().getMemoryBytes());
    }
    for (String label : needs.getType().getLabelsList()) {
      if (!labels.contains(label)) {
        asked.addFeatures(label);
      }
    }
    return asked.build();
  }

  private void moveJob(String id, List<NodeShare> shares, boolean running) {
    NodeClaim job = jobs.get(id);
    if (job != null) {
      placedJobs -= job.shares.isEmpty() ? 0 : 1;
      move(job, shares, running);
      placedJobs += job.shares.isEmpty() ? 0 : 1;
    }
  }

  private void move(@Nullable NodeClaim claim, List<NodeShare> shares, boolean running) {
    if (claim != null) {
      count(claim, -1);
      boolean known =
          shares.stream().allMatch(share -> share.getNode() >= 0 && share.getNode() < table.size());
      claim.shares = known ? shares : List.of();
      claim.running = running;
      count(claim, 1);
    }
  }

  private void count(NodeClaim claim, int sign) {
    for (NodeShare share : claim.shares) {
      int node = share.getNode();
      touch(node, sign);
      if (claim.running) {
        cores[node] += (long) sign * share.getCores();
        memoryBytes[node] += sign * share.getMemoryBytes();
        gpus[node] += (long) sign * share.getGpus();
        changed.set(node);
      }
    }
  }

  private void touch(int node, int sign) {
    int kind = table.get(node).kind();
    untouched[kind] -= claims[node] == 0 ? 1 : 0;
    claims[node] += sign;
    untouched[kind] += claims[node] == 0 ? 1 : 0;
  }

  /** Goes by the outages, and by the site's own word only where that is worse. */
  private void failed(CapacityChanged change) {
    int[] down = new int[table.size()];
    boolean all = change.getHealth().getAbsent();
    for (Outage outage : change.getHealth().getOutagesList()) {
      all |= outage.getSlots() == 0;
      outage.getCoresList().forEach(share -> down[share.getNode()] += share.getCores());
    }
    change
        .getDownList()
        .forEach(
            share -> down[share.getNode()] = Math.max(down[share.getNode()], share.getCores()));
    for (int at = 0; at < table.size(); at++) {
      AuditedNode node = table.get(at);
      int lost = all ? node.cores() : Math.min(node.cores(), down[at]);
      touch(at, Integer.signum(lost) - Integer.signum(downCores[at]));
      downCores[at] = lost;
    }
    changed.set(0, table.size());
  }

  /** The cores that are not down. */
  int workingCores() {
    return IntStream.range(0, table.size()).map(at -> table.get(at).cores() - downCores[at]).sum();
  }

  private void check(String id, @Nullable NodeClaim claim, boolean local) {
    String problem = claim == null ? "has no nodes" : problem(claim);
    // A local job that was never queued is reported as that.
    if (problem != null && (claim != null || !local)) {
      log.report(Invariant.FULL_RUN, id + " at " + site + " " + problem);
    }
  }

  private @Nullable String problem(NodeClaim claim) {
    JobResources asked = claim.asked;
    long usable = 0;
    for (NodeShare share : claim.shares) {
      AuditedNode node = table.get(share.getNode());
      long here =
          NodeNeeds.usableCores(
              node.like(), share.getCores(), share.getMemoryBytes(), share.getGpus(), asked);
      if (here == 0) {
        return "lacks what it asked for on " + node.name();
      }
      usable += here;
    }
    long nodes = claim.shares.stream().mapToInt(NodeShare::getNode).distinct().count();
    if (asked.getNodes() > 0 && nodes != Math.min(asked.getNodes(), claim.slots)) {
      return "is on " + nodes + " nodes, and asked for " + asked.getNodes();
    }
    if (!NodeNeeds.hasTotals(claim.shares, asked)) {
      return "has fewer GPUs or less memory in all than it asked for";
    }
    return usable < claim.slots
        ? "can use " + usable + " cores of the " + claim.slots + " that it asked for"
        : null;
  }

  void endInstant() {
    for (int at = changed.nextSetBit(0); at >= 0; at = changed.nextSetBit(at + 1)) {
      AuditedNode node = table.get(at);
      String excess = null;
      if (cores[at] > node.cores() - downCores[at]) {
        excess = cores[at] + " cores of " + (node.cores() - downCores[at]);
      } else if (node.like().getMemoryBytes() > 0
          && memoryBytes[at] > node.like().getMemoryBytes()) {
        excess = memoryBytes[at] + " bytes of " + node.like().getMemoryBytes();
      } else if (gpus[at] > node.like().getGpus()) {
        excess = gpus[at] + " GPUs of " + node.like().getGpus();
      }
      if (excess != null && !overfull.get(at)) {
        log.report(Invariant.CAPACITY, site + " uses " + excess + " on " + node.name());
      }
      overfull.set(at, excess != null);
    }
    changed.clear();
  }

  /**
   * The slots that some needs are sure of: those of nodes that nothing has a claim on, and none
   * while a local job waits that might be planned on them.
   */
  long surelyFreeSlots(SlotNeeds needs, long workMs) {
    JobResources asked = asked(needs);
    // Whether totals or the parts of a group have a place does not follow from a count.
    if (placedJobs < jobs.size()
        || asked.getTotalGpus() > 0
        || asked.getTotalMemoryBytes() > 0
        || asked.getPartsCount() > 0) {
      return 0;
    }
    return lending.restricts()
        ? lending.sureSlots(asked, workMs, node -> claims[node] == 0)
        : NodeNeeds.sureSlots(kinds, untouched, asked, Long.MAX_VALUE);
  }
}
