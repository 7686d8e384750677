package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/** The keys of an entry of {@code expect}. */
public final class ExpectationKeys {
  public static final KeySet EXPECTATION_KEYS = new KeySet("expect");

  public static final Key<String> REQUEST =
      EXPECTATION_KEYS.required(
          "request",
          TEXT,
          "A scripted request's name, or a workload's id such as `north#17`. It is left out for a group's `metric`.");
  public static final Key<Outcome> OUTCOME =
      EXPECTATION_KEYS.optional("outcome", ChoiceKind.among(Outcomes.ALL), "How it ends.");
  public static final Key<Integer> SLOTS =
      EXPECTATION_KEYS.optional("slots", COUNT, "The slots that it began with.");
  public static final Key<List<Field>> SITES =
      EXPECTATION_KEYS.optional("sites", SITE_NAME.list(), "Every site that it ever held.");
  public static final Key<Long> STARTS_AFTER =
      EXPECTATION_KEYS.optional("starts-after", DURATION, "It starts at this time or later.");
  public static final Key<Long> STARTS_BEFORE =
      EXPECTATION_KEYS.optional("starts-before", DURATION, "It starts at this time or sooner.");

  public static final Key<List<MessageKind>> MESSAGES =
      EXPECTATION_KEYS.optional(
          "messages",
          MessageKeys.MESSAGE_KIND.list(),
          "Kinds of message that are sent about it in this order, among others.");
  public static final Key<String> METRIC =
      EXPECTATION_KEYS.inPlaceOf(
          REQUEST,
          "metric",
          TEXT,
          "A [metric](tests.md#metrics) of a group, such as `mean_wait`, or of the request, such as `cost`.");
  public static final Key<String> GROUP =
      EXPECTATION_KEYS.withDefault(
          "group", TEXT, "all", "A group of `summary.json`, such as `\"grid:a\"`.");
  public static final Key<String> AT_LEAST =
      EXPECTATION_KEYS.optional(
          "at-least", TEXT, "The metric's lowest value: a number, a duration or a percentage.");
  public static final Key<String> AT_MOST =
      EXPECTATION_KEYS.optional("at-most", TEXT, "Its highest value.");

  private ExpectationKeys() {}
}
