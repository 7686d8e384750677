package org.intergrid.sim.torture;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** A YAML mapping on one line. Its values are YAML already, or lists of such. */
final class FlowMapping {
  private final SeededChoices dice;
  private final Map<String, Object> values = new LinkedHashMap<>();

  FlowMapping(SeededChoices dice) {
    this.dice = dice;
  }

  FlowMapping with(String key, Object value) {
    values.put(key, value);
    return this;
  }

  FlowMapping maybe(int percent, String key, Object value) {
    return dice.chance(percent) ? with(key, value) : this;
  }

  /** Perhaps sets the key, to one of the words. */
  FlowMapping perhaps(int percent, String key, String words) {
    return maybe(percent, key, dice.word(words));
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  /** With a line for each key. */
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
