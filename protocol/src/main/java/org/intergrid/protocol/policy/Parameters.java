package org.intergrid.protocol.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.units.Quantities;

/** The values given to a policy, with its defaults filled in. */
public final class Parameters {
  /**
   * A parameter is one text, with a bar between the items of a list. This control character stands
   * for a bar within an item. A backslash would change the meaning of texts that journals hold.
   */
  private static final char BAR_IN_ITEM = '\u001f';

  private final Map<String, String> values = new HashMap<>();

  /** A parameter that is unknown, missing or has a bad value. */
  public static final class BadParameter extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private final String parameter;

    public BadParameter(String parameter, String problem) {
      super(parameter + ": " + problem);
      this.parameter = parameter;
    }

    public String parameter() {
      return parameter;
    }
  }

  Parameters(List<Parameter> declared, Map<String, String> given) {
    declared.forEach(parameter -> values.put(parameter.name(), parameter.fallback()));
    for (String name : new TreeSet<>(given.keySet())) {
      if (!values.containsKey(name)) {
        List<String> known = declared.stream().map(Parameter::name).toList();
        throw new BadParameter(
            name,
            "no such parameter; this policy takes "
                + (known.isEmpty() ? "none" : String.join(", ", known)));
      }
    }
    values.putAll(given);
  }

  /** The text of a parameter whose {@link #list} has these items. */
  @InternalApi
  public static String textOfList(List<String> items) {
    return items.stream()
        .map(item -> item.replace('|', BAR_IN_ITEM))
        .collect(Collectors.joining("|"));
  }

  public boolean has(String name) {
    return !text(name).isEmpty();
  }

  public String text(String name) {
    return withBars(values.getOrDefault(name, ""));
  }

  public List<String> list(String name) {
    String items = values.getOrDefault(name, "");
    return items.isEmpty()
        ? List.of()
        : Stream.of(items.split("\\|")).map(Parameters::withBars).toList();
  }

  private static String withBars(String text) {
    return text.replace(BAR_IN_ITEM, '|');
  }

  /** A number for each of some names, which a scenario writes as {@code {alice: 2, bob: 0.5}}. */
  public Map<String, Double> numbers(String name) {
    Map<String, Double> numbers = new TreeMap<>();
    for (String entry : list(name)) {
      int split = entry.lastIndexOf('=');
      if (split < 0) {
        throw new BadParameter(name, "expected a number for each name, like {alice: 2, bob: 1}");
      }
      String key = entry.substring(0, split);
      try {
        numbers.put(key, Quantities.ratio(entry.substring(split + 1)));
      } catch (IllegalArgumentException e) {
        throw new BadParameter(name, key + ": " + e.getMessage());
      }
    }
    return numbers;
  }

  /** A duration that is more than zero. */
  public long durationMs(String name) {
    long durationMs = read(name, Quantities::durationMs);
    if (durationMs == 0) {
      throw new BadParameter(name, "must be longer than 0s");
    }
    return durationMs;
  }

  public double share(String name) {
    return read(name, Quantities::share);
  }

  public double number(String name) {
    return read(name, Quantities::ratio);
  }

  public int count(String name) {
    return read(name, Quantities::count);
  }

  public long bytes(String name) {
    return read(name, Quantities::bytes);
  }

  /** The value, which must be one of the choices. */
  public String choice(String name, List<String> choices) {
    if (!choices.contains(text(name))) {
      throw new BadParameter(name, "choose from " + String.join(", ", choices));
    }
    return text(name);
  }

  private <T> T read(String name, Function<String, T> reader) {
    if (!has(name)) {
      throw new BadParameter(name, "needs a value");
    }
    try {
      return reader.apply(text(name));
    } catch (IllegalArgumentException e) {
      throw new BadParameter(name, String.valueOf(e.getMessage()));
    }
  }
}
