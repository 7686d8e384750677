package org.intergrid.sim.scenario.yaml;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;

/** A value under a key. Each way of reading it throws {@link BadInput} with its place. */
public record Field(String key, YamlValue value) {
  private static final String RESERVED = "/#>.*|:";
  private static final int LONGEST_NAME = 200;

  public Place place() {
    return value.place();
  }

  public BadInput bad(String problem) {
    return place().bad(key.isEmpty() ? problem : key + ": " + problem);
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

  /** A name that can stand in ids, paths and dotted keys. */
  public String name() {
    String name = text();
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw bad("a name has from 1 to " + LONGEST_NAME + " characters");
    }
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isISOControl(c)) {
        throw bad("a name may not contain a line break, a tab or another control character");
      } else if (RESERVED.indexOf(c) >= 0) {
        throw bad("'" + name + "' contains '" + c + "'; names may not contain / # > . * | :");
      }
    }
    return name;
  }

  /** Reads the text with a parser that throws {@link IllegalArgumentException}. */
  public <T> T parse(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw bad(String.valueOf(e.getMessage()));
    }
  }

  public long durationMs() {
    return parse(Quantities::durationMs);
  }

  public long positiveMs() {
    long durationMs = durationMs();
    if (durationMs == 0) {
      throw bad("must be at least 1ms");
    }
    return durationMs;
  }

  /** A duration, or NEVER for {@code unlimited}. */
  public long limitMs() {
    return is("unlimited") ? Times.NEVER : durationMs();
  }

  public int count() {
    return parse(Quantities::count);
  }

  public int count(int least, int most) {
    int count = count();
    if (count < least) {
      throw bad("must be at least " + least);
    } else if (count > most) {
      throw bad(String.format(Locale.ROOT, "%,d is over the limit of %,d", count, most));
    }
    return count;
  }

  public boolean isPercentage() {
    return text().endsWith("%");
  }

  /** A count, or a percentage of a whole, rounded down. */
  public int countOrShareOf(int whole) {
    return isPercentage() ? Quantities.shareOf(share(), whole) : count();
  }

  public double share() {
    return parse(Quantities::share);
  }

  public long bytes() {
    return parse(Quantities::bytes);
  }

  public long money() {
    return parse(Quantities::money);
  }

  public boolean flag() {
    if (is("true") || is("yes") || is("on")) {
      return true;
    } else if (is("false") || is("no") || is("off")) {
      return false;
    }
    throw bad("'" + text() + "' is neither true nor false");
  }

  /** The position of this word among the choices. */
  public int choice(List<String> choices) {
    int index = choices.indexOf(text().toLowerCase(Locale.ROOT).replace('_', '-'));
    if (index < 0) {
      throw bad("unknown value '" + text() + "'; " + Spelling.hint(text(), choices));
    }
    return index;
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

  /** A mapping that may have only these keys. */
  public Section section(List<String> keys) {
    return openSection().allowing(keys);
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
