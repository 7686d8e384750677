package org.intergrid.sim.results.files;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.intergrid.sim.results.Figures;

/**
 * Writes CSV in UTF-8, with a line feed after each row. Numbers go straight into its buffer,
 * because a run writes tens of millions of them.
 */
public final class CsvRows {
  private static final int LONGEST_NUMBER = 32;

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
    if (length < buffer.length - size && !looksLikeFormula(text)) {
      int copied = 0;
      while (copied < length && isPlain(text.charAt(copied))) {
        buffer[size + copied] = (byte) text.charAt(copied);
        copied++;
      }
      if (copied == length) {
        size += length;
        return this;
      }
    }
    for (byte next : escaped(text).getBytes(StandardCharsets.UTF_8)) {
      put(next);
    }
    return this;
  }

  private static boolean isPlain(char c) {
    return c < 128 && !needsQuotes(c);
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
    return scaled(value < 0, value, 0, 1);
  }

  public CsvRows seconds(long ms) {
    return scaled(ms < 0, ms / 1000, (int) (ms % 1000), 1000);
  }

  /** An amount in millionths, written in units. */
  public CsvRows money(long amount) {
    return scaled(amount < 0, amount / 1_000_000, (int) (amount % 1_000_000), 1_000_000);
  }

  /** With up to nine decimals. It is slower than the others. NaN leaves the field empty. */
  public CsvRows decimal(double value) {
    begin(0);
    if (Double.isFinite(value)) {
      for (byte next : Figures.plain(value, 9).getBytes(StandardCharsets.US_ASCII)) {
        put(next);
      }
    }
    return this;
  }

  public CsvRows empty() {
    begin(0);
    return this;
  }

  // Writes whole + fraction / unit. The callers split the number, because their division by a
  // constant is several times quicker than one by a variable.
  private CsvRows scaled(boolean negative, long whole, int fraction, int unit) {
    begin(LONGEST_NUMBER);
    if (negative) {
      buffer[size++] = '-';
    }
    digits(whole);
    if (fraction != 0) {
      // Adding the unit pads with zeros: 1000 + 5 prints 1005, and the point then replaces the 1.
      int point = size;
      digits(unit + Math.abs(fraction));
      buffer[point] = '.';
      while (buffer[size - 1] == '0') {
        size--;
      }
    }
    return this;
  }

  private void digits(long value) {
    // The digits come from the negative value, because Long.MIN_VALUE has no positive counterpart.
    long rest = value < 0 ? value : -value;
    int length = 1;
    for (long bound = -10; length < 19 && rest <= bound; bound *= 10) {
      length++;
    }
    for (int at = size + length - 1; at >= size; at--) {
      long tens = rest / 10;
      buffer[at] = (byte) ('0' + tens * 10 - rest);
      rest = tens;
    }
    size += length;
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
