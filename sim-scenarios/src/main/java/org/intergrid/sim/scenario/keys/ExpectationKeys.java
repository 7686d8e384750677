package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.SITE_NAME;
import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import java.util.List;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/** The keys of an entry of {@code expect}. */
public final class ExpectationKeys {
  public static final KeySet EXPECTATION_KEYS = new KeySet("expect");

  public static final Key<String> REQUEST =
      EXPECTATION_KEYS.required(
          "request", TEXT, "A scripted request's name, or a workload's id such as `north#17`.");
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

  private ExpectationKeys() {}
}
