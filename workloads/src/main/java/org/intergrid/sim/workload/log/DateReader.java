package org.intergrid.sim.workload.log;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;

/**
 * Reads the dates of one log, also as a spreadsheet rewrites them. Until some date shows whether
 * days or months come first, it takes months; {@link #orderToReadAgainIn} then settles the matter.
 */
public final class DateReader {
  private static final String CLOCK =
      "(?:,?[T ]+(?<h>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)[ \\u202f]?(?<half>[AaPp][Mm])?)?";
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d\\d?)([/.-])(\\d\\d?)\\2(\\d{4}|\\d\\d)" + CLOCK);
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile(
          "(?:[A-Za-z]{3,9},? )?(?<d>\\d\\d?)[ -](?<m>[A-Za-z]{3,9})[ -](?<y>\\d{4})" + CLOCK);
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile(
          "(?:[A-Za-z]{3,9},? )?(?<m>[A-Za-z]{3,9})\\.? +(?<d>\\d\\d?),? (?<y>\\d{4})" + CLOCK);
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?)" + CLOCK);
  private static final Pattern SERIAL = Pattern.compile("[3-6]\\d{4}(\\.\\d{1,20})?");
  private static final Pattern UNIX =
      Pattern.compile("\\d{9,11}\\.\\d{1,9}|\\d\\.\\d{7,20}[eE]\\+?0?9");
  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" "));
  private static final LocalDateTime SERIAL_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
  private static final String FIX =
      "; set 'date-order' to day-first or month-first (--date-order for trace and init)";

  private final ZoneId zone;
  private final boolean told;
  private DateOrder order;

  /** The first date that was read before the order was known. */
  private String guessed = "";

  private long guessedLine;

  public DateReader(ZoneId zone, DateOrder order) {
    this.zone = zone;
    this.order = order;
    told = order != DateOrder.AUTO;
  }

  /** Milliseconds since 1970, or -1 if absent. In the hour that comes twice, the first time. */
  public long read(String column, String text) {
    if (Cells.isAbsent(text)) {
      return -1;
    }
    OptionalLong plain = Dates.parse(text, zone);
    if (plain.isPresent()) {
      return plain.getAsLong();
    }
    if (UNIX.matcher(text).matches()) {
      return NumberFields.decimalThousandths(text);
    }
    return Dates.parse(yearFirst(column, text), zone)
        .orElseThrow(
            () -> new UnreadableRecord(column, text, "is not a date (" + Dates.EXAMPLES + ")"));
  }

  /** The other moment that a date may mean because the clocks went back, or else the same one. */
  public long later(String text, long ms) {
    if (ms < 0 || zone instanceof ZoneOffset) {
      return ms;
    }
    long laterMs =
        Instant.ofEpochMilli(ms).atZone(zone).withLaterOffsetAtOverlap().toInstant().toEpochMilli();
    return laterMs == ms || Dates.isAbsolute(text) || UNIX.matcher(text).matches() ? ms : laterMs;
  }

  /** Whether the text has the form of a date that a spreadsheet rewrote. */
  public static boolean isRewritten(String text) {
    return Stream.of(NUMERIC, DAY_THEN_NAME, NAME_THEN_DAY, YEAR_FIRST, UNIX)
        .anyMatch(form -> form.matcher(text).matches());
  }

  /** Whether the text may be a spreadsheet's count of days, from 1982 on. */
  public static boolean isSerial(String text) {
    return SERIAL.matcher(text).matches();
  }

  private String yearFirst(String column, String text) {
    if (isSerial(text)) {
      return SERIAL_ZERO.plusSeconds(Math.round(Double.parseDouble(text) * 86_400)).toString();
    }
    Matcher date = NUMERIC.matcher(text);
    if (date.matches()) {
      boolean dayFirst = isDayFirst(column, text, date);
      return fullYear(date.group(4))
          + "-"
          + date.group(dayFirst ? 3 : 1)
          + "-"
          + date.group(dayFirst ? 1 : 3)
          + clock(date);
    }
    if (date.usePattern(DAY_THEN_NAME).matches() || date.usePattern(NAME_THEN_DAY).matches()) {
      String name = date.group("m").toLowerCase(Locale.ROOT);
      int month =
          IntStream.range(0, MONTHS.size())
                  .filter(i -> MONTHS.get(i).startsWith(name))
                  .findFirst()
                  .orElse(-1)
              + 1;
      return date.group("y") + "-" + month + "-" + date.group("d") + clock(date);
    }
    return date.usePattern(YEAR_FIRST).matches()
        ? date.group(1).replace('.', '-') + clock(date)
        : text;
  }

  private static String fullYear(String year) {
    return year.length() > 2 ? year : (Integer.parseInt(year) < 70 ? "20" : "19") + year;
  }

  private boolean isDayFirst(String column, String text, Matcher date) {
    if (told) {
      return order == DateOrder.DAY_FIRST;
    }
    if (date.group(4).length() == 2) {
      throw new UnreadableRecord(column, text, "does not show which number is the year" + FIX);
    }
    int first = Integer.parseInt(date.group(1));
    int second = Integer.parseInt(date.group(3));
    // No country writes the month first with dots.
    boolean dayFirst = first > MONTHS.size() || date.group(2).equals(".");
    if (dayFirst || second > MONTHS.size()) {
      DateOrder shown = dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
      if (order != DateOrder.AUTO && order != shown) {
        throw new UnreadableRecord(
            column, text, "has its day and month in another order than earlier dates");
      }
      order = shown;
    } else if (order == DateOrder.AUTO && first != second && guessed.isEmpty()) {
      guessed = column + " " + UnreadableRecord.quote(text);
    }
    return order == DateOrder.DAY_FIRST;
  }

  private static String clock(Matcher date) {
    if (date.group("h") == null) {
      return "";
    }
    int hour = Integer.parseInt(date.group("h"));
    String half = date.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    return " " + hour + date.group("rest");
  }

  void passed(long line) {
    if (guessedLine == 0 && !guessed.isEmpty()) {
      guessedLine = line;
    }
  }

  /**
   * After the last line: {@link DateOrder#AUTO} if every date was read rightly.
   *
   * @param repeatable false for a pipe
   */
  public DateOrder orderToReadAgainIn(String file, boolean repeatable) {
    if (guessed.isEmpty() || order == DateOrder.MONTH_FIRST) {
      return DateOrder.AUTO;
    }
    if (order == DateOrder.AUTO || !repeatable) {
      throw new BadInput(file, guessedLine, guessed + " may have the day or the month first" + FIX);
    }
    return order;
  }
}
