package org.intergrid.sim.scenario.values;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Entry;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;

/**
 * A mapping, read key by key. A key that has no value counts as left out.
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

  public boolean has(Key<?> wanted) {
    return mapping.get(wanted.name()) != null;
  }

  /** A key's value, or else its declared default. With neither, it is reported as missing. */
  public <T> T get(Key<T> wanted) {
    T fallback = has(wanted) ? null : wanted.defaultValue();
    return fallback == null ? wanted.kind().read(field(wanted)) : fallback;
  }

  /** A key's value, only if it is written here. */
  public <T> Optional<T> given(Key<T> wanted) {
    return has(wanted) ? Optional.of(get(wanted)) : Optional.empty();
  }

  /** The items of a list that may be left out. */
  public <T> List<T> items(Key<List<T>> wanted) {
    return has(wanted) ? get(wanted) : List.of();
  }

  /** A nested mapping that may be left out, in which case its keys have their defaults. */
  public Section nested(Key<Section> wanted) {
    return has(wanted) ? get(wanted) : new Section(wanted.name(), Mapping.empty(place()));
  }

  /**
   * Hands a key's value or default to code that refuses a bad one with {@link
   * IllegalArgumentException}, which is then reported at the key's line. It is empty if the key has
   * neither.
   */
  public <T, R> Optional<R> convert(Key<T> wanted, Function<T, R> conversion) {
    T value = has(wanted) ? get(wanted) : wanted.defaultValue();
    try {
      return value == null ? Optional.empty() : Optional.of(conversion.apply(value));
    } catch (IllegalArgumentException e) {
      throw field(wanted).bad(e);
    }
  }

  /** A key as it is written, to report a mistake at its line. It must be there. */
  public Field field(Key<?> wanted) {
    String name = wanted.name();
    YamlValue value = mapping.get(name);
    if (value == null) {
      Entry empty = mapping.entries().get(name);
      throw empty == null
          ? bad("'" + name + "' is missing; add it")
          : empty.place().bad("'" + name + "' has no value; give it one");
    }
    return new Field(name, value);
  }

  /** A key that is not declared, such as a policy's parameter. */
  public Optional<Field> find(String name) {
    YamlValue value = mapping.get(name);
    return value == null ? Optional.empty() : Optional.of(new Field(name, value));
  }

  /** Every key that has a value, in the order written. */
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (String name : mapping.entries().keySet()) {
      YamlValue value = mapping.get(name);
      if (value != null) {
        fields.add(new Field(name, value));
      }
    }
    return fields;
  }

  /** This mapping, with another one's values for the keys that it leaves out. */
  public Section over(Section common) {
    Map<String, Entry> merged = new LinkedHashMap<>(common.mapping.entries());
    for (Field own : fields()) {
      merged.put(own.key(), new Entry(own.place(), own.value()));
    }
    return new Section(key, new Mapping(place(), merged));
  }

  /** The only key of a group that is given. */
  public Key<?> oneOf(KeySet group) {
    Key<?> given = null;
    for (Key<?> candidate : group.keys()) {
      if (has(candidate)) {
        if (given != null) {
          throw cannotStandBeside(candidate, given);
        }
        given = candidate;
      }
    }
    if (given == null) {
      throw bad("needs one of " + String.join(", ", group.keyNames()));
    }
    return given;
  }

  /** Refuses a mapping that has both keys. */
  public void refuseBoth(Key<?> first, Key<?> second) {
    if (has(first) && has(second)) {
      throw cannotStandBeside(second, first);
    }
  }

  private BadInput cannotStandBeside(Key<?> second, Key<?> first) {
    return field(second).bad("cannot stand beside '" + first + "'; keep one of them");
  }

  /** Refuses keys that mean nothing here. */
  public void refuse(String why, Key<?>... keys) {
    for (Key<?> refused : keys) {
      if (has(refused)) {
        throw field(refused).bad(why);
      }
    }
  }
}
