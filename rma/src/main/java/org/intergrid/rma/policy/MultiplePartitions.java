package org.intergrid.rma.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Parameters.BadParameter;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.policy.Partitioning.LocalPartition;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;

/** The grid and the local jobs have partitions of their own, and borrow each other's idle slots. */
public final class MultiplePartitions extends IdleWindows {
  private static final int MOST_LOCAL_PARTITIONS = 16;
  private static final String SPLIT_AT = "split-at";
  private static final String WEIGHTS = "weights";

  private final Partitioning partitioning;

  public MultiplePartitions() {
    super(5 * Times.MINUTE, 30 * Times.DAY, 1);
    partitioning = new Partitioning(0.5, List.of(new LocalPartition(1, Times.NEVER)), 0.8);
  }

  private MultiplePartitions(Parameters values) {
    super(values.durationMs("period"), values.durationMs("horizon"), 1);
    partitioning =
        new Partitioning(values.share("share"), local(values), values.share("stop-lending-above"));
  }

  private static List<LocalPartition> local(Parameters values) {
    List<Long> limitsMs = each(values, SPLIT_AT, Quantities::durationMs);
    List<Double> weights = each(values, WEIGHTS, Quantities::ratio);
    int count = limitsMs.size() + 1;
    if (count > MOST_LOCAL_PARTITIONS) {
      throw new BadParameter(
          SPLIT_AT, "makes " + count + " local partitions; the most is " + MOST_LOCAL_PARTITIONS);
    }
    if (!weights.isEmpty() && weights.size() != count) {
      throw new BadParameter(
          WEIGHTS,
          "give one for each local partition: 'split-at' makes "
              + count
              + ", not "
              + weights.size());
    }
    if (weights.stream().anyMatch(weight -> weight <= 0)) {
      throw new BadParameter(WEIGHTS, "each must be more than 0");
    }
    List<LocalPartition> local = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long longestMs = i < limitsMs.size() ? limitsMs.get(i) : Times.NEVER;
      if (longestMs <= (i == 0 ? 0 : limitsMs.get(i - 1))) {
        throw new BadParameter(SPLIT_AT, "each must be longer than 0s, and than the one before");
      }
      local.add(new LocalPartition(weights.isEmpty() ? 1 : weights.get(i), longestMs));
    }
    return local;
  }

  private static <T> List<T> each(Parameters values, String name, Function<String, T> reader) {
    try {
      return values.list(name).stream().map(reader).toList();
    } catch (IllegalArgumentException e) {
      throw new BadParameter(name, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String name() {
    return "partitions";
  }

  @Override
  public String summary() {
    return "The grid and local jobs each have a share, and borrow what the other leaves idle.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("share", "50%", "the grid's partition, rounded down; the rest is local"),
        new Parameter(
            "stop-lending-above", "80%", "the load of a partition above which it lends nothing"),
        new Parameter(
            SPLIT_AT, "", "a list of estimates that divide local jobs among several partitions"),
        new Parameter(
            WEIGHTS, "", "the local partitions' sizes, in proportion; equal if not given"),
        PERIOD,
        new Parameter("horizon", "30d", "how far ahead the windows reach"));
  }

  @Override
  public ProvisioningPolicy with(Parameters values) {
    return new MultiplePartitions(values);
  }

  @Override
  public boolean firm() {
    return false;
  }

  @Override
  public Optional<Partitioning> partitioning() {
    return Optional.of(partitioning);
  }
}
