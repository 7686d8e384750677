package org.intergrid.cli;

import java.time.Duration;
import java.util.function.Supplier;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.units.Quantities;

/** Reads the values of flags, and names the flag when one is refused. */
final class FlagValues {
  private FlagValues() {}

  /** The reader refuses a value by throwing {@link IllegalArgumentException}. */
  static <T> T read(String flag, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw new BadInput(flag + ": " + e.getMessage());
    }
  }

  static long durationMs(String flag, String text) {
    return read(flag, () -> Quantities.durationMs(text));
  }

  static Duration duration(String flag, String text) {
    return Duration.ofMillis(durationMs(flag, text));
  }
}
