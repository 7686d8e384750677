package org.intergrid.rma.slurm;

import java.util.stream.Stream;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmPriority;
import org.intergrid.protocol.wire.SlurmQos;
import org.intergrid.protocol.wire.SlurmWeights;

/** A job's priority: the weighted sum of Slurm's factors. */
final class Multifactor {
  private final SlurmPriority weights;
  private final Amounts site;
  private final long highestJobFactor;
  private final long highestQos;
  private final long highestAssociation;

  Multifactor(SlurmConfig config, NodeTable table) {
    weights = config.getPriority();
    site = NodePartition.sizeOf(table.all());
    highestJobFactor =
        config.getPartitionsList().stream().mapToLong(SlurmPartition::getJobFactor).max().orElse(0);
    highestQos = config.getQosList().stream().mapToLong(SlurmQos::getPriority).max().orElse(0);
    highestAssociation =
        Stream.concat(config.getAccountsList().stream(), config.getUsersList().stream())
            .mapToLong(SlurmAssociation::getPriority)
            .max()
            .orElse(0);
  }

  /** Whether time alone can change the order of waiting jobs. */
  boolean varies() {
    return weights.getAge() > 0 || weights.getFairShare() > 0;
  }

  /**
   * As of a refresh, which has set the fair-share factors. It is a whole number, and at least 1.
   */
  long priority(PartitionRequest request, long refreshMs) {
    double age =
        Math.min(1, part(Math.max(0, refreshMs - request.job.submitMs()), weights.getMaxAgeMs()));
    double sum =
        request.fixedPriority
            + weights.getAge() * age
            + weights.getFairShare() * request.user.fairShare;
    return Math.max(1, (long) sum);
  }

  double fixedPriority(PartitionRequest request) {
    Amounts asked = request.least;
    Amounts all = request.partition.size();
    SlurmWeights each = weights.getResources();
    SlurmPriority.Factor resources = SlurmPriority.Factor.RESOURCES;
    // Slurm counts memory in MiB, which matters only where it is not normalised.
    return weights.getJobSize() * size(request)
        + weights.getPartition()
            * factor(
                SlurmPriority.Factor.PARTITION,
                request.partition.settings().getJobFactor(),
                highestJobFactor)
        + weights.getQos() * factor(SlurmPriority.Factor.QOS, request.qos.getPriority(), highestQos)
        + weights.getAssociation()
            * factor(
                SlurmPriority.Factor.ASSOCIATION,
                request.user.settings.getPriority(),
                highestAssociation)
        + each.getCores() * factor(resources, asked.cores(), all.cores())
        + each.getMemory() * factor(resources, asked.memoryBytes() >> 20, all.memoryBytes() >> 20)
        + each.getGpus() * factor(resources, asked.gpus(), all.gpus())
        + each.getNodes() * factor(resources, asked.nodes(), all.nodes());
  }

  private double size(PartitionRequest request) {
    double nodes = part(request.least.nodes(), site.nodes());
    double cores = part(request.least.cores(), site.cores());
    double size =
        weights.getSizeOverTime()
            ? Math.max(nodes, cores) / Math.max(1, part(request.job.estimateMs(), Times.MINUTE))
            : (nodes + cores) / 2;
    return weights.getFavorSmall() ? 1 - size : size;
  }

  private double factor(SlurmPriority.Factor factor, long value, long highest) {
    return weights.getUnnormalisedList().contains(factor) ? (double) value : part(value, highest);
  }

  private static double part(long some, long all) {
    return all == 0 ? 0 : (double) some / all;
  }
}
