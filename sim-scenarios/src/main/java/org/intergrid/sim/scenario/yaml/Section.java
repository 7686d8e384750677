package org.intergrid.sim.scenario.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.YamlValue.Entry;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;

/**
 * A mapping, read key by key.
 *
 * @param key the key that it stands under; empty at the top
 */
public record Section(String key, Mapping mapping) {
  public Place place() {
    return mapping.place();
  }

  public BadInput bad(String problem) {
    return new Field(key, mapping).bad(problem);
  }

  /** Refuses any other key, and suggests the nearest. */
  public Section allowing(List<String> keys) {
    for (Map.Entry<String, Entry> entry : mapping.entries().entrySet()) {
      String name = entry.getKey();
      if (!keys.contains(name)) {
        String fix = name.contains(":") ? "put a space after the colon" : Spelling.hint(name, keys);
        String where = key.isEmpty() ? "" : " in " + key;
        throw entry.getValue().place().bad("unknown key '" + name + "'" + where + "; " + fix);
      }
    }
    return this;
  }

  public boolean has(String name) {
    return mapping.get(name) != null;
  }

  public Optional<Field> find(String name) {
    YamlValue value = mapping.get(name);
    return value == null ? Optional.empty() : Optional.of(new Field(name, value));
  }

  /** A key that must be there. */
  public Field get(String name) {
    YamlValue value = mapping.get(name);
    if (value == null) {
      Entry empty = mapping.entries().get(name);
      throw empty == null
          ? bad("'" + name + "' is missing; add it")
          : empty.place().bad("'" + name + "' has no value; give it one");
    }
    return new Field(name, value);
  }

  /** The items of a list that may be left out. */
  public List<Field> items(String name) {
    return has(name) ? get(name).items() : List.of();
  }

  /** Every key that has a value, in the order written. */
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (String name : mapping.entries().keySet()) {
      find(name).ifPresent(fields::add);
    }
    return fields;
  }

  /** The only one of these keys that is given. */
  public Field oneOf(List<String> names) {
    List<String> given = names.stream().filter(this::has).toList();
    if (given.isEmpty()) {
      throw bad("needs one of " + String.join(", ", names));
    } else if (given.size() > 1) {
      throw get(given.get(1)).bad("cannot stand beside '" + given.get(0) + "'; keep one of them");
    }
    return get(given.get(0));
  }

  /** Refuses keys that mean nothing here. */
  public void refuse(String why, String... names) {
    for (String name : names) {
      if (has(name)) {
        throw get(name).bad(why);
      }
    }
  }
}
