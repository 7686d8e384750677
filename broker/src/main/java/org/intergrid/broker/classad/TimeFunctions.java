package org.intergrid.broker.classad;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.broker.classad.Expr.Attribute;
import org.intergrid.broker.classad.Value.AbsTime;
import org.intergrid.broker.classad.Value.RelTime;
import org.intergrid.protocol.units.Quantities;

/** Functions on instants and spans. An instant with no offset is in UTC, wherever this runs. */
final class TimeFunctions {
  private static final double LONGEST_SECONDS = 2e11;
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4})\\D?(\\d\\d)\\D?(\\d\\d)(?:[T :]{0,2}(\\d\\d)(?::?(\\d\\d)(?::?(\\d\\d))?)?)?"
              + " ?(Z|[+-]\\d\\d:?\\d\\d)?");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,9})\\+)?(?:(\\d{1,9}):)??(?:(\\d{1,9}):)?(\\d{1,9}(?:\\.\\d+)?)");
  private static final String FORMAT_LETTERS = "aAbBcdHIjmMpSxXyYz";
  private static final List<String> FORMATS =
      List.of(
          "EEE;EEEE;MMM;MMMM;EEE MMM ppd HH:mm:ss uuuu;dd;HH;hh;DDD;MM;mm;a;ss;MM/dd/uu;HH:mm:ss;uu;uuuu;xx"
              .split(";"));

  private TimeFunctions() {}

  static void defineIn(Functions table) {
    table.define("time", 0, given -> Value.of(given.evaluator().nowSeconds()));
    table.define("absTime", 2, TimeFunctions::absolute);
    table.define("relTime", 1, TimeFunctions::relative);
    table.define("splitTime", 1, given -> split(given.get(0)));
    table.define("formatTime", 2, TimeFunctions::format);
    table.define("interval", 1, given -> Value.of(interval(given.whole(0))));
  }

  static Value instant(double epochSeconds, double offsetSeconds) {
    return Math.abs(epochSeconds) < LONGEST_SECONDS && Math.abs(offsetSeconds) <= 18 * 3600
        ? new AbsTime((long) epochSeconds, (int) offsetSeconds)
        : Value.ERROR;
  }

  static Value span(double seconds) {
    return Math.abs(seconds) < LONGEST_SECONDS ? new RelTime(seconds) : Value.ERROR;
  }

  static String text(AbsTime time) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local(time));
  }

  private static OffsetDateTime local(AbsTime time) {
    return Instant.ofEpochSecond(time.epochSeconds())
        .atOffset(ZoneOffset.ofTotalSeconds(time.offsetSeconds()));
  }

  private static Value absolute(Arguments given) {
    if (!given.has(0)) {
      return instant((double) given.evaluator().nowSeconds(), 0);
    } else if (!(given.get(0) instanceof Value.Text)) {
      return instant(given.get(0).number(), given.has(1) ? given.get(1).number() : 0);
    }
    Matcher date = DATE.matcher(given.text(0).strip());
    if (!date.matches()) {
      return Value.ERROR;
    }
    int[] fields = new int[6];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = (int) group(date, i + 1);
    }
    return fromFields(fields, date.group(7) == null ? "Z" : date.group(7));
  }

  private static Value fromFields(int[] f, String offset) {
    try {
      var time = OffsetDateTime.of(f[0], f[1], f[2], f[3], f[4], f[5], 0, ZoneOffset.of(offset));
      return instant((double) time.toEpochSecond(), time.getOffset().getTotalSeconds());
    } catch (DateTimeException e) {
      return Value.ERROR;
    }
  }

  private static double group(Matcher match, int group) {
    return match.group(group) == null ? 0 : Double.parseDouble(match.group(group));
  }

  private static Value relative(Arguments given) {
    if (!(given.get(0) instanceof Value.Text written)) {
      return given.get(0) instanceof RelTime ? given.get(0) : span(given.get(0).number());
    }
    String text = written.value().strip();
    int sign = text.startsWith("-") ? -1 : 1;
    text = text.substring(sign < 0 ? 1 : 0);
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      double hours = group(clock, 1) * 24 + group(clock, 2);
      return span(sign * ((hours * 60 + group(clock, 3)) * 60 + group(clock, 4)));
    }
    try {
      return span(sign * Quantities.durationMs(text) / 1000.0);
    } catch (IllegalArgumentException e) {
      return Value.ERROR;
    }
  }

  private static Value split(Value value) {
    if (value instanceof RelTime span) {
      long minutes = (long) (span.seconds() / 60);
      return record(
          "RelativeTime",
          Map.of("Days", minutes / 1440, "Hours", minutes / 60 % 24, "Minutes", minutes % 60),
          Value.of(span.seconds() % 60));
    }
    OffsetDateTime time = local(Arguments.as(value, AbsTime.class));
    return record(
        "AbsoluteTime",
        Map.of(
            "Year", time.getYear(),
            "Month", time.getMonthValue(),
            "Day", time.getDayOfMonth(),
            "Hours", time.getHour(),
            "Minutes", time.getMinute(),
            "Offset", time.getOffset().getTotalSeconds()),
        Value.of(time.getSecond()));
  }

  private static Value record(String type, Map<String, Number> fields, Value seconds) {
    List<Attribute> sorted =
        fields.entrySet().stream()
            .sorted(Map.Entry.comparingByKey())
            .map(field -> new Attribute(field.getKey(), Value.of(field.getValue().longValue())))
            .toList();
    return new Value.Ad(
        Expr.Attributes.of(sorted)
            .with(
                List.of(new Attribute("Seconds", seconds), new Attribute("Type", Value.of(type)))));
  }

  private static Value joined(Value.Ad split) {
    int[] fields =
        List.of("Year", "Month", "Day", "Hours", "Minutes", "Seconds", "Offset").stream()
            .mapToInt(name -> (int) field(split, name))
            .toArray();
    return fromFields(fields, "Z") instanceof AbsTime utc
        ? instant((double) (utc.epochSeconds() - fields[6]), fields[6])
        : Value.ERROR;
  }

  private static double field(Value.Ad split, String name) {
    Attribute field = split.attributes().get(name);
    return field != null && field.value() instanceof Expr.Literal literal
        ? literal.value().number()
        : 0;
  }

  private static Value format(Arguments given) {
    Value when = given.get(0) instanceof Value.Ad split ? joined(split) : given.get(0);
    OffsetDateTime time =
        local(Arguments.as(when.isNumber() ? instant(when.number(), 0) : when, AbsTime.class));
    String format = given.text(1, "%c");
    given.evaluator().spend(format.length());
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < format.length(); at++) {
      boolean field = format.charAt(at) == '%' && at + 1 < format.length();
      char letter = format.charAt(field ? ++at : at);
      if (!field || letter == '%') {
        text.append(letter);
      } else if (FORMAT_LETTERS.indexOf(letter) < 0) {
        return Value.ERROR;
      } else {
        String pattern = FORMATS.get(FORMAT_LETTERS.indexOf(letter));
        text.append(DateTimeFormatter.ofPattern(pattern, Locale.US).format(time));
      }
    }
    return Value.of(text.toString());
  }

  private static String interval(long seconds) {
    long size = Math.abs(seconds);
    String full =
        String.format(
            Locale.ROOT,
            "%d+%02d:%02d:%02d",
            size / 86_400,
            size / 3600 % 24,
            size / 60 % 60,
            size % 60);
    return (seconds < 0 ? "-" : "") + full.replaceFirst("^[0+:]*(?=\\d)", "");
  }
}
