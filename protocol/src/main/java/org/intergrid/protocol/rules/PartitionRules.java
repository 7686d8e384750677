package org.intergrid.protocol.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.intergrid.protocol.nodes.GroupShares;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertedKind;
import org.intergrid.protocol.wire.AssertedPartition;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmPartition;

/** What a partition makes of the work that runs in it. Sites and gateways go by it. */
public final class PartitionRules {
  /** Finds nodes for so many slots, or nothing. */
  public interface NodeFinder {
    List<NodeShare> find(JobResources wanted);
  }

  private PartitionRules() {}

  /** What work asks for, with the partition's default memory. */
  public static JobResources withMemory(SlurmPartition partition, JobResources asked) {
    return NodeFit.asksForMemory(asked)
        ? asked
        : asked.toBuilder()
            .setMemoryPerCoreBytes(partition.getMemoryPerCoreBytes())
            .setMemoryPerNodeBytes(partition.getMemoryPerNodeBytes())
            .build();
  }

  /** What work asks for, with all the partition's defaults. */
  public static JobResources withDefaults(SlurmPartition partition, JobResources asked) {
    if (asked.getPartsCount() > 0) {
      JobResources.Builder group = asked.toBuilder();
      group
          .getPartsBuilderList()
          .forEach(part -> part.setResources(withDefaults(partition, part.getResources())));
      return group.build();
    }
    JobResources wanted = withMemory(partition, asked);
    return partition.getExclusive() ? wanted.toBuilder().setExclusive(true).build() : wanted;
  }

  /**
   * Slurm's limits are whole minutes, and a job that timed out is logged as a little over its own.
   */
  public static boolean isOver(long estimateMs, long limitMs) {
    return estimateMs - limitMs >= Times.MINUTE;
  }

  public static boolean allowsTime(SlurmPartition partition, long workMs) {
    return !partition.hasMaxTimeMs() || !isOver(workMs, partition.getMaxTimeMs());
  }

  /** A place within the partition's limit on nodes, with one share for each node, or nothing. */
  public static List<NodeShare> place(
      SlurmPartition partition, JobResources wanted, NodeFinder finder) {
    List<NodeShare> shares = GroupShares.merged(finder.find(wanted));
    if (!partition.hasMaxNodes() || shares.size() <= partition.getMaxNodes()) {
      return shares;
    }
    return onMostNodes(partition, wanted).map(finder::find).orElse(List.of());
  }

  /** Work that may be on any number of nodes, held to as many as the partition allows. */
  public static Optional<JobResources> onMostNodes(SlurmPartition partition, JobResources wanted) {
    // A limit of no nodes cannot be asked for, since a count of zero stands for any number.
    return partition.getMaxNodes() > 0 && wanted.getNodes() == 0 && wanted.getPartsCount() == 0
        ? Optional.of(wanted.toBuilder().setNodes(partition.getMaxNodes()).build())
        : Optional.empty();
  }

  /** The most slots that an asserted site with nodes could ever give a demand. */
  public static int mostSlots(Demand demand, Assertion site) {
    JobResources asked = Needs.onNodes(demand.getNeeds(), site.getSlotType());
    if (site.getPartitionsCount() == 0) {
      return mostSlots(
          SlurmPartition.getDefaultInstance(), site.getKindsList(), demand.getSlots(), asked);
    }
    long workMs = Times.atSpeed(demand.getDurationMs(), site.getSlotType().getSpeed());
    int most = 0;
    for (AssertedPartition partition : site.getPartitionsList()) {
      SlurmPartition rules = partition.getRules();
      if (allowsTime(rules, workMs)) {
        most =
            Math.max(
                most,
                mostSlots(
                    rules,
                    kindsOf(partition, site),
                    demand.getSlots(),
                    withDefaults(rules, asked)));
      }
    }
    return most;
  }

  private static List<AssertedKind> kindsOf(AssertedPartition partition, Assertion site) {
    return IntStream.range(0, Math.min(partition.getCountsCount(), site.getKindsCount()))
        .filter(kind -> partition.getCounts(kind) > 0)
        .mapToObj(
            kind ->
                AssertedKind.newBuilder()
                    .setNode(site.getKinds(kind).getNode())
                    .setCount(partition.getCounts(kind))
                    .build())
        .toList();
  }

  private static int mostSlots(
      SlurmPartition rules, List<AssertedKind> kinds, int slots, JobResources wanted) {
    if (!NodeFit.fitsByCores(wanted)) {
      // Only an overflowed job asks so, and it takes all its slots or none.
      NodePlan idle = idlePlan(kinds, slots);
      return place(rules, wanted, each -> idle.place(slots, each, null, 0, 1)).isEmpty()
          ? 0
          : NodeFit.mostSlots(kinds, JobResources.getDefaultInstance());
    }
    int most = NodeFit.mostSlots(kinds, wanted);
    if (rules.hasMaxNodes() && Math.max(1, wanted.getNodes()) > rules.getMaxNodes()) {
      return Math.min(most, rules.getMaxNodes());
    }
    // With fewer nodes than the limit, it does not bind.
    return onMostNodes(rules, wanted)
        .map(bound -> NodeFit.mostSlots(kinds, bound))
        .filter(bound -> bound >= rules.getMaxNodes())
        .orElse(most);
  }

  /** Each node gives a core, so no more of a kind are needed than there are slots. */
  private static NodePlan idlePlan(List<AssertedKind> kinds, int slots) {
    List<NodeKind> named = new ArrayList<>();
    for (AssertedKind kind : kinds) {
      int count = Math.max(1, Math.min(slots, kind.getCount()));
      named.add(
          kind.getNode().toBuilder().setNames("k" + named.size() + "n[1-" + count + "]").build());
    }
    return new NodePlan(NodeTable.of(named));
  }
}
