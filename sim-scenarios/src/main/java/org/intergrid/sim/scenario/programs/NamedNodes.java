package org.intergrid.sim.scenario.programs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.GroupShares;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.nodes.UnevenChoice;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.wire.GroupPart;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/**
 * Turns the cores that an action names in "on" into a job's shares of those nodes, for one window.
 *
 * @param plan a copy, from which the parts of a heterogeneous job are taken in turn
 */
record NamedNodes(NodeTable table, NodePlan plan, long startMs, long endMs) {
  /** Throws {@link BadAnswer} if the job has no place there. */
  List<NodeShare> shares(LocalScheduler.Job job, AnswerFields action) {
    String put =
        "put %s on %s"
            .formatted(AnswerReader.shown(job.id()), AnswerReader.shown(action.object().get("on")));
    List<GroupPart> parts = job.resources().getPartsList();
    if (parts.isEmpty()) {
      return place(job.slots(), job.resources(), action.nested("on"), put);
    }
    List<AnswerFields> places = action.objects("on");
    if (places.size() != parts.size()) {
      throw new BadAnswer(
          "%s, but it has %d parts; give one object for each".formatted(put, parts.size()));
    }
    List<NodeShare> all = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      GroupPart part = parts.get(at);
      List<NodeShare> shares = place(part.getSlots(), part.getResources(), places.get(at), put);
      plan.take(shares, startMs, endMs);
      all.addAll(GroupShares.marked(shares, at));
    }
    return all;
  }

  private List<NodeShare> place(int slots, JobResources wanted, AnswerFields on, String put) {
    List<NodeShare> shares = new ArrayList<>();
    UnevenChoice totals = new UnevenChoice(slots, wanted);
    long cores = 0;
    for (String name : on.object().propertyNames()) {
      int index = table.indexOf(name);
      if (index < 0) {
        throw new BadAnswer(put + ", but the site has no node " + AnswerReader.shown(name));
      }
      ComputeNode node = table.get(index);
      int taken = (int) on.whole(name, 1, node.cores());
      NodeShare share = NodeFit.share(node, taken, wanted);
      if (!fits(share)) {
        throw new BadAnswer(
            "%s, but %s lacks the cores, memory or GPUs at some time from %d to %d ms"
                .formatted(put, name, startMs, endMs));
      }
      if (NodeFit.hasTotals(wanted)) {
        totals.add(node, taken, freeMemoryBytes(node), freeGpus(node));
      }
      shares.add(share);
      cores += taken;
    }
    shares.sort(Comparator.comparingInt(NodeShare::getNode));
    JobResources ofEachNode = wanted.toBuilder().clearTotalGpus().clearTotalMemoryBytes().build();
    if (cores != slots || !table.satisfies(shares, slots, ofEachNode)) {
      throw new BadAnswer(
          "%s, which is not what it asks for: %d cores in all, on nodes that meet its \"resources\""
              .formatted(put, slots));
    }
    // The nodes offer only the named cores, so the choice needs them all and splits just the
    // totals.
    List<NodeShare> whole = NodeFit.hasTotals(wanted) ? totals.shares() : shares;
    if (whole.isEmpty()) {
      throw new BadAnswer(
          "%s, but together they lack its total of GPUs or memory from %d to %d ms"
              .formatted(put, startMs, endMs));
    }
    return whole;
  }

  private long freeMemoryBytes(ComputeNode node) {
    NodeShare.Builder share = NodeShare.newBuilder().setNode(node.index());
    return most(node.memoryBytes(), bytes -> share.setMemoryBytes(bytes).build());
  }

  private int freeGpus(ComputeNode node) {
    NodeShare.Builder share = NodeShare.newBuilder().setNode(node.index());
    return (int) most(node.gpus(), gpus -> share.setGpus((int) gpus).build());
  }

  /** The largest amount, up to a limit, whose share is free throughout the window. */
  private long most(long limit, LongFunction<NodeShare> shareOf) {
    long low = 0;
    long high = limit;
    while (low < high) {
      long middle = high - (high - low) / 2;
      if (fits(shareOf.apply(middle))) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private boolean fits(NodeShare share) {
    return plan.fits(List.of(share), startMs, endMs);
  }
}
