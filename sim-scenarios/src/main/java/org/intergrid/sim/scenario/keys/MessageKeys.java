package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.POSITIVE_COUNT;
import static org.intergrid.sim.scenario.values.QuantityKind.POSITIVE_DURATION;
import static org.intergrid.sim.scenario.values.ReferenceKind.MESSAGE_PARTY;

import java.util.List;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/** The keys of a script's {@code drop}, {@code delay} and {@code duplicate} actions. */
public final class MessageKeys {
  public static final ChoiceKind<MessageKind> MESSAGE_KIND =
      ChoiceKind.among(List.of(MessageKind.values()));
  public static final KeySet PICK_KEYS = new KeySet("pick");
  public static final KeySet DELAY_KEYS = new KeySet("delay", PICK_KEYS);

  public static final Key<MessageKind> KIND =
      PICK_KEYS.required(
          "kind", MESSAGE_KIND, "The [kind of message](messages.md#kinds-of-message).");
  public static final Key<List<Field>> FROM =
      PICK_KEYS.optional(
          "from",
          MESSAGE_PARTY.list(),
          "anyone",
          "Who sends it: a grid, which stands for all its components, a site, or one component such as `gateway:a`.");
  public static final Key<List<Field>> TO =
      PICK_KEYS.optional("to", MESSAGE_PARTY.list(), "anyone", "Whom it is sent to, likewise.");
  public static final Key<Integer> COUNT =
      PICK_KEYS.optional(
          "count",
          POSITIVE_COUNT.upTo(1_000_000),
          "1, or all with `for`",
          "How many transmissions it takes, from `at` on. A resend is one too.");
  public static final Key<Long> FOR =
      PICK_KEYS.optional(
          "for", POSITIVE_DURATION, "It takes none that is sent this long after `at`, or later.");
  public static final Key<Long> BY =
      DELAY_KEYS.required(
          "by", POSITIVE_DURATION, "For `delay` only: how much later each arrives.");

  private MessageKeys() {}
}
