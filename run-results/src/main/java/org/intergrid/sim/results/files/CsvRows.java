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

  /** For each ASCII character, whether it may stand in a field that has no quotes. */
  private static final boolean[] PLAIN = new boolean[128];

  static {
    for (char c = 0; c < PLAIN.length; c++) {
      PLAIN[c] = !needsQuotes(c);
    }
  }

  private final OutputStream out;

  /** Each field is followed by a comma, and the end of a row replaces the last. */
  private final byte[] buffer = new byte[1 << 16];

  private int size;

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
    if (length >= buffer.length || looksLikeFormula(text)) {
      return encode(escaped(text));
    }
    int from = roomFor(length);
    byte[] into = buffer;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= PLAIN.length || !PLAIN[c]) {
        return encode(escaped(text));
      }
      into[from + i] = (byte) c;
    }
    return endField(from + length);
  }

  /** A field of any length and characters, as it is. */
  private CsvRows encode(String field) {
    for (byte next : field.getBytes(StandardCharsets.UTF_8)) {
      int at = roomFor(1);
      buffer[at] = next;
      size = at + 1;
    }
    return empty();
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
    return value < 0
        ? negative(value, 0)
        : endField(DecimalDigits.whole(buffer, roomFor(LONGEST_NUMBER), value));
  }

  public CsvRows seconds(long ms) {
    return ms < 0 ? negative(ms, 3) : scaled(ms / 1000, ms % 1000, 1000);
  }

  public CsvRows secondsIf(boolean known, long ms) {
    return known ? seconds(ms) : empty();
  }

  /** An amount in millionths, written in units. */
  public CsvRows money(long amount) {
    return amount < 0
        ? negative(amount, 6)
        : scaled(amount / 1_000_000, amount % 1_000_000, 1_000_000);
  }

  /** With up to nine decimals. It is slower than the others. NaN leaves the field empty. */
  public CsvRows decimal(double value) {
    return Double.isFinite(value) ? encode(Figures.plain(value, 9)) : empty();
  }

  public CsvRows empty() {
    return endField(roomFor(0));
  }

  /** The callers split the number, since their division by a constant is much the quicker. */
  private CsvRows scaled(long whole, long parts, int unit) {
    int point = DecimalDigits.whole(buffer, roomFor(LONGEST_NUMBER), whole);
    return endField(DecimalDigits.fraction(buffer, point, parts, unit));
  }

  /** These are rare. */
  private CsvRows negative(long unscaled, int decimals) {
    return encode(BigDecimal.valueOf(unscaled, decimals).stripTrailingZeros().toPlainString());
  }

  /** A row must have a field. */
  public CsvRows endRow() {
    buffer[size - 1] = '\n';
    return this;
  }

  /** Where a field of so many bytes can begin, with room for its comma. */
  private int roomFor(int length) {
    if (length >= buffer.length - size) {
      flush();
    }
    return size;
  }

  private CsvRows endField(int end) {
    buffer[end] = ',';
    size = end + 1;
    return this;
  }

  /** Hands what is buffered to the stream. Call it between rows. */
  public void flush() {
    try {
      out.write(buffer, 0, size);
      size = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
