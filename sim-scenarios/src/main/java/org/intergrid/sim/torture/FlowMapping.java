package org.intergrid.sim.torture;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.intergrid.sim.scenario.values.Key;

/**
 * A YAML mapping in flow style, with random keys. Its values are YAML already, or lists of such.
 */
final class FlowMapping {
  private final SeededChoices choices;
  private final Map<String, Object> values = new LinkedHashMap<>();

  FlowMapping(SeededChoices choices) {
    this.choices = choices;
  }

  FlowMapping with(Key<?> key, Object value) {
    return parameter(key.name(), value);
  }

  /** Sets a policy's parameter, which is no declared key. */
  FlowMapping parameter(String name, Object value) {
    values.put(name, value);
    return this;
  }

  /** Sets the key in so many cases out of a hundred. */
  FlowMapping maybe(int percent, Key<?> key, Object value) {
    return choices.chance(percent) ? with(key, value) : this;
  }

  /** Likewise, to one of the words, which have spaces between them. */
  FlowMapping maybeOneOf(int percent, Key<?> key, String words) {
    return maybe(percent, key, choices.word(words));
  }

  FlowMapping maybeParameter(int percent, String name, String words) {
    String word = choices.word(words);
    return choices.chance(percent) ? parameter(name, word) : this;
  }

  FlowMapping without(Key<?> key) {
    values.remove(key.name());
    return this;
  }

  boolean has(Key<?> key) {
    return values.containsKey(key.name());
  }

  /** The mapping in block style, with a line for each key. */
  String block() {
    StringBuilder text = new StringBuilder();
    values.forEach((key, value) -> text.append(key).append(": ").append(value).append('\n'));
    return text.toString();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    values.forEach((key, value) -> text.add(key + ": " + value));
    return text.toString();
  }
}
