package org.intergrid.sim.scenario.requests;

import java.util.List;
import java.util.function.Function;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.sim.results.MetricRange;
import org.intergrid.sim.results.MetricRange.MetricUnit;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.metrics.NamedFigures;
import org.intergrid.sim.scenario.keys.ExpectationKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads what an entry of {@code expect} says of a metric. */
final class MetricRangeReader {
  private static final List<String> KINDS = List.of("kind:local", "kind:request");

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

  /** Groups of other sorts, such as users', are known only once the run has ended. */
  private String group(Field field) {
    String key = field.text();
    Field name = field.withText(key.substring(key.indexOf(':') + 1));
    if (key.startsWith("grid:")) {
      return "grid:" + names.grid(name);
    } else if (key.startsWith("site:")) {
      return "site:" + names.site(name);
    } else if (key.startsWith("kind:") && !KINDS.contains(key)) {
      throw field.bad("no group is named '" + key + "'; " + Spelling.hint(key, KINDS));
    } else if (!key.contains(":") && !key.equals(Summary.ALL)) {
      throw field.bad(
          "write 'all', or a group with its sort, like \"%s:%s\""
              .formatted(key.contains("/") ? "site" : "grid", key));
    }
    return key;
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
