package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldPlaced;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.NodesSetAside;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmQos;

/**
 * Holds guests to the nodes that a site lends, and local jobs to those that it has not set aside.
 */
final class LendingAudit {
  private final List<AuditedNode> table;
  private final ViolationLog log;
  private final BitSet aside = new BitSet();
  private SiteConfig site;

  /** Whether the nodes that are set aside have changed. Earlier reservations then still stand. */
  private boolean redivided;

  LendingAudit(SiteConfig site, List<AuditedNode> table, ViolationLog log) {
    this.site = site;
    this.table = table;
    this.log = log;
  }

  void accept(Message event) {
    if (event instanceof LocalJobStarted e && !redivided) {
      checkLocal(e.getId(), e.getSharesList());
    } else if (event instanceof LocalJobReserved e) {
      checkLocal(e.getId(), e.getSharesList());
    } else if (event instanceof SlotsConfirmed e) {
      double speed = site.getSlotType().getSpeed();
      checkGuest(
          e.getHold().getId(),
          e.getSharesList(),
          (long) (e.getHold().getDurationMs() / (speed == 0 ? 1 : speed)));
    } else if (event instanceof HoldPlaced e) {
      checkGuest(e.getId(), e.getSharesList(), 0);
    } else if (event instanceof NodesSetAside e) {
      aside.clear();
      e.getNodesList().forEach(aside::set);
    } else if (event instanceof SiteConfigured e) {
      site = e.getConfig();
      redivided = true;
    }
  }

  private void checkLocal(String id, List<NodeShare> shares) {
    if (!aside.isEmpty() && shares.stream().anyMatch(share -> aside.get(share.getNode()))) {
      log.report(
          Invariant.CAPACITY, id + " is on a node that " + site.getName() + " has set aside");
    }
  }

  private void checkGuest(String id, List<NodeShare> shares, long workMs) {
    if (restricts()
        && admitting(workMs)
            .noneMatch(
                partition ->
                    shares.size() <= mostNodes(partition)
                        && shares.stream().allMatch(share -> lends(partition, share.getNode())))) {
      log.report(
          site.hasSlurm() ? Invariant.SLURM_RULES : Invariant.CAPACITY,
          "hold " + id + " is on nodes that " + site.getName() + " does not lend for such work");
    }
  }

  /** Whether some guests may be kept from some nodes. */
  boolean restricts() {
    return site.hasSlurm() || !aside.isEmpty();
  }

  /** The slots that a guest is sure of among the idle nodes, in the partition that has most. */
  long sureSlots(JobResources asked, long workMs, IntPredicate idle) {
    return admitting(workMs)
        .mapToLong(
            partition -> {
              int[] counts = new int[site.getNodesCount()];
              IntStream.range(0, table.size())
                  .filter(node -> idle.test(node) && lends(partition, node))
                  .forEach(node -> counts[table.get(node).kind()]++);
              JobResources.Builder wanted = asked.toBuilder();
              if (asked.getMemoryPerCoreBytes() == 0
                  && asked.getMemoryPerNodeBytes() == 0
                  && !asked.getAllMemory()) {
                wanted
                    .setMemoryPerCoreBytes(partition.getMemoryPerCoreBytes())
                    .setMemoryPerNodeBytes(partition.getMemoryPerNodeBytes());
              }
              return NodeNeeds.sureSlots(
                  site.getNodesList(), counts, wanted.build(), mostNodes(partition));
            })
        .max()
        .orElse(0);
  }

  private Stream<SlurmPartition> admitting(long workMs) {
    if (!site.hasSlurm()) {
      return Stream.of(SlurmPartition.getDefaultInstance());
    }
    long overMs = workMs - Times.MINUTE;
    return site.getSlurm().getPartitionsList().stream()
        .filter(partition -> !partition.getClosedToGuests())
        .filter(partition -> !partition.hasMaxTimeMs() || overMs < partition.getMaxTimeMs())
        .filter(
            partition -> !perJob(partition).hasTimeMs() || overMs < perJob(partition).getTimeMs());
  }

  private long mostNodes(SlurmPartition partition) {
    return Math.min(
        partition.hasMaxNodes() ? partition.getMaxNodes() : Long.MAX_VALUE,
        perJob(partition).hasNodes() ? perJob(partition).getNodes() : Long.MAX_VALUE);
  }

  private SlurmLimits perJob(SlurmPartition partition) {
    return site.getSlurm().getQosList().stream()
        .filter(qos -> qos.getName().equals(partition.getQos()))
        .map(SlurmQos::getPerJob)
        .findAny()
        .orElse(SlurmLimits.getDefaultInstance());
  }

  private boolean lends(SlurmPartition partition, int node) {
    return (aside.isEmpty() || aside.get(node))
        && (partition.getNodesCount() == 0
            || Collections.binarySearch(partition.getNodesList(), node) >= 0);
  }
}
