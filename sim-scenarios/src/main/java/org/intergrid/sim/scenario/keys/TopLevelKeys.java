package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.OpenMappingKind.MAPPING_OF_MAPPINGS;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.WHOLE_NUMBER;

import java.util.List;
import java.util.Optional;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys at the top of a scenario. */
public final class TopLevelKeys {
  public static final KeySet SCENARIO_KEYS = new KeySet("scenario", GatewayKeys.GATEWAY_KEYS);
  public static final KeySet MEASURE_KEYS = new KeySet("measure");

  public static final Key<String> NAME =
      SCENARIO_KEYS.optional(
          "name",
          TextKind.NAME,
          "the file's name",
          "Names the run, and the default result folder.");
  public static final Key<Long> SEED =
      SCENARIO_KEYS.withDefault("seed", WHOLE_NUMBER, "1", "Decides everything that is random.");
  public static final Key<Section> NETWORK =
      SCENARIO_KEYS.optional("network", NetworkKeys.NETWORK_KEYS, "Delays and faults of messages.");
  public static final Key<Optional<Long>> UNTIL =
      SCENARIO_KEYS.withDefault(
          "until",
          DURATION.orUnlimited(),
          UNLIMITED,
          "From this time on no job or request arrives, and open-ended DVEs without tasks end."
              + " Work in hand runs to its end.");
  public static final Key<Section> MEASURE =
      SCENARIO_KEYS.optional(
          "measure",
          MEASURE_KEYS,
          "the whole run",
          "Metrics count only the jobs submitted from `from` until `to`. Utilisation is over that span.");
  public static final Key<List<Section>> GRIDS =
      SCENARIO_KEYS.required(
          "grids",
          GridKeys.GRID_KEYS.entries().notEmpty("a scenario needs at least one grid"),
          "The grids.");
  public static final Key<List<Section>> CLOUDS =
      SCENARIO_KEYS.optional(
          "clouds", SiteKeys.CLOUD_KEYS.entries(), "Lenders with a price and a boot time.");
  public static final Key<ValueOrSection<Boolean>> CENTRAL_GATEWAY =
      SCENARIO_KEYS.withDefault(
          "central-gateway",
          FLAG.orMapping(GatewayKeys.GATEWAY_KEYS),
          "false",
          "A baseline: one gateway over all sites, with no contracts. Give `true`, or that"
              + " gateway's own keys.");
  public static final Key<List<Section>> IMAGES =
      SCENARIO_KEYS.optional(
          "images", SoftwareKeys.IMAGE_KEYS.entries(), "Machine images that requests can name.");
  public static final Key<List<Section>> PEERING =
      SCENARIO_KEYS.optional("peering", PeeringKeys.PEERING_KEYS.entries(), "The contracts.");
  public static final Key<List<Section>> SCRIPT =
      SCENARIO_KEYS.optional("script", ScriptKeys.STEP_KEYS.entries(), "What happens when.");
  public static final Key<List<Section>> EXPECT =
      SCENARIO_KEYS.optional(
          "expect",
          ExpectationKeys.EXPECTATION_KEYS.entries(),
          "What must come of requests and metrics. If one fails, the run exits with 1.");
  public static final Key<Section> ALTERNATIVES =
      SCENARIO_KEYS.optional(
          "alternatives",
          MAPPING_OF_MAPPINGS,
          "Named overlays, for `--alternative` and for sweeps.");
  public static final Key<Section> BROKERS =
      SCENARIO_KEYS.optional(
          "brokers", BrokerKeys.BROKER_KEYS, "Settings for every grid's broker.");
  public static final Key<List<Section>> CATALOGUE =
      SCENARIO_KEYS.optional(
          "catalogue",
          CatalogueKeys.CATALOGUE_SITE_KEYS.entries(),
          "The site catalogue: sites' queues, and who may use them.");
  public static final Key<List<Section>> REPLICAS =
      SCENARIO_KEYS.optional(
          "replicas",
          CatalogueKeys.REPLICA_KEYS.entries(),
          "The replica catalogue: logical files, and where their copies are.");

  public static final Key<Long> MEASURE_FROM =
      MEASURE_KEYS.withDefault("from", DURATION, "0s", "The first submission that counts.");
  public static final Key<Optional<Long>> MEASURE_TO =
      MEASURE_KEYS.withDefault(
          "to", DURATION.orUnlimited(), UNLIMITED, "Submissions from this time on do not count.");

  private TopLevelKeys() {}
}
