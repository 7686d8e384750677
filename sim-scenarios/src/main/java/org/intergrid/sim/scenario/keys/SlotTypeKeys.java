package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.FractionKind.RATIO;
import static org.intergrid.sim.scenario.values.QuantityKind.SIZE;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/** The keys of a site's {@code slot-type}, and of a request's {@code needs}. */
public final class SlotTypeKeys {
  public static final KeySet SLOT_TYPE_KEYS = new KeySet("slot-type");
  public static final KeySet NEEDS_KEYS =
      new KeySet("needs", SLOT_TYPE_KEYS, NodeKeys.RESOURCE_KEYS);

  public static final Key<Integer> CORES =
      SLOT_TYPE_KEYS.optional("cores", POSITIVE_COUNT, "Cores in a slot.");
  public static final Key<Long> MEMORY =
      SLOT_TYPE_KEYS.optional("memory", SIZE, "Memory in a slot.");
  public static final Key<Double> SPEED =
      SLOT_TYPE_KEYS.optional(
          "speed",
          new BoundedKind<>(
              RATIO,
              "0.01",
              "1000",
              "must be between {least} and {most}; run times are divided by it"),
          "`1`",
          "Run times are divided by this.");
  public static final Key<String> ARCHITECTURE =
      SLOT_TYPE_KEYS.optional("architecture", TEXT, "Such as `x86_64`.");
  public static final Key<List<String>> LABELS =
      SLOT_TYPE_KEYS.optional("labels", TEXT.list(), "Any words, such as `[gpu]`.");

  public static final Key<List<Field>> NEEDED_SITES =
      NEEDS_KEYS.optional("sites", SITE_NAME.list(), "Only these sites will do.");
  public static final Key<List<Field>> NEEDED_GRIDS =
      NEEDS_KEYS.optional("grids", GRID_NAME.list(), "Only sites of these grids will do.");

  private SlotTypeKeys() {}
}
