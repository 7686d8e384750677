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

  /**
   * Words that are read as their positions. Listed in the order of a protobuf enum's numbers, they
   * stand for its constants without loading its class.
   */
  public static ChoiceKind<Integer> numbered(String... words) {
    List<Integer> numbers = new ArrayList<>();
    for (int number = 0; number < words.length; number++) {
      numbers.add(number);
    }
    return new ChoiceKind<>(List.of(words), List.copyOf(numbers));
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
