package org.intergrid.sim.results.files;

/** Writes numbers that are not negative into bytes. Each method returns where its digits end. */
final class DecimalDigits {
  private static final long[] POWERS_OF_TEN = new long[19];

  /** The two digits of each number from 00 to 99. */
  private static final byte[] PAIRS = new byte[200];

  static {
    for (int i = 0; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = i == 0 ? 1 : 10 * POWERS_OF_TEN[i - 1];
    }
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  private DecimalDigits() {}

  static int whole(byte[] into, int from, long value) {
    if (value < 10) {
      into[from] = (byte) ('0' + value);
      return from + 1;
    }
    // A bit is 1233/4096 of a digit, which gives the length to within one.
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233 >> 12;
    int end = from + (value < POWERS_OF_TEN[length] ? length : length + 1);
    int at = end;
    long rest = value;
    while (rest >= 10) {
      long hundreds = rest / 100;
      int pair = 2 * (int) (rest - 100 * hundreds);
      into[--at] = PAIRS[pair + 1];
      into[--at] = PAIRS[pair];
      rest = hundreds;
    }
    if (at > from) {
      into[from] = (byte) ('0' + rest);
    }
    return end;
  }

  /** So many parts of a unit that is a power of ten, with a point and no trailing zeros. */
  static int fraction(byte[] into, int from, long parts, int unit) {
    if (parts == 0) {
      return from;
    }
    // Adding the unit pads with zeros: 1000 + 5 prints 1005, and the point then replaces the 1.
    int end = whole(into, from, unit + parts);
    into[from] = '.';
    while (into[end - 1] == '0') {
      end--;
    }
    return end;
  }
}
