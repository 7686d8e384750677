package org.intergrid.sim.workload.json;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.UnreadableRecord;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The values of one job or profile, as text, by paths like {@code time.start} and {@code seq.0}.
 */
final class JsonValues {
  /** These can be huge, and say nothing that is used. */
  private static final Set<String> PASSED_OVER =
      Set.of("steps", "cpu", "com", "script", "environment", "extra_data");

  private final Map<String, String> values = new HashMap<>();
  private long chars;
  private boolean tooLarge;

  /** Reads the value that the parser is at, to its end. */
  JsonValues(JsonParser parser) {
    read(parser, "");
  }

  private void read(JsonParser parser, String path) {
    JsonToken token = parser.currentToken();
    String prefix = path.isEmpty() ? "" : path + ".";
    if (tooLarge || PASSED_OVER.contains(path)) {
      parser.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        read(parser, prefix + name);
      }
    } else if (token == JsonToken.START_ARRAY) {
      for (long i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        read(parser, prefix + i);
      }
    } else if (token != JsonToken.VALUE_NULL) {
      String text = Normalizer.normalize(parser.getString(), Normalizer.Form.NFC);
      values.put(path, text);
      chars += path.length() + text.length();
      tooLarge = values.size() > TraceLimits.JSON_VALUES || chars > 4L * TraceLimits.LINE_BYTES;
    }
  }

  void requireWithinLimits() {
    if (tooLarge) {
      throw new UnreadableRecord(
          "the entry has over "
              + TraceLimits.JSON_VALUES
              + " values, or 4 MiB of them, which is the limit");
    }
  }

  boolean has(String path) {
    return values.containsKey(path);
  }

  /** The empty text if absent. */
  String text(String path) {
    return values.getOrDefault(path, "");
  }

  String required(String path) {
    if (!has(path)) {
      throw new UnreadableRecord("the entry has no '" + path + "'");
    }
    return text(path);
  }

  /** A list's items, or a value that stands in its place. */
  List<String> list(String path) {
    List<String> items = new ArrayList<>(has(path) ? List.of(text(path)) : List.of());
    for (int i = 0; has(path + "." + i); i++) {
      items.add(text(path + "." + i));
    }
    return items;
  }
}
