package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.OpenMappingKind.ANY_MAPPING;
import static org.intergrid.sim.scenario.values.OpenMappingKind.MAPPING_OF_TEXTS;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITES_OR_PATHS;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;
import static org.intergrid.sim.scenario.values.TextKind.VERBATIM;

import java.util.List;
import org.intergrid.broker.wire.Dispatch;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;

/** The keys of the entries of {@code catalogue} and {@code replicas}. */
public final class CatalogueKeys {
  public static final KeySet CATALOGUE_SITE_KEYS = new KeySet("catalogue-site");
  public static final KeySet GATEKEEPER_KEYS = new KeySet("gatekeeper");
  public static final KeySet ACCESS_METHOD_KEYS = new KeySet("access-method");
  public static final KeySet QUEUE_KEYS = new KeySet("queue");
  public static final KeySet REPLICA_KEYS = new KeySet("replica");

  public static final Key<Field> SITE =
      CATALOGUE_SITE_KEYS.required("site", SITE_NAME, "As `grid/site`.");
  public static final Key<Section> ENVIRONMENT =
      CATALOGUE_SITE_KEYS.optional(
          "environment",
          MAPPING_OF_TEXTS,
          "Variables that jobs get here, unless they set their own.");
  public static final Key<List<String>> SETUP =
      CATALOGUE_SITE_KEYS.optional(
          "setup",
          VERBATIM.list(),
          "Whole shell commands, run in order in the shell that then starts each job. If one"
              + " fails, the job exits with 125.");
  public static final Key<Section> GLUE =
      CATALOGUE_SITE_KEYS.optional(
          "glue",
          ANY_MAPPING,
          "Further attributes for `Requirements` and `Rank`. They override the broker's own.");
  public static final Key<List<Section>> GATEKEEPERS =
      CATALOGUE_SITE_KEYS.optional(
          "gatekeepers", GATEKEEPER_KEYS.list(), "one open queue", "The site's gatekeepers.");

  public static final Key<String> GATEKEEPER_NAME =
      GATEKEEPER_KEYS.required("name", TextKind.NAME, "Its name.");
  public static final Key<List<Section>> ACCESS_METHODS =
      GATEKEEPER_KEYS.required(
          "access-methods", ACCESS_METHOD_KEYS.list(), "The ways in through it.");

  public static final Key<String> METHOD_NAME =
      ACCESS_METHOD_KEYS.required("name", TextKind.NAME, "Its name.");
  public static final Key<List<String>> ROLES =
      ACCESS_METHOD_KEYS.optional(
          "roles",
          TEXT.list(),
          "anyone",
          "A user must hold one of these. A user's roles and own site are in the brokers' `users`.");
  public static final Key<Integer> DISPATCH =
      ACCESS_METHOD_KEYS.withDefault(
          "dispatch",
          ChoiceKind.of("any", Dispatch.LOCAL_OR_GRID_VALUE)
              .or("local", Dispatch.LOCAL_ONLY_VALUE)
              .or("grid", Dispatch.GRID_ONLY_VALUE),
          "any",
          "Whom it serves: the site's own users (`local`), others (`grid`), or both.");
  public static final Key<List<Section>> QUEUES =
      ACCESS_METHOD_KEYS.required("queues", QUEUE_KEYS.list(), "The queues that it leads to.");

  public static final Key<String> QUEUE_NAME =
      QUEUE_KEYS.required("name", TextKind.NAME, "Its name.");
  public static final Key<Long> MAX_TIME =
      QUEUE_KEYS.optional("max-time", POSITIVE_DURATION, "The longest job.");
  public static final Key<Long> MAX_MEMORY =
      QUEUE_KEYS.optional("max-memory", SIZE, "The most memory for each slot of a job.");
  public static final Key<Integer> MAX_SLOTS =
      QUEUE_KEYS.optional("max-slots", POSITIVE_COUNT, "The widest job.");
  public static final Key<Integer> PRIORITY =
      QUEUE_KEYS.withDefault("priority", COUNT, "0", "Higher is tried first.");

  public static final Key<String> REPLICA_NAME =
      REPLICA_KEYS.required("name", TEXT, "The logical file name.");
  public static final Key<Field> REPLICA_SITES =
      REPLICA_KEYS.required(
          "sites",
          SITES_OR_PATHS,
          "The sites that hold a copy, or a mapping from each to its path there.");
  public static final Key<Section> ATTRIBUTES =
      REPLICA_KEYS.optional(
          "attributes", MAPPING_OF_TEXTS, "What STAR's catalogue queries select it by.");

  private CatalogueKeys() {}
}
