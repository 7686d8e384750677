package org.intergrid.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.server.client.Dve;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;

/** DVEs as the terminal shows them. */
final class DveText {
  private static final List<String> COLUMNS =
      List.of(
          "id",
          "grid",
          "user",
          "state",
          "outcome",
          "slots",
          "sites",
          "name",
          "planned_start",
          "note");

  private DveText() {}

  static JsonNode json(List<Dve> dves) {
    return Json.array().addAll(dves.stream().map(Dve::json).toList());
  }

  /** A line for each field that has a value. */
  static String fields(Dve dve) {
    return TerminalText.aligned(
        dve.json()
            .propertyStream()
            .map(field -> List.of(field.getKey(), text(field.getValue())))
            .filter(line -> !line.get(1).isEmpty())
            .toList());
  }

  static String table(List<Dve> dves) {
    List<List<String>> rows = new ArrayList<>(List.of(COLUMNS));
    dves.forEach(dve -> rows.add(COLUMNS.stream().map(key -> text(dve.json().path(key))).toList()));
    return TerminalText.aligned(rows);
  }

  static String story(List<JsonNode> lines) {
    return TerminalText.aligned(
        lines.stream()
            .map(
                line -> Stream.of("at", "source", "text").map(key -> text(line.path(key))).toList())
            .toList());
  }

  private static String text(JsonNode value) {
    String text =
        value.isArray()
            ? value.valueStream().map(DveText::text).collect(Collectors.joining(", "))
            : value.isObject() ? value.toString() : value.isNull() ? "" : value.asString();
    // A peer chooses some of this text, and a terminal obeys control characters.
    return text.replaceAll("\\p{Cc}", " ");
  }
}
