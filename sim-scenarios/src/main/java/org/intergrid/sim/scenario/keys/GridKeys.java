package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;

import java.util.List;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;

/** The keys of an entry of {@code grids}. */
public final class GridKeys {
  public static final KeySet GRID_KEYS = new KeySet("grid", GatewayKeys.GATEWAY_KEYS);

  public static final Key<String> NAME =
      GRID_KEYS.required("name", TextKind.NAME, "The grid's name.");
  public static final Key<Integer> COPIES =
      GRID_KEYS.optional(
          "count",
          POSITIVE_COUNT.upTo(ScenarioLimits.GRIDS),
          "Makes so many copies, named `NAME-1`, `NAME-2` and so on, even if it is 1.");
  public static final Key<List<Section>> SITES =
      GRID_KEYS.optional("sites", SiteKeys.SITE_KEYS.entries(), "Its sites. A grid may have none.");
  public static final Key<Section> WORKLOAD =
      GRID_KEYS.optional(
          "workload", WorkloadKeys.GRID_WORKLOAD_KEYS, "Requests to its DVE Manager.");
  public static final Key<Boolean> ABSENT =
      GRID_KEYS.withDefault("absent", FLAG, "false", "It takes no part until a `join` step.");
  public static final Key<Section> BROKER =
      GRID_KEYS.optional(
          "broker",
          BrokerKeys.BROKER_KEYS,
          "Settings for its [broker](scenarios.md#brokers), which override those of `brokers`.");

  private GridKeys() {}
}
