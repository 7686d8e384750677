package org.intergrid.sim.scenario.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.YamlValue.Entry;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds values from the parser's events, so that limits apply before memory or stack is spent. */
final class TreeBuilder {
  static final int DEEPEST = 50;
  static final int MOST_VALUES = 1_000_000;

  static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  /** The text is not YAML. */
  static final class BadSyntax extends BadInput {
    private static final long serialVersionUID = 1;

    BadSyntax(Place place, String problem) {
      super(place.origin(), place.line(), problem);
    }
  }

  /** What an alias stands for, and what each use of it counts against the limits. */
  private record Anchored(YamlValue value, long values, long characters, int height) {}

  private final Iterator<Event> events;
  private final boolean numbered;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private Place latest;
  private long values;
  private long characters;
  private int deepest;

  private TreeBuilder(String text, String origin, boolean numbered) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            // The scanner copies its buffer at each refill, which is slow in a long line.
            .setBufferSize(Math.min(text.length() + 2, 1 << 18))
            .build();
    this.events = new Parse(settings).parseString(text).iterator();
    this.numbered = numbered;
    this.latest = new Place(origin, 0);
  }

  static YamlValue build(String text, String origin, boolean numbered) {
    TreeBuilder builder = new TreeBuilder(text, origin, numbered);
    try {
      return builder.document();
    } catch (MarkedYamlEngineException e) {
      throw builder.explain(e);
    } catch (YamlEngineException | NumberFormatException e) {
      throw new BadSyntax(builder.latest, "not valid YAML: " + e.getMessage());
    }
  }

  /**
   * Adds the likely fix. The parser gives no code for its errors, so its words choose the advice;
   * they never decide whether a file is accepted.
   */
  private BadSyntax explain(MarkedYamlEngineException e) {
    String problem = String.valueOf(e.getProblem());
    String context = String.valueOf(e.getContext());
    Place found = place(e.getProblemMark());
    Place begun = place(e.getContextMark());
    if (context.contains("quoted scalar")) {
      return new BadSyntax(begun, "not valid YAML: " + problem + "; close the quotes opened here");
    } else if (context.contains("simple key")) {
      return new BadSyntax(begun, "not valid YAML: write a key, a colon, a space and its value");
    } else if (context.contains("flow")) {
      String where = found.equals(begun) ? "" : " on line " + found.line();
      return new BadSyntax(
          begun, "not valid YAML: " + problem + where + "; check the brackets and commas here");
    }
    return new BadSyntax(
        found,
        "not valid YAML: "
            + problem.replaceAll("\\s+", " ")
            + "; check the indentation, and quote text that holds ': ' or starts with a symbol");
  }

  private YamlValue document() {
    YamlValue root = new Nothing(latest);
    while (events.hasNext()) {
      if (events.next().getEventId() == Event.ID.DocumentStart) {
        YamlValue next = value(events.next(), 1);
        if (root instanceof Nothing) {
          root = next;
        } else if (!(next instanceof Nothing)) {
          throw next.place().bad("a second YAML document begins; keep one in each file");
        }
      }
    }
    return root;
  }

  private YamlValue value(Event event, int depth) {
    Place place = place(event.getStartMark());
    if (event instanceof AliasEvent alias) {
      String name = alias.getAlias().getValue();
      Anchored anchored = anchors.get(name);
      if (anchored == null) {
        throw place.bad("*" + name + " has no finished anchor &" + name + " above it");
      }
      count(place, anchored.values(), anchored.characters(), depth + anchored.height());
      return anchored.value();
    }
    long valuesBefore = values;
    long charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = 0;
    YamlValue value;
    if (event instanceof ScalarEvent scalar) {
      String text = scalar.getValue();
      count(place, 1, text.length(), depth);
      boolean nothing = scalar.isPlain() && NULLS.contains(text);
      value = nothing ? new Nothing(place) : new Scalar(place, text);
    } else {
      count(place, 1, 0, depth);
      boolean list = event.getEventId() == Event.ID.SequenceStart;
      value = list ? sequence(place, depth) : mapping(place, depth);
    }
    var anchor = ((NodeEvent) event).getAnchor();
    if (anchor.isPresent()) {
      anchors.put(
          anchor.get().getValue(),
          new Anchored(
              value, values - valuesBefore, characters - charactersBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private void count(Place place, long moreValues, long moreCharacters, int depth) {
    values += moreValues;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > DEEPEST) {
      throw place.bad("nested more deeply than the limit of " + DEEPEST + " levels");
    }
    if (values > MOST_VALUES || characters > YamlText.MOST_BYTES) {
      throw place.bad(
          "over the limit of 1,000,000 keys and values or 16 MiB, with aliases written out;"
              + " use 'count', and keep jobs in a trace");
    }
  }

  private YamlValue sequence(Place place, int depth) {
    List<YamlValue> items = new ArrayList<>();
    for (Event e = events.next(); e.getEventId() != Event.ID.SequenceEnd; e = events.next()) {
      items.add(value(e, depth + 1));
    }
    return new Sequence(place, List.copyOf(items));
  }

  private YamlValue mapping(Place place, int depth) {
    Map<String, Entry> entries = new LinkedHashMap<>(4);
    List<YamlValue> merged = new ArrayList<>();
    for (Event e = events.next(); e.getEventId() != Event.ID.MappingEnd; e = events.next()) {
      if (!(value(e, depth + 1) instanceof Scalar key)) {
        throw latest.bad("a key must be plain text");
      }
      YamlValue value = value(events.next(), depth + 1);
      if (key.text().equals("<<")) {
        merged.addAll(value instanceof Sequence several ? several.items() : List.of(value));
        continue;
      }
      Entry earlier = entries.put(key.text(), new Entry(key.place(), value));
      if (earlier != null) {
        String where = numbered ? ", first on line " + earlier.place().line() : "";
        throw key.place().bad("'" + key.text() + "' is given twice" + where + "; keep one");
      }
    }
    for (YamlValue source : merged) {
      if (!(source instanceof Mapping mapping)) {
        throw source.place().bad("'<<' merges keys; give it the alias of a mapping");
      }
      mapping.entries().forEach(entries::putIfAbsent);
    }
    return new Mapping(place, entries);
  }

  private Place place(Optional<Mark> mark) {
    if (numbered && mark.isPresent() && mark.get().getLine() + 1 != latest.line()) {
      latest = new Place(latest.origin(), mark.get().getLine() + 1);
    }
    return latest;
  }
}
