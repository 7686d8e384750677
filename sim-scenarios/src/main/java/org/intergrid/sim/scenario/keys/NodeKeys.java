package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/** The keys of a site's {@code nodes}, and of what work asks of nodes. */
public final class NodeKeys {
  private static final int MOST_CORES = 100_000;
  private static final int MOST_GPUS = 100_000;

  public static final KeySet NODE_KEYS = new KeySet("nodes");
  public static final KeySet RESOURCE_KEYS = new KeySet("resources");
  public static final KeySet MIX_KEYS = new KeySet("resource-mix", RESOURCE_KEYS);

  public static final Key<String> NAMES =
      NODE_KEYS.required("names", TEXT, "As Slurm writes them, in quotes: `\"cn[01-16],big1\"`.");
  public static final Key<Integer> CORES =
      NODE_KEYS.required(
          "cores", POSITIVE_COUNT.upTo(MOST_CORES), "Each node's cores. A core is a slot.");
  public static final Key<Long> MEMORY =
      NODE_KEYS.optional("memory", SIZE, "not counted", "Each node's memory.");
  public static final Key<Integer> GPUS =
      NODE_KEYS.withDefault("gpus", COUNT.upTo(MOST_GPUS), "0", "Each node's GPUs.");
  public static final Key<List<String>> FEATURES =
      NODE_KEYS.optional("features", TEXT.list(), "Any words, such as `[ib, a100]`.");
  public static final Key<Integer> WEIGHT =
      NODE_KEYS.withDefault("weight", COUNT, "1", "Lighter nodes are used first.");

  public static final Key<Integer> NODE_COUNT =
      RESOURCE_KEYS.optional(
          "nodes",
          POSITIVE_COUNT,
          "any number",
          "On exactly so many nodes, or on one for each slot if that is fewer.");
  public static final Key<Long> MEMORY_PER_NODE =
      RESOURCE_KEYS.optional("memory-per-node", SIZE, "Memory on each of its nodes.");
  public static final Key<Long> MEMORY_PER_CORE =
      RESOURCE_KEYS.optional("memory-per-core", SIZE, "Memory for each of its slots.");
  public static final Key<Integer> GPUS_PER_NODE =
      RESOURCE_KEYS.withDefault(
          "gpus-per-node", COUNT.upTo(MOST_GPUS), "0", "GPUs on each of its nodes.");
  public static final Key<List<String>> NEEDED_FEATURES =
      RESOURCE_KEYS.optional(
          "features",
          TEXT.list(),
          "Its nodes have all of these. Words joined by a vertical bar are alternatives.");
  public static final Key<Boolean> EXCLUSIVE =
      RESOURCE_KEYS.withDefault("exclusive", FLAG, "false", "It shares its nodes with nothing.");

  public static final Key<Integer> MIX_WEIGHT =
      MIX_KEYS.withDefault(
          "weight", POSITIVE_COUNT, "1", "Jobs draw the entries in proportion to this.");
  public static final Key<Integer> MIX_SLOTS =
      MIX_KEYS.optional("max-slots", POSITIVE_COUNT, "any", "Wider jobs do not draw this entry.");

  public static final Key<Integer> TOTAL_GPUS =
      MIX_KEYS.optional(
          "total-gpus",
          POSITIVE_COUNT.upTo(MOST_GPUS),
          "For local jobs: GPUs on all its nodes together, split in any way.");
  public static final Key<Long> TOTAL_MEMORY =
      MIX_KEYS.optional(
          "total-memory",
          SIZE,
          "For local jobs: memory on all its nodes together, split in any way.");
  public static final Key<Boolean> ALL_MEMORY =
      MIX_KEYS.withDefault(
          "all-memory", FLAG, "false", "It takes all the memory of its nodes, as `--mem=0` does.");

  private NodeKeys() {}
}
