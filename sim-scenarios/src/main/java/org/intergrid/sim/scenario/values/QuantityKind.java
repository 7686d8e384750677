package org.intergrid.sim.scenario.values;

import org.intergrid.protocol.units.Quantities;

/** Values that are read as a whole number of some unit. */
public enum QuantityKind implements ValueKind<Long> {
  /** In milliseconds. It serves for times too, which count from 0. */
  DURATION,
  /** In milliseconds, and not zero. */
  POSITIVE_DURATION,
  /** In bytes. */
  SIZE,
  /** In bytes a second. */
  RATE,
  /** In millionths. */
  MONEY,
  /** In slot-milliseconds. */
  SLOT_HOURS,
  /** A plain number, which may be negative. */
  WHOLE_NUMBER;

  @Override
  public Long read(Field field) {
    String text = field.text();
    try {
      return switch (this) {
        case DURATION -> Quantities.durationMs(text);
        case POSITIVE_DURATION -> positiveMs(text);
        case SIZE -> Quantities.bytes(text);
        case RATE -> Quantities.bytesPerSecond(text);
        case MONEY -> Quantities.money(text);
        case SLOT_HOURS -> Quantities.slotMs(text);
        case WHOLE_NUMBER -> wholeNumber(text);
      };
    } catch (IllegalArgumentException e) {
      throw field.bad(e);
    }
  }

  private static long positiveMs(String text) {
    long durationMs = Quantities.durationMs(text);
    if (durationMs == 0) {
      throw new IllegalArgumentException("must be at least 1ms");
    }
    return durationMs;
  }

  private static long wholeNumber(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a whole number of at most 18 digits", e);
    }
  }
}
