package org.intergrid.rma.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.rules.LentNodes;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertedPartition;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmQos;

/**
 * Where guests may go at a site with nodes. Like a local job, a guest runs within one partition and
 * by its rules. If nodes are set aside for the grid, it has only those.
 */
public final class GuestNodes {
  private record OpenPartition(SlurmPartition rules, BitSet nodes) {}

  private final NodeTable table;
  private final double speed;
  private final boolean preemption;
  private final List<OpenPartition> partitions = new ArrayList<>();
  private final List<AssertedPartition> asserted = new ArrayList<>();
  private final int cores;

  GuestNodes(SiteConfig site, NodeTable table, BitSet aside) {
    this.table = table;
    speed = site.getSlotType().getSpeed();
    preemption = site.getPreemption();
    BitSet all = new BitSet();
    for (SlurmPartition partition : LentNodes.openPartitions(site)) {
      BitSet nodes = LentNodes.of(partition, table);
      if (!aside.isEmpty()) {
        nodes.and(aside);
      }
      if (!nodes.isEmpty()) {
        partitions.add(new OpenPartition(rulesOf(partition, site.getSlurm()), nodes));
        all.or(nodes);
      }
    }
    cores = all.stream().map(node -> table.get(node).cores()).sum();
    if (partitions.isEmpty() || binds(partitions.get(0))) {
      partitions.forEach(partition -> asserted.add(assertion(partition)));
    } else {
      partitions.subList(1, partitions.size()).clear();
    }
  }

  /** What bears on a guest. The partition's QOS may limit one job more than the partition does. */
  private static SlurmPartition rulesOf(SlurmPartition partition, SlurmConfig slurm) {
    SlurmPartition.Builder rules =
        partition.toBuilder().clearNodes().clearTier().clearJobFactor().clearQos().clearBilling();
    for (SlurmQos qos : slurm.getQosList()) {
      SlurmLimits perJob =
          qos.getName().equals(partition.getQos())
              ? qos.getPerJob()
              : SlurmLimits.getDefaultInstance();
      if (perJob.hasTimeMs()
          && (!rules.hasMaxTimeMs() || perJob.getTimeMs() < rules.getMaxTimeMs())) {
        rules.setMaxTimeMs(perJob.getTimeMs());
      }
      if (perJob.hasNodes()
          && perJob.getNodes() < (rules.hasMaxNodes() ? rules.getMaxNodes() : Integer.MAX_VALUE)) {
        rules.setMaxNodes((int) perJob.getNodes());
      }
    }
    return rules.build();
  }

  private boolean binds(OpenPartition partition) {
    return partition.nodes.cardinality() < table.size()
        || partition.rules.toBuilder().clearName().build().getSerializedSize() > 0;
  }

  private AssertedPartition assertion(OpenPartition partition) {
    int[] counts = new int[table.kinds().size()];
    partition.nodes.stream().forEach(node -> counts[table.get(node).kind()]++);
    return AssertedPartition.newBuilder()
        .setRules(partition.rules)
        .addAllCounts(Arrays.stream(counts).boxed().toList())
        .build();
  }

  /** Empty if a guest may have any node for any time. */
  public List<AssertedPartition> asserted() {
    return asserted;
  }

  /** The cores of all the nodes that guests may have. */
  public int cores() {
    return cores;
  }

  /** Gives a hold its nodes in the first partition that has a place, and says whether one had. */
  public boolean place(
      SlotsConfirmed.Builder held, JobResources asked, NodePlan left, long startMs, long endMs) {
    ConfirmSlots hold = held.getHold();
    for (OpenPartition partition : admitting(hold)) {
      SlurmPartition rules = partition.rules;
      JobResources wanted = PartitionRules.withDefaults(rules, asked);
      List<NodeShare> shares =
          place(partition, hold.getSlots(), wanted, left, startMs, endMs, preemption);
      if (!shares.isEmpty()) {
        held.setResources(wanted).addAllShares(shares);
        if (!asserted.isEmpty()) {
          long spareMs =
              rules.hasMaxTimeMs() ? Math.max(0, rules.getMaxTimeMs() - workMs(hold)) : Times.NEVER;
          held.getTermsBuilder()
              .setPartition(rules.getName())
              .setLatestEndMs(Times.plus(hold.getEndMs(), spareMs));
        }
        return true;
      }
    }
    return false;
  }

  /** The most slots, short of all, that a hold has a place for. */
  public int mostSlots(
      ConfirmSlots hold, JobResources asked, NodePlan left, long startMs, long endMs) {
    int best = 0;
    for (OpenPartition partition : admitting(hold)) {
      JobResources wanted = PartitionRules.withDefaults(partition.rules, asked);
      int most = 0;
      for (int step = Integer.highestOneBit(hold.getSlots()); step > 0; step /= 2) {
        boolean fits =
            most + step < hold.getSlots()
                && !place(partition, most + step, wanted, left, startMs, endMs, false).isEmpty();
        most += fits ? step : 0;
      }
      best = Math.max(best, most);
    }
    return best;
  }

  /** When a hold would first have a place, or NEVER. */
  public long earliestFit(
      ConfirmSlots hold, JobResources asked, NodePlan left, long fromMs, long spanMs) {
    long firstMs = Times.NEVER;
    for (OpenPartition partition : admitting(hold)) {
      JobResources wanted = PartitionRules.withDefaults(partition.rules, asked);
      long startMs =
          left.earliestBefore(hold.getSlots(), wanted, partition.nodes, fromMs, spanMs, firstMs);
      if (startMs != Times.NEVER
          && partition.rules.hasMaxNodes()
          && place(
                  partition,
                  hold.getSlots(),
                  wanted,
                  left,
                  startMs,
                  Times.plus(startMs, spanMs),
                  false)
              .isEmpty()) {
        startMs =
            PartitionRules.onMostNodes(partition.rules, wanted)
                .map(
                    bound ->
                        left.earliestFit(hold.getSlots(), bound, partition.nodes, fromMs, spanMs))
                .orElse(Times.NEVER);
      }
      firstMs = Math.min(firstMs, startMs);
    }
    return firstMs;
  }

  /** Other nodes of its partition for a hold that has not begun, or nothing. */
  public List<NodeShare> placeAgain(HoldStateOrBuilder hold, NodePlan left, long startMs) {
    return partitions.stream()
        .filter(
            partition ->
                asserted.isEmpty()
                    || partition.rules.getName().equals(hold.getTerms().getPartition()))
        .findFirst()
        .map(
            partition ->
                place(
                    partition,
                    hold.getSlots(),
                    hold.getResources(),
                    left,
                    startMs,
                    hold.getEndMs(),
                    true))
        .orElse(List.of());
  }

  /**
   * Local jobs that may evict guests choose their nodes as if there were none, so guests go to the
   * far end.
   */
  private static List<NodeShare> place(
      OpenPartition partition,
      int slots,
      JobResources wanted,
      NodePlan left,
      long startMs,
      long endMs,
      boolean atFarEnd) {
    return PartitionRules.place(
        partition.rules,
        wanted,
        each ->
            atFarEnd
                ? left.placeAtFarEnd(slots, each, partition.nodes, startMs, endMs)
                : left.place(slots, each, partition.nodes, startMs, endMs));
  }

  private List<OpenPartition> admitting(ConfirmSlots hold) {
    return partitions.stream()
        .filter(partition -> PartitionRules.allowsTime(partition.rules, workMs(hold)))
        .toList();
  }

  private long workMs(ConfirmSlots hold) {
    return Times.atSpeed(hold.getDurationMs(), speed);
  }
}
