package org.intergrid.sim.scenario.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.intergrid.sim.scenario.yaml.Spelling;

/**
 * One of some words, in any case, and with {@code _} allowed for {@code -}.
 *
 * @param values what each word is read as
 */
public record ChoiceKind<T>(List<String> words, List<T> values) implements ValueKind<T> {
  /** The choice among an enum's constants, whose words are their names in kebab case. */
  public static <E extends Enum<E>> ChoiceKind<E> among(List<E> constants) {
    List<String> words = new ArrayList<>();
    for (E constant : constants) {
      words.add(kebabCase(constant.name()));
    }
    return new ChoiceKind<>(List.copyOf(words), constants);
  }

  /** A choice of one word so far. */
  public static <T> ChoiceKind<T> of(String word, T value) {
    return new ChoiceKind<>(List.of(word), List.of(value));
  }

  /** This choice with one more word. */
  public ChoiceKind<T> or(String word, T value) {
    List<String> moreWords = new ArrayList<>(words);
    List<T> moreValues = new ArrayList<>(values);
    moreWords.add(word);
    moreValues.add(value);
    return new ChoiceKind<>(List.copyOf(moreWords), List.copyOf(moreValues));
  }

  /** The word of a constant, as {@link #among} has it. */
  public static String word(Enum<?> constant) {
    return kebabCase(constant.name());
  }

  private static String kebabCase(String text) {
    return text.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public T read(Field field) {
    String text = field.text();
    int index = words.indexOf(kebabCase(text));
    if (index < 0) {
      throw field.bad("unknown value '" + text + "'; " + Spelling.hint(text, words));
    }
    return values.get(index);
  }
}
