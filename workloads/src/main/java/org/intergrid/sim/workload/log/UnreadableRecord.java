package org.intergrid.sim.workload.log;

import java.util.regex.Pattern;

/** One record cannot be read. Whoever knows the line turns this into an error or a skip. */
public final class UnreadableRecord extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_CHARS = 40;

  /** Where a password ends is not known, so nothing after its key is shown. */
  private static final Pattern SECRET =
      Pattern.compile("(?is)((?:pass(?:word|wd)?|pwd|secret|token)\\s*+=|://).*");

  public UnreadableRecord(String problem) {
    super(problem, null, false, false);
  }

  public UnreadableRecord(String field, String value, String problem) {
    this(field + " " + quote(value) + " " + problem);
  }

  /** A line has another number of fields than is expected, as in "SWF has 18". */
  public static UnreadableRecord fieldCount(int count, String expected) {
    return new UnreadableRecord(
        "the line has " + count + (count == 1 ? " field" : " fields") + ", but " + expected);
  }

  /** A spreadsheet has rounded a long number, and shown it with an exponent. */
  public static UnreadableRecord lostDigits(String field, String value) {
    return new UnreadableRecord(
        field, value, "has lost its last digits, as in a spreadsheet; export it again");
  }

  /** A value as it may safely be printed on a terminal. */
  public static String quote(String given) {
    String value = SECRET.matcher(given).replaceFirst("$1...");
    String shown = value.length() > SHOWN_CHARS ? value.substring(0, SHOWN_CHARS) + "..." : value;
    return "'" + shown.replaceAll("[\\p{Cc}\\p{Cf}]", "?") + "'";
  }
}
