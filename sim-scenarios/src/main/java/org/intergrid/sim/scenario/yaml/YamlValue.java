package org.intergrid.sim.scenario.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A YAML value. It never changes, so aliases may share it. */
public sealed interface YamlValue {
  Place place();

  /** YAML's null: a key with this value counts as left out. */
  record Nothing(Place place) implements YamlValue {}

  /** Text as it was written. The key that holds it decides what it means. */
  record Scalar(Place place, String text) implements YamlValue {}

  /** A list. */
  record Sequence(Place place, List<YamlValue> items) implements YamlValue {}

  /** A mapping's value, and the place of its key. */
  record Entry(Place place, YamlValue value) {}

  /** Keys and values, in the order written. */
  record Mapping(Place place, Map<String, Entry> entries) implements YamlValue {
    public static Mapping empty(Place place) {
      return new Mapping(place, Map.of());
    }

    /** The value of a key, unless it is left out. */
    public @Nullable YamlValue get(String key) {
      Entry entry = entries.get(key);
      return entry == null || entry.value() instanceof Nothing ? null : entry.value();
    }

    /** The text of a key that holds a scalar. */
    public @Nullable String text(String key) {
      return get(key) instanceof Scalar scalar ? scalar.text() : null;
    }

    public Mapping with(String key, YamlValue value) {
      Map<String, Entry> changed = new LinkedHashMap<>(entries);
      changed.put(key, new Entry(value.place(), value));
      return new Mapping(place, changed);
    }

    public Mapping without(String key) {
      Map<String, Entry> changed = new LinkedHashMap<>(entries);
      changed.remove(key);
      return new Mapping(place, changed);
    }
  }
}
