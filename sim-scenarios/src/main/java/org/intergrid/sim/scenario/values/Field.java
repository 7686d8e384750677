package org.intergrid.sim.scenario.values;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;

/**
 * A value under a key. A {@link ValueKind} gives it a type, and it reports mistakes at its line.
 */
public record Field(String key, YamlValue value) {
  public Place place() {
    return value.place();
  }

  public BadInput bad(String problem) {
    return place().bad(key.isEmpty() ? problem : key + ": " + problem);
  }

  /** The complaint of a parser, at this value's line. */
  public BadInput bad(IllegalArgumentException refusal) {
    return bad(String.valueOf(refusal.getMessage()));
  }

  /** Another value under the same key, at the same place. */
  public Field withText(String text) {
    return new Field(key, new Scalar(place(), text));
  }

  public boolean isMapping() {
    return value instanceof Mapping;
  }

  public boolean isList() {
    return value instanceof Sequence;
  }

  /** Whether it is this word, in any case. */
  public boolean is(String word) {
    return value instanceof Scalar scalar && scalar.text().strip().equalsIgnoreCase(word);
  }

  /** Exactly as written. */
  public String verbatim() {
    if (value instanceof Scalar scalar) {
      return scalar.text();
    }
    throw bad("expected a single value, and found " + found());
  }

  /** Trimmed, and with each accented letter in one form, however the editor saved it. */
  public String text() {
    return normal(verbatim());
  }

  public static String normal(String text) {
    String trimmed = text.strip();
    for (int i = 0; i < trimmed.length(); i++) {
      if (trimmed.charAt(i) > 0x7f) {
        return Normalizer.normalize(trimmed, Normalizer.Form.NFC);
      }
    }
    return trimmed;
  }

  /** Reads the text with a parser that throws {@link IllegalArgumentException}. */
  public <T> T parse(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw bad(e);
    }
  }

  /** A list's items. Any other value stands for a list of one. */
  public List<Field> items() {
    if (!(value instanceof Sequence list)) {
      return List.of(this);
    }
    List<Field> items = new ArrayList<>(list.items().size());
    for (YamlValue item : list.items()) {
      if (item instanceof Nothing) {
        throw new Field(key, item).bad("an item of the list is empty; fill it in or remove it");
      }
      items.add(new Field(key, item));
    }
    return items;
  }

  /** A mapping with any keys. */
  public Section openSection() {
    if (value instanceof Mapping mapping) {
      return new Section(key, mapping);
    }
    throw bad("expected keys and values, like {key: value}, and found " + found());
  }

  private String found() {
    if (value instanceof Scalar scalar) {
      String text = scalar.text();
      return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
    }
    return isList() ? "a list" : isMapping() ? "keys and values" : "nothing";
  }
}
