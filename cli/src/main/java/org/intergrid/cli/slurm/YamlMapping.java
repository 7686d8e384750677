package org.intergrid.cli.slurm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.cli.text.YamlQuoting;
import org.intergrid.sim.results.Figures;

/** A mapping for people to read: whatever is short goes on one line, and nothing empty is kept. */
final class YamlMapping {
  private static final int WIDTH = 120;

  private final Map<String, Object> entries = new LinkedHashMap<>();

  /** A value is text, a number, a boolean, a mapping or a list of those. */
  YamlMapping put(String key, Object value) {
    boolean empty =
        (value instanceof YamlMapping mapping && mapping.entries.isEmpty())
            || (value instanceof List<?> list && list.isEmpty());
    return empty ? this : keep(key, value);
  }

  /** For a key that means something even with nothing in it. */
  YamlMapping keep(String key, Object value) {
    entries.put(key, value);
    return this;
  }

  YamlMapping putUnless(String key, Object value, Object usual) {
    return value.equals(usual) ? this : put(key, value);
  }

  int size() {
    return entries.size();
  }

  /** A line or more for each key. */
  String block(String indent) {
    StringBuilder text = new StringBuilder();
    entries.forEach(
        (key, value) -> {
          String line = indent + key + ": " + flow(value);
          if (value instanceof List<?> list
              && list.stream().anyMatch(YamlMapping.class::isInstance)) {
            text.append(indent).append(key).append(":\n");
            list.forEach(item -> text.append(item(item, indent + "  ")));
          } else if (value instanceof YamlMapping inner && line.length() > WIDTH) {
            text.append(indent).append(key).append(":\n").append(inner.block(indent + "  "));
          } else {
            text.append(line).append('\n');
          }
        });
    return text.toString();
  }

  private static String item(Object item, String indent) {
    String line = indent + "- " + flow(item);
    return item instanceof YamlMapping inner && line.length() > WIDTH
        ? indent + "- " + inner.block(indent + "  ").stripLeading()
        : line + "\n";
  }

  private static String flow(Object value) {
    if (value instanceof YamlMapping mapping) {
      return mapping.entries.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(YamlMapping::flow).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof Double number) {
      return Figures.plain(number, 9);
    } else if (value instanceof String text) {
      return text.matches("(\\d{1,12}[dhms]){1,4}|\\d{1,15}[MG]iB")
          ? text
          : YamlQuoting.scalar(text);
    }
    return value.toString();
  }

  static String size(long mebibytes) {
    return mebibytes % 1024 == 0 ? mebibytes / 1024 + "GiB" : mebibytes + "MiB";
  }
}
