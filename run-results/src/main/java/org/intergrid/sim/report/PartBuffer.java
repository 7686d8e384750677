package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.intergrid.sim.audit.tables.StringTable;

/**
 * Packs numbers and texts into parts that can each be read alone. A number takes seven bits a byte,
 * the lowest first. A text is its place in the part's list of texts.
 */
final class PartBuffer {
  private static final int LONGEST_NUMBER_BYTES = 10;

  /** Every number of up to this many digits is exact in JavaScript. */
  private static final int MOST_ID_DIGITS = 15;

  private final DetailParts parts;
  private final int partBytes;
  private StringTable<Integer> places = new StringTable<>();
  private final List<String> texts = new ArrayList<>();
  private byte[] bytes = new byte[1 << 12];
  private int size;
  private long textBytes;
  private long lastTimeMs;

  PartBuffer(DetailParts parts, int partBytes) {
    this.parts = parts;
    this.partBytes = partBytes;
  }

  void number(long value) {
    if (size + LONGEST_NUMBER_BYTES > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    byte[] into = bytes;
    int at = size;
    long rest = value;
    while (rest >>> 7 != 0) {
      into[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    into[at++] = (byte) rest;
    size = at;
  }

  /** A number that may be negative has its sign in its lowest bit. */
  void signed(long value) {
    number((value << 1) ^ (value >> 63));
  }

  /** Records come nearly in order of time, so the step from the last time is short. */
  void time(long atMs) {
    signed(atMs - lastTimeMs);
    lastTimeMs = atMs;
  }

  void text(String text) {
    Integer place = places.get(text);
    number(place == null ? addText(text) : place);
  }

  private int addText(String text) {
    places.put(text, texts.size());
    texts.add(text);
    textBytes += text.length();
    return texts.size() - 1;
  }

  /** An id of the form {@code owner#N} is written as N + 1, and any other as 0 and its text. */
  void id(String id, String owner) {
    long number = numberIn(id, owner);
    number(number + 1);
    if (number < 0) {
      text(id);
    }
  }

  private static long numberIn(String id, String owner) {
    int first = owner.length() + 1;
    int digits = id.length() - first;
    if (digits < 1
        || digits > MOST_ID_DIGITS
        || id.charAt(first - 1) != '#'
        || (digits > 1 && id.charAt(first) == '0')
        || !id.startsWith(owner)) {
      return -1;
    }
    long number = 0;
    for (int at = first; at < id.length(); at++) {
      int digit = id.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = 10 * number + digit;
    }
    return number;
  }

  void endRecord() {
    if (size + textBytes >= partBytes) {
      flush();
    }
  }

  void flush() {
    if (size > 0) {
      parts.add(texts, bytes, size);
      places = new StringTable<>();
      texts.clear();
      size = 0;
      textBytes = 0;
      lastTimeMs = 0;
    }
  }
}
