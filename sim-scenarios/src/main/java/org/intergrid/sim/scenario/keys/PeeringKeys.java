package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.PortionKind.COUNT_OR_PERCENTAGE;
import static org.intergrid.sim.scenario.values.QuantityKind.MONEY;
import static org.intergrid.sim.scenario.values.QuantityKind.SLOT_HOURS;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_GROUP;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_NAME;
import static org.intergrid.sim.scenario.values.ReferenceKind.TWO_GROUPS;

import java.util.List;
import java.util.Optional;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys of an entry of {@code peering}, parts of which serve script steps too. */
public final class PeeringKeys {
  /** Who lends to whom. */
  public static final KeySet PARTY_KEYS = new KeySet("parties");

  /** What each of their contracts says. */
  public static final KeySet CONTRACT_TERM_KEYS = new KeySet("contract-terms");

  public static final KeySet CONTRACT_KEYS = new KeySet("contract", CONTRACT_TERM_KEYS, PARTY_KEYS);
  public static final KeySet PEERING_KEYS = new KeySet("peering", CONTRACT_KEYS);
  public static final KeySet PRICE_RANGE_KEYS = new KeySet("price");

  /** The values of {@code topology}. */
  public enum Topology {
    MESH,
    RING,
    STAR,
    RANDOM,
    LINKS
  }

  public static final Key<Topology> TOPOLOGY =
      PARTY_KEYS.optional(
          "topology",
          ChoiceKind.among(List.of(Topology.values())),
          "The shape of the links, each of which is two contracts, one each way.");
  public static final Key<Field> GRIDS =
      PARTY_KEYS.optional(
          "grids", GRID_GROUP, "every grid but clouds", "The grids that a topology joins.");
  public static final Key<Field> HUB =
      PARTY_KEYS.optional("hub", GRID_NAME, "the first grid", "The middle of a `star`.");
  public static final Key<Integer> DEGREE =
      PARTY_KEYS.optional(
          "degree",
          POSITIVE_COUNT.upTo(ScenarioLimits.GRIDS),
          "For `random`: the links of each grid. They follow the seed, and from 2 on they connect"
              + " all the grids.");
  public static final Key<List<Field>> LINKS =
      PARTY_KEYS.optional(
          "links", TWO_GROUPS.list(), "The links of a topology of your own: `[[a, b], [b, c]]`.");
  public static final Key<Field> BETWEEN =
      PARTY_KEYS.optional(
          "between", TWO_GROUPS, "Two grids or two groups, which lend to each other.");
  public static final Key<Field> BORROWER =
      PARTY_KEYS.optional("borrower", GRID_GROUP, "With `lender`: a contract in one direction.");
  public static final Key<Field> LENDER =
      PARTY_KEYS.optional("lender", GRID_GROUP, "With `borrower`.");

  public static final Key<Optional<Portion>> MAX_SLOTS =
      CONTRACT_TERM_KEYS.withDefault(
          "max-slots",
          COUNT_OR_PERCENTAGE.orUnlimited(),
          UNLIMITED,
          "The most slots in use under one contract at any instant. A percentage is of the"
              + " lender's slots.");
  public static final Key<Optional<Long>> MAX_DEBT =
      CONTRACT_TERM_KEYS.withDefault(
          "max-debt",
          SLOT_HOURS.orUnlimited(),
          UNLIMITED,
          "The most slot-hours that the borrower may have used or booked, less those that it has lent in return.");
  public static final Key<ValueOrSection<Long>> PRICE =
      CONTRACT_TERM_KEYS.withDefault(
          "price",
          MONEY.orMapping(PRICE_RANGE_KEYS),
          "0",
          "For a slot-hour: one amount, or a range `{min, max}` within which the `pricing`"
              + " policies bargain.");

  public static final Key<Long> DELAY =
      PEERING_KEYS.optional(
          "delay",
          NetworkKeys.MESSAGE_DELAY,
          "`between-grids`",
          "The one-way delay between these grids.");

  public static final Key<Long> MIN_PRICE =
      PRICE_RANGE_KEYS.withDefault("min", MONEY, "0", "The lowest price.");
  public static final Key<Long> MAX_PRICE =
      PRICE_RANGE_KEYS.required("max", MONEY, "The highest price.");

  private PeeringKeys() {}
}
