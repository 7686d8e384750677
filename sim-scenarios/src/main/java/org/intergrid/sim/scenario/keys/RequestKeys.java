package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.PortionKind.COUNT_OR_PERCENTAGE;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.MONEY;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.GRID_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.NamedPolicy;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.Portion;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.values.TextKind;
import org.intergrid.sim.scenario.values.ValueOrSection;

/** The keys of a request. */
public final class RequestKeys {
  /** What a grid's workload may also set, for all its requests. */
  public static final KeySet TERM_KEYS = new KeySet("terms");

  public static final KeySet REQUEST_KEYS = new KeySet("request", TERM_KEYS);
  public static final KeySet TASK_KEYS = new KeySet("tasks");

  public static final KeySet CHECKPOINT_KEYS = new KeySet("checkpoint");

  public static final Key<String> NAME =
      REQUEST_KEYS.required("name", TextKind.NAME, "Its id in the results.");
  public static final Key<Field> GRID =
      REQUEST_KEYS.optional("grid", GRID_NAME, "the only grid", "Where it is submitted.");
  public static final Key<Integer> SLOTS =
      REQUEST_KEYS.required("slots", POSITIVE_COUNT, "How many slots it wants.");
  public static final Key<Optional<Long>> BOOKED_DURATION =
      REQUEST_KEYS.optional(
          "duration",
          POSITIVE_DURATION.orUnlimited(),
          "How long it books them for, at speed 1. `unlimited` makes it open-ended.");
  public static final Key<Long> RUN_TIME =
      REQUEST_KEYS.optional(
          "run-time",
          DURATION,
          "`duration`",
          "When its work is really done, if that is before the booking ends.");
  public static final Key<Long> START_AT =
      REQUEST_KEYS.optional(
          "start-at",
          DURATION,
          "An advance reservation: the time on the scenario's clock at which it is to start.");
  public static final Key<Long> DEADLINE =
      REQUEST_KEYS.optional(
          "deadline", DURATION, "The time on the scenario's clock by which it must have ended.");
  public static final Key<List<ValueOrSection<Long>>> TASKS =
      REQUEST_KEYS.optional(
          "tasks",
          POSITIVE_DURATION
              .orMapping(TASK_KEYS)
              .list()
              .notEmpty("list at least one, like {count: 100, duration: 10m}"),
          "In place of `duration`, a bag of one-slot tasks: `{count: 100, duration: 10m}`, or a"
              + " list of such and of durations.");
  public static final Key<NamedPolicy> SCALING =
      REQUEST_KEYS.policy(PolicyKind.SCALING, "How a DVE with `tasks` grows and shrinks.");

  public static final Key<Portion> MIN_SLOTS =
      TERM_KEYS.optional(
          "min-slots",
          COUNT_OR_PERCENTAGE,
          "`slots`",
          "Soft QoS: it starts as soon as so many fit, with as many as it can then get. A"
              + " percentage is of its own `slots`.");
  public static final Key<Optional<Long>> MAX_WAIT =
      TERM_KEYS.withDefault(
          "max-wait",
          DURATION.orUnlimited(),
          UNLIMITED,
          "It is rejected if it cannot start within this time of its submission.");
  public static final Key<Integer> RETRIES =
      TERM_KEYS.withDefault("retries", COUNT, "3", "New attempts after losing its slots.");
  public static final Key<Placement> PLACEMENT =
      TERM_KEYS.withDefault(
          "placement",
          ChoiceKind.among(
              List.of(Placement.SINGLE_SITE, Placement.SINGLE_GRID, Placement.ANYWHERE)),
          "single-site",
          "How widely its slots may be spread.");
  public static final Key<String> USER =
      TERM_KEYS.optional(
          "user", TEXT, "the job's own, if any", "Whose it is, for admission policies.");
  public static final Key<ValueOrSection<String>> IMAGE =
      TERM_KEYS.optional(
          "image",
          TEXT.orMapping(SoftwareKeys.IMAGE_KEYS),
          "A name from the scenario's `images`, or `{name, size}`.");
  public static final Key<List<ValueOrSection<String>>> SERVICES =
      TERM_KEYS.optional(
          "services",
          TEXT.orMapping(SoftwareKeys.SERVICE_KEYS).entries(),
          "What is deployed after boot and before the work begins.");
  public static final Key<Section> NEEDS =
      TERM_KEYS.optional(
          "needs",
          SlotTypeKeys.NEEDS_KEYS,
          "The least slot type that will do, in the keys of a `slot-type`.");
  public static final Key<Optional<Long>> MAX_PRICE =
      TERM_KEYS.withDefault(
          "max-price", MONEY.orUnlimited(), UNLIMITED, "The most that it pays for a slot-hour.");
  public static final Key<Optional<Long>> BUDGET =
      TERM_KEYS.withDefault(
          "budget", MONEY.orUnlimited(), UNLIMITED, "The most that one attempt may cost.");

  public static final Key<Section> CHECKPOINT =
      TERM_KEYS.optional(
          "checkpoint",
          CHECKPOINT_KEYS,
          "After a loss it goes on from its last [checkpoint](model.md#checkpoints), wherever it"
              + " next gets slots.");

  public static final Key<Long> CHECKPOINT_EVERY =
      CHECKPOINT_KEYS.required(
          "every", POSITIVE_DURATION, "The work between checkpoints, at speed 1.");
  public static final Key<Long> CHECKPOINT_OVERHEAD =
      CHECKPOINT_KEYS.withDefault(
          "overhead", DURATION, "0s", "How long each one stops the work, at speed 1.");

  public static final Key<Integer> TASK_COUNT =
      TASK_KEYS.required("count", POSITIVE_COUNT.upTo(ScenarioLimits.TASKS), "How many tasks.");
  public static final Key<Long> TASK_DURATION =
      TASK_KEYS.required("duration", POSITIVE_DURATION, "The run time of each, at speed 1.");

  private RequestKeys() {}
}
