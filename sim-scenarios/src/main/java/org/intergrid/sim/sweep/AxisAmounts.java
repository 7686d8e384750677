package org.intergrid.sim.sweep;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.intergrid.protocol.units.Quantities;
import org.jspecify.annotations.Nullable;

/**
 * The values of a varied key as numbers, so that a chart can space them to scale.
 *
 * @param quantity as the report's scripts name it. Durations are seconds.
 */
record AxisAmounts(String quantity, List<Double> amounts) {
  /** In the order of trial: a bare number would pass for a duration or a size too. */
  private static final List<Map.Entry<String, ToDoubleFunction<String>>> READERS =
      List.of(
          Map.entry("number", Quantities::ratio),
          Map.entry("duration", text -> Quantities.durationMs(text) / 1000.0),
          Map.entry("bytes", Quantities::bytes),
          Map.entry("byte-rate", Quantities::bytesPerSecond));

  /** Null unless all the values are amounts of one quantity. */
  static @Nullable AxisAmounts of(List<String> values) {
    boolean percentages = values.stream().anyMatch(value -> value.endsWith("%"));
    for (Map.Entry<String, ToDoubleFunction<String>> reader : READERS) {
      try {
        List<Double> amounts = values.stream().map(reader.getValue()::applyAsDouble).toList();
        // Beside percentages, a whole number counts slots, and so is on another scale.
        boolean mixed =
            percentages
                && values.stream()
                    .anyMatch(value -> !value.endsWith("%") && Quantities.ratio(value) >= 1);
        return mixed ? null : new AxisAmounts(percentages ? "share" : reader.getKey(), amounts);
      } catch (IllegalArgumentException ignored) {
        // They may be of the next quantity.
      }
    }
    return null;
  }
}
