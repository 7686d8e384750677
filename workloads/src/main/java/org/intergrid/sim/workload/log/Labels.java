package org.intergrid.sim.workload.log;

import org.intergrid.protocol.Draws;
import org.jspecify.annotations.Nullable;

/**
 * Job numbers and user names as single longs. A plain number stands for itself, -1 for the empty
 * label, and anything lower for a place in a store of text.
 */
public final class Labels {
  private static final long EMPTY = -1;
  private static final int CHARS_PER_LONG = Long.SIZE / Character.SIZE;

  /**
   * Small numbers as text, filled in as they come. Most users have such a name, and their jobs then
   * share one string. Threads that race make equal ones.
   */
  private static final @Nullable String[] SMALL_NUMBERS = new String[1 << 12];

  private final LongArray store;

  public Labels(Arena arena) {
    store = new LongArray(arena);
  }

  public long encode(String label) {
    if (label.isEmpty()) {
      return EMPTY;
    }
    if (isPlainNumber(label)) {
      return Long.parseLong(label);
    }
    long place = store.size();
    store.add(label.length());
    for (int from = 0; from < label.length(); from += CHARS_PER_LONG) {
      long packed = 0;
      for (int i = from; i < Math.min(label.length(), from + CHARS_PER_LONG); i++) {
        packed |= (long) label.charAt(i) << (Character.SIZE * (i - from));
      }
      store.add(packed);
    }
    return EMPTY - 1 - place;
  }

  public String decode(long code) {
    if (code >= EMPTY) {
      return code == EMPTY ? "" : numberText(code);
    }
    long place = EMPTY - 1 - code;
    char[] label = new char[(int) store.get(place)];
    for (int i = 0; i < label.length; i++) {
      long packed = store.get(place + 1 + i / CHARS_PER_LONG);
      label[i] = (char) (packed >>> (Character.SIZE * (i % CHARS_PER_LONG)));
    }
    return new String(label);
  }

  private static String numberText(long number) {
    if (number >= SMALL_NUMBERS.length) {
      return Long.toString(number);
    }
    String text = SMALL_NUMBERS[(int) number];
    if (text == null) {
      text = Long.toString(number);
      SMALL_NUMBERS[(int) number] = text;
    }
    return text;
  }

  boolean same(long one, long other) {
    return one == other || (one < EMPTY && other < EMPTY && decode(one).equals(decode(other)));
  }

  long hash(long code) {
    return code < EMPTY ? Draws.mix(0, decode(code)) : Draws.mix(0, code);
  }

  private static boolean isPlainNumber(String label) {
    if (label.length() > 18 || (label.length() > 1 && label.charAt(0) == '0')) {
      return false;
    }
    for (int i = 0; i < label.length(); i++) {
      if (label.charAt(i) < '0' || label.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }
}
