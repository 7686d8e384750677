package org.intergrid.sim.scenario.programs;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.yaml.Spelling;
import tools.jackson.databind.JsonNode;

/** An object in an answer. A field that is missing, unknown or of the wrong type is bad. */
record AnswerFields(JsonNode object) {
  AnswerFields allowing(List<String> known) {
    for (String name : object.propertyNames()) {
      if (!known.contains(name)) {
        throw new BadAnswer(
            "gave the unknown field %s; %s"
                .formatted(
                    AnswerReader.shown(name), Figures.printable(Spelling.hint(name, known))));
      }
    }
    return this;
  }

  /** A field that is null counts as left out. */
  boolean has(String name) {
    return object.hasNonNull(name);
  }

  String text(String name) {
    return field(name, JsonNode::isString, "text").stringValue();
  }

  String text(String name, String fallback) {
    return has(name) ? text(name) : fallback;
  }

  String choice(String name, List<String> choices) {
    return field(name, value -> isAmong(value, choices), "one of " + String.join(", ", choices))
        .stringValue();
  }

  long whole(String name, long least, long most) {
    Predicate<JsonNode> inRange =
        value -> isLong(value) && value.longValue() >= least && value.longValue() <= most;
    return field(name, inRange, "a whole number from " + least + " to " + most).longValue();
  }

  double number(String name) {
    Predicate<JsonNode> fits =
        value -> value.isNumber() && Double.isFinite(value.numberValue().doubleValue());
    return field(name, fits, "a number").numberValue().doubleValue();
  }

  boolean flag(String name, boolean fallback) {
    return has(name) ? field(name, JsonNode::isBoolean, "true or false").booleanValue() : fallback;
  }

  /** Empty if it is left out, like the other lists. */
  List<String> texts(String name) {
    return items(name, JsonNode::isString, "texts").map(JsonNode::stringValue).toList();
  }

  List<String> choices(String name, List<String> choices) {
    String what = choices.isEmpty() ? "nothing" : "any of " + String.join(", ", choices);
    return items(name, value -> isAmong(value, choices), what).map(JsonNode::stringValue).toList();
  }

  List<AnswerFields> objects(String name) {
    return items(name, JsonNode::isObject, "objects").map(AnswerFields::new).toList();
  }

  AnswerFields nested(String name) {
    return new AnswerFields(field(name, JsonNode::isObject, "an object"));
  }

  /** The entries of an object, by key. */
  Map<String, JsonNode> entries(String name) {
    Map<String, JsonNode> entries = new TreeMap<>();
    if (has(name)) {
      field(name, JsonNode::isObject, "an object").forEachEntry(entries::put);
    }
    return entries;
  }

  private Stream<JsonNode> items(String name, Predicate<JsonNode> fits, String what) {
    return has(name)
        ? field(
                name,
                list -> list.isArray() && list.valueStream().allMatch(fits),
                "a list of " + what)
            .valueStream()
        : Stream.empty();
  }

  private JsonNode field(String name, Predicate<JsonNode> fits, String what) {
    JsonNode value = object.get(name);
    if (value == null) {
      throw new BadAnswer("left out \"%s\", which must be %s".formatted(name, what));
    } else if (!fits.test(value)) {
      throw new BadAnswer(
          "gave %s for \"%s\", which must be %s".formatted(AnswerReader.shown(value), name, what));
    }
    return value;
  }

  private static boolean isAmong(JsonNode value, List<String> choices) {
    return value.isString() && choices.contains(value.stringValue());
  }

  static boolean isLong(JsonNode value) {
    return value.isIntegralNumber() && value.canConvertToLong();
  }

  @Override
  public String toString() {
    return object.toString();
  }
}
