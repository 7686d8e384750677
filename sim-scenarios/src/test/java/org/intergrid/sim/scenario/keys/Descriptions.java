package org.intergrid.sim.scenario.keys;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.CountKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.LimitKind;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.ValueKind;

/** What the manual and the JSON Schema say of a key, in Markdown. */
final class Descriptions {
  /** A longer list has a table of its own, which the meaning links to. */
  private static final int MOST_CHOICES_LISTED = 20;

  private Descriptions() {}

  /** Its declared meaning, followed by its choices or bounds. */
  static String meaning(Key<?> key) {
    return (key.meaning() + " " + range(key.kind())).strip();
  }

  /** Its default, or nothing if it has none. */
  static String fallback(Key<?> key) {
    if (key.leftOut() instanceof Key.DefaultValue value) {
      return code(value.text());
    }
    return key.leftOut() instanceof Key.Unset unset ? unset.words() : "";
  }

  static String code(String text) {
    return "`" + text + "`";
  }

  /** The built-in policies of a kind, with the default first. */
  static List<Policy<?>> builtIn(PolicyKind<?> kind) {
    List<Policy<?>> policies = new ArrayList<>(kind.among(Policies.builtIn()));
    policies.sort(Comparator.comparing(policy -> !policy.name().equals(kind.fallback())));
    return policies;
  }

  private static String range(ValueKind<?> kind) {
    if (kind instanceof LimitKind<?> limit) {
      return range(limit.inner());
    } else if (kind instanceof ChoiceKind<?> choice
        && choice.words().size() <= MOST_CHOICES_LISTED) {
      return "One of " + listed(choice.words(), " or ") + ".";
    } else if (kind instanceof PolicyKind<?> policy && PolicyKind.ALL.contains(policy)) {
      return "Built in: "
          + listed(builtIn(policy).stream().map(one -> one.name()).toList(), " and ")
          + ".";
    } else if (kind instanceof CountKind count && count.most() < Integer.MAX_VALUE) {
      return String.format(Locale.ROOT, "At most %,d.", count.most());
    } else if (kind instanceof BoundedKind<?> bounded) {
      return (bounded.least() == null ? "At most " : "From " + code(bounded.least()) + " to ")
          + code(bounded.most())
          + ".";
    }
    return "";
  }

  private static String listed(List<String> words, String lastSeparator) {
    List<String> quoted = words.stream().map(Descriptions::code).toList();
    int last = quoted.size() - 1;
    return (last == 0 ? "" : String.join(", ", quoted.subList(0, last)) + lastSeparator)
        + quoted.get(last);
  }
}
