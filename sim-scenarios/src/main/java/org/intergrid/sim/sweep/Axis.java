package org.intergrid.sim.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.keys.TopLevelKeys;

/**
 * A key of the scenario and the values to try for it, all as typed.
 *
 * @param key a dotted path
 * @param values each is YAML
 */
public record Axis(String key, List<String> values) {
  public Axis {
    values = List.copyOf(values);
    if (key.equals(TopLevelKeys.SEED.name())) {
      throw new BadInput("--vary seed: --seeds varies the seed, and --seed gives the first");
    }
    if (values.isEmpty() || values.contains("")) {
      throw new BadInput("--vary " + key + ": a value is empty; write it as KEY=A,B,C");
    }
    if (Set.copyOf(values).size() < values.size()) {
      throw new BadInput("--vary " + key + ": a value is listed twice");
    }
  }

  /** Reads {@code KEY=A,B,C}. A comma inside brackets, braces or quotes is part of its value. */
  public static Axis parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw new BadInput("--vary " + text + ": write it as KEY=A,B,C, like max-hops=0,1,2");
    }
    List<String> values = new ArrayList<>();
    int from = equals + 1;
    int depth = 0;
    char quote = 0;
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quote != 0) {
        at += c == '\\' && quote == '"' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if ((c == '"' || c == '\'') && !Character.isLetterOrDigit(text.charAt(at - 1))) {
        quote = c;
      } else if (c == '[' || c == '{') {
        depth++;
      } else if (c == ']' || c == '}') {
        depth--;
      } else if (c == ',' && depth == 0) {
        values.add(text.substring(from, at).strip());
        from = at + 1;
      }
    }
    values.add(text.substring(from).strip());
    return new Axis(text.substring(0, equals).strip(), values);
  }
}
