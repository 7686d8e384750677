package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.OpenMappingKind.MAPPING_OF_TEXTS;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;
import static org.intergrid.sim.scenario.values.TextKind.VERBATIM;

import java.util.List;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;

/** The keys of what a DVE runs: its machine image and its services. */
public final class SoftwareKeys {
  public static final KeySet IMAGE_KEYS = new KeySet("image");
  public static final KeySet SERVICE_KEYS = new KeySet("service");

  public static final Key<String> IMAGE_NAME =
      IMAGE_KEYS.required("name", TEXT, "The image's name.");
  public static final Key<Long> IMAGE_SIZE =
      IMAGE_KEYS.withDefault(
          "size",
          SIZE,
          "0",
          "Its size, which with a site's `bandwidth` gives the time to fetch it.");

  public static final Key<String> SERVICE_NAME =
      SERVICE_KEYS.required(
          "name", TEXT, "The service's name. A name alone stands for `{name: NAME}`.");
  public static final Key<Long> DEPLOY_TIME =
      SERVICE_KEYS.withDefault(
          "deploy-time",
          DURATION,
          "0s",
          "How long deployment takes in a simulation, and the time allowed for it when live.");
  public static final Key<List<String>> COMMAND =
      SERVICE_KEYS.optional(
          "command", VERBATIM.list(), "For real drivers: the program and its arguments.");
  public static final Key<Section> ENVIRONMENT =
      SERVICE_KEYS.optional("environment", MAPPING_OF_TEXTS, "For real drivers: its variables.");
  public static final Key<Integer> PORT =
      SERVICE_KEYS.optional(
          "port", POSITIVE_COUNT.upTo(65_535), "For real drivers: the port that it answers on.");
  public static final Key<Boolean> AWAITED =
      SERVICE_KEYS.withDefault(
          "awaited", FLAG, "false", "For real drivers: the lease ends when it exits.");

  private SoftwareKeys() {}
}
