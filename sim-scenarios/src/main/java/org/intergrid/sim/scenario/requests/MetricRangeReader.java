package org.intergrid.sim.scenario.requests;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.MetricRange;
import org.intergrid.sim.results.MetricRange.MetricUnit;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.WidthClasses;
import org.intergrid.sim.results.metrics.NamedFigures;
import org.intergrid.sim.scenario.keys.ExpectationKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads what an entry of {@code expect} says of a metric. */
final class MetricRangeReader {
  private static final List<String> KINDS = List.of("local", "request");

  private final KnownNames names;
  private final boolean listened;

  MetricRangeReader(KnownNames names, boolean listened) {
    this.names = names;
    this.listened = listened;
  }

  MetricRange ofGroup(Section expect) {
    String group =
        expect.has(ExpectationKeys.GROUP)
            ? group(expect.field(ExpectationKeys.GROUP))
            : Summary.ALL;
    return range(expect, group, NamedFigures.groupNames(), listened);
  }

  MetricRange ofRequest(Section expect) {
    expect.refuseBoth(ExpectationKeys.REQUEST, ExpectationKeys.GROUP);
    return range(expect, "", NamedFigures.requestNames(), false);
  }

  /** Whether a width or a user has any job is known only once the run has ended. */
  private String group(Field field) {
    String key = field.text();
    int colon = key.indexOf(':');
    if (key.equals(Summary.ALL)) {
      return key;
    } else if (colon < 0) {
      throw field.bad(
          "write 'all', or a group with its sort, like \"%s:%s\""
              .formatted(key.contains("/") ? "site" : "grid", key));
    }
    String sort = key.substring(0, colon);
    Field name = field.withText(key.substring(colon + 1));
    return sort
        + ":"
        + switch (sort) {
          case "grid" -> names.grid(name);
          case "site" -> names.site(name);
          case "kind" -> kind(name);
          case "width" -> width(name);
          case "user" -> user(name);
          case "cloud" ->
              throw field.bad("a cloud's group is a grid's; write \"grid:" + name.text() + "\"");
          default ->
              throw field.bad(
                  "no sort of group is named '"
                      + sort
                      + "'; "
                      + Spelling.hint(sort, GroupNames.SORTS));
        };
  }

  private static String kind(Field name) {
    if (!KINDS.contains(name.text())) {
      throw name.bad(
          "no kind of job is named '" + name.text() + "'; " + Spelling.hint(name.text(), KINDS));
    }
    return name.text();
  }

  private static String width(Field name) {
    String text = name.text();
    if (IntStream.range(0, WidthClasses.COUNT)
        .mapToObj(WidthClasses::name)
        .anyMatch(text::equals)) {
      return text;
    }
    String hint =
        text.matches("[0-9]{1,9}")
            ? "; write \"width:"
                + WidthClasses.name(WidthClasses.classOf(Integer.parseInt(text)))
                + "\""
            : "";
    throw name.bad("widths are grouped as 1, 2, 3-4, 5-8 and so on" + hint);
  }

  private String user(Field name) {
    String text = name.text();
    int slash = text.indexOf('/');
    if (slash >= 0) {
      names.grid(name.withText(text.substring(0, slash)));
    } else if (!text.equals(GroupNames.OTHER_USERS)) {
      throw name.bad("a user belongs to a grid; write \"user:GRID/" + text + "\"");
    }
    return text;
  }

  private static MetricRange range(
      Section expect, String group, List<String> builtIn, boolean orCustom) {
    String written = expect.get(ExpectationKeys.METRIC);
    String metric = written.replace('-', '_');
    boolean custom = !builtIn.contains(metric);
    if (custom && !orCustom) {
      throw expect
          .field(ExpectationKeys.METRIC)
          .bad(
              "%s has no '%s'; %s"
                  .formatted(
                      group.isEmpty() ? "a request" : "a group",
                      written,
                      Spelling.hint(metric, builtIn)));
    }
    Function<String, Double> parser =
        custom ? MetricRangeReader::anyValue : text -> value(text, metric);
    Double atLeast = expect.convert(ExpectationKeys.AT_LEAST, parser).orElse(null);
    Double atMost = expect.convert(ExpectationKeys.AT_MOST, parser).orElse(null);
    if (atLeast == null && atMost == null) {
      throw expect.bad("expects nothing of '" + written + "'; add 'at-most' or 'at-least'");
    } else if (atLeast != null && atMost != null && atLeast > atMost) {
      throw expect
          .field(ExpectationKeys.AT_MOST)
          .bad("is less than 'at-least', so nothing could meet both");
    }
    return new MetricRange(metric, group, atLeast, atMost);
  }

  private static double value(String text, String metric) {
    MetricUnit unit = MetricUnit.of(metric);
    if (unit == MetricUnit.SHARE) {
      return Quantities.share(text);
    } else if (text.endsWith("%")) {
      throw new IllegalArgumentException(
          metric
              + " is no share; write "
              + (unit == MetricUnit.SECONDS ? "a duration" : "a number"));
    }
    return unit == MetricUnit.SECONDS ? anyValue(text) : Quantities.ratio(text);
  }

  /** A bare number is not read as a duration, because slot time can pass the longest of those. */
  private static double anyValue(String text) {
    try {
      return Quantities.ratio(text);
    } catch (IllegalArgumentException notANumber) {
      return (double) Quantities.durationMs(text) / Times.SECOND;
    }
  }
}
