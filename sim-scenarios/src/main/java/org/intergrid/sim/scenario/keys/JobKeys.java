package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.OpenMappingKind.MAPPING_OF_TEXTS;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.FILE_PATH;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;
import static org.intergrid.sim.scenario.values.TextKind.VERBATIM;

import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;

/** The keys of a script's {@code job} and {@code cancel} actions. */
public final class JobKeys {
  public static final KeySet JOB_KEYS = new KeySet("job");
  public static final KeySet CANCEL_KEYS = new KeySet("cancel");

  public static final Key<String> NAME =
      JOB_KEYS.required(
          "name",
          TextKind.NAME,
          "The job's id. The jobs of a file with several are `NAME.1`, `NAME.2` and so on, padded"
              + " with zeros.");
  public static final Key<Field> GRID =
      JOB_KEYS.optional(
          "grid", GRID_NAME, "the only one", "The grid whose broker it is submitted to.");
  public static final Key<Field> FILE =
      JOB_KEYS.optional("file", FILE_PATH, "A file of JDL, JSDL or STAR's XML.");
  public static final Key<String> JDL =
      JOB_KEYS.optional("jdl", VERBATIM, "The description itself, in place of a file.");
  public static final KeySet DESCRIPTION_KEYS = JOB_KEYS.exactlyOne(FILE, JDL);
  public static final Key<Section> ENTITIES =
      JOB_KEYS.optional("entities", MAPPING_OF_TEXTS, "Values for an XML template.");
  public static final Key<Long> RUN_TIME =
      JOB_KEYS.optional(
          "run-time",
          DURATION,
          "its wall time",
          "How long each job runs, at speed 1. No program runs in a simulation.");
  public static final Key<String> USER = JOB_KEYS.optional("user", TEXT, "Its owner.");
  public static final Key<Integer> COPIES =
      JOB_KEYS.optional(
          "count",
          POSITIVE_COUNT.upTo(ScenarioLimits.JOBS),
          "Submits it so many times, as `NAME-1`, `NAME-2` and so on.");
  public static final Key<Long> EVERY =
      JOB_KEYS.withDefault("every", DURATION, "0s", "The time between those.");

  public static final Key<String> CANCELLED_JOB =
      CANCEL_KEYS.required("job", TEXT, "A job's id, or the name of a file's jobs.");

  private JobKeys() {}
}
