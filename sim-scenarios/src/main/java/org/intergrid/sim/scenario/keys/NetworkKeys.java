package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.FractionKind.SHARE;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.TWO_GROUPS;

import java.util.List;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.ValueKind;

/** The keys of {@code network}. */
public final class NetworkKeys {
  public static final KeySet NETWORK_KEYS = new KeySet("network");
  public static final KeySet LINK_KEYS = new KeySet("link");

  static final ValueKind<Long> MESSAGE_DELAY =
      BoundedKind.atMost(
          DURATION,
          "1d",
          "is over the limit of {most}; a bare number is seconds, so write 50ms, not 50");

  public static final Key<Long> WITHIN_GRID =
      NETWORK_KEYS.withDefault(
          "within-grid",
          MESSAGE_DELAY,
          "50ms",
          "The one-way delay between components of one grid.");
  public static final Key<Long> BETWEEN_GRIDS =
      NETWORK_KEYS.withDefault(
          "between-grids",
          MESSAGE_DELAY,
          "1s",
          "The one-way delay between components of different grids.");
  public static final Key<List<Section>> LINKS =
      NETWORK_KEYS.optional(
          "links",
          LINK_KEYS.list(),
          "Other delays for some pairs of grids: `[{between: [a, b], delay: 80ms}]`.");
  public static final Key<Long> JITTER =
      NETWORK_KEYS.withDefault(
          "jitter",
          MESSAGE_DELAY,
          "0s",
          "Each message is late by up to this much, so messages may overtake one another.");
  public static final Key<Double> LOSS =
      NETWORK_KEYS.withDefault(
          "loss",
          BoundedKind.atMost(
              SHARE, "95%", "must be at most {most}; to stop all messages, use a 'cut' step"),
          "0%",
          "The chance that a message is lost.");
  public static final Key<Double> DUPLICATES =
      NETWORK_KEYS.withDefault(
          "duplicates", SHARE, "0%", "The chance that a message is sent twice.");

  public static final Key<Field> LINK_BETWEEN =
      LINK_KEYS.required("between", TWO_GROUPS, "Two grids, or two groups.");
  public static final Key<Long> LINK_DELAY =
      LINK_KEYS.required("delay", MESSAGE_DELAY, "The one-way delay, in both directions.");

  private NetworkKeys() {}
}
