package org.intergrid.sim.results.files;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.intergrid.sim.results.Figures;

/**
 * Writes CSV in UTF-8, with a line feed after each row. Numbers go straight into its buffer,
 * because a run writes tens of millions of them.
 */
public final class CsvRows {
  private static final int LONGEST_NUMBER = 32;
  private static final long[] POWERS_OF_TEN = new long[19];

  /** The two digits of each number from 00 to 99. */
  private static final byte[] PAIRS = new byte[200];

  /** For each ASCII character, whether it may stand in a field that has no quotes. */
  private static final boolean[] PLAIN = new boolean[128];

  static {
    for (int i = 0; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = i == 0 ? 1 : 10 * POWERS_OF_TEN[i - 1];
    }
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
    for (char c = 0; c < PLAIN.length; c++) {
      PLAIN[c] = !needsQuotes(c);
    }
  }

  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];
  private int size;
  private boolean inRow;

  public CsvRows(OutputStream out) {
    this.out = out;
  }

  /** A whole row of names, given with commas between them. */
  public CsvRows header(String names) {
    for (String name : names.split(",", -1)) {
      text(name);
    }
    return endRow();
  }

  /** Text that a spreadsheet would take for a formula gets an apostrophe before it. */
  public CsvRows text(String text) {
    int length = text.length();
    begin(length);
    return length == 0 || copyPlain(text) ? this : encode(escaped(text));
  }

  /** Returns false, and adds nothing, unless the text fits the buffer and needs no escape. */
  private boolean copyPlain(String text) {
    int length = text.length();
    byte[] into = buffer;
    int at = size;
    if (length >= into.length - at || looksLikeFormula(text)) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= PLAIN.length || !PLAIN[c]) {
        return false;
      }
      into[at + i] = (byte) c;
    }
    size = at + length;
    return true;
  }

  private CsvRows encode(String text) {
    for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
      put(next);
    }
    return this;
  }

  // Some spreadsheets split at semicolons and tabs too.
  private static boolean needsQuotes(char c) {
    return c < ' ' || c == ',' || c == '"' || c == ';';
  }

  private static String escaped(String text) {
    String safe = looksLikeFormula(text) ? "'" + text : text;
    for (int i = 0; i < safe.length(); i++) {
      if (needsQuotes(safe.charAt(i))) {
        return '"' + safe.replace("\"", "\"\"") + '"';
      }
    }
    return safe;
  }

  // Text such as '=1 is guarded too, so that a reader can always tell which apostrophe to remove.
  private static boolean looksLikeFormula(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != '\'' && c > ' ') {
        return c == '=' || c == '+' || c == '-' || c == '@';
      }
    }
    return false;
  }

  /** The text that was written, given a field as a CSV reader returns it. */
  public static String original(String field) {
    return field.startsWith("'") && looksLikeFormula(field) ? field.substring(1) : field;
  }

  public CsvRows number(long value) {
    begin(LONGEST_NUMBER);
    return value < 0 ? negative(value, 0) : digits(value);
  }

  public CsvRows seconds(long ms) {
    begin(LONGEST_NUMBER);
    return ms < 0 ? negative(ms, 3) : digits(ms / 1000).fraction(ms % 1000, 1000);
  }

  public CsvRows secondsIf(boolean known, long ms) {
    return known ? seconds(ms) : empty();
  }

  /** An amount in millionths, written in units. */
  public CsvRows money(long amount) {
    begin(LONGEST_NUMBER);
    return amount < 0
        ? negative(amount, 6)
        : digits(amount / 1_000_000).fraction(amount % 1_000_000, 1_000_000);
  }

  /** With up to nine decimals. It is slower than the others. NaN leaves the field empty. */
  public CsvRows decimal(double value) {
    begin(0);
    return Double.isFinite(value) ? encode(Figures.plain(value, 9)) : this;
  }

  public CsvRows empty() {
    begin(0);
    return this;
  }

  /** These are rare. */
  private CsvRows negative(long unscaled, int decimals) {
    return encode(BigDecimal.valueOf(unscaled, decimals).stripTrailingZeros().toPlainString());
  }

  private CsvRows fraction(long parts, int unit) {
    if (parts != 0) {
      // Adding the unit pads with zeros: 1000 + 5 prints 1005, and the point then replaces the 1.
      int point = size;
      digits(unit + parts);
      buffer[point] = '.';
      while (buffer[size - 1] == '0') {
        size--;
      }
    }
    return this;
  }

  private CsvRows digits(long value) {
    if (value < 10) {
      buffer[size++] = (byte) ('0' + value);
      return this;
    }
    // A bit is 1233/4096 of a digit, which gives the length to within one.
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233 >> 12;
    int first = size;
    int at = first + (value < POWERS_OF_TEN[length] ? length : length + 1);
    size = at;
    byte[] into = buffer;
    long rest = value;
    while (rest >= 10) {
      long hundreds = rest / 100;
      int pair = 2 * (int) (rest - 100 * hundreds);
      into[--at] = PAIRS[pair + 1];
      into[--at] = PAIRS[pair];
      rest = hundreds;
    }
    if (at > first) {
      into[first] = (byte) ('0' + rest);
    }
    return this;
  }

  public CsvRows endRow() {
    put((byte) '\n');
    inRow = false;
    return this;
  }

  private void begin(int length) {
    if (length >= buffer.length - size) {
      flush();
    }
    if (inRow) {
      buffer[size++] = ',';
    }
    inRow = true;
  }

  private void put(byte next) {
    if (size == buffer.length) {
      flush();
    }
    buffer[size++] = next;
  }

  /** Hands what is buffered to the stream. */
  public void flush() {
    try {
      out.write(buffer, 0, size);
      size = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
