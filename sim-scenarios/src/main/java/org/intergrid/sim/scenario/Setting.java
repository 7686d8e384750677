package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;
import org.jspecify.annotations.Nullable;

/** Changes the values that a dotted path picks out, for {@code --set} and for alternatives. */
final class Setting {
  private static final List<String> LISTS =
      List.of(
          "grids",
          "sites",
          "clouds",
          "images",
          "peering",
          "script",
          "expect",
          "services",
          "catalogue",
          "replicas",
          "users");
  private static final List<String> SOURCES = List.of("policy", "model", "trace");

  private final List<String> path;
  private final Place place;
  private final YamlValue value;
  private final boolean merging;
  private int changed;

  private Setting(String key, Place place, YamlValue value, boolean merging) {
    this.path = Stream.of(key.split("\\.", -1)).map(Field::normal).toList();
    this.place = place;
    this.value = value;
    this.merging = merging;
    if (path.contains("") || path.size() > 20) {
      throw place.bad("'" + key + "' is not a dotted path like grids.*.sites.s1.slots");
    }
  }

  /** Puts a value in the place of whatever is there. */
  static Mapping replace(Mapping root, String key, YamlValue value) {
    return new Setting(key, value.place(), value, false).applyTo(root);
  }

  /**
   * Lays one mapping over another. Mappings merge, unless the upper one names a policy, a model or
   * a trace; anything else is replaced. The upper one's keys may be dotted paths.
   */
  static Mapping overlay(Mapping lower, Mapping upper) {
    Mapping result = lower;
    for (Map.Entry<String, YamlValue.Entry> entry : upper.entries().entrySet()) {
      YamlValue.Entry given = entry.getValue();
      result = new Setting(entry.getKey(), given.place(), given.value(), true).applyTo(result);
    }
    return result;
  }

  private Mapping applyTo(Mapping root) {
    Mapping result = inMapping(root, 0, false);
    if (changed == 0) {
      throw place.bad("'" + String.join(".", path) + "' matches nothing in the scenario");
    }
    return result;
  }

  /**
   * What is to stand in the place of {@code old}, which the first {@code depth} steps lead to.
   *
   * @param wild a {@code *} has been passed, so a branch that lacks the rest is passed over
   */
  private @Nullable YamlValue change(@Nullable YamlValue old, int depth, boolean wild) {
    if (depth == path.size()) {
      changed++;
      return merging
              && old instanceof Mapping lower
              && value instanceof Mapping upper
              && SOURCES.stream().noneMatch(upper.entries()::containsKey)
          ? overlay(lower, upper)
          : value;
    }
    String parent = path.get(depth - 1);
    String step = path.get(depth);
    if (old instanceof Sequence list) {
      return inList(list, depth, wild);
    } else if (LISTS.contains(parent) && !(old instanceof Scalar)) {
      Sequence list = new Sequence(place, old == null ? List.of() : List.of(old));
      YamlValue result = inList(list, depth, wild);
      return old == null ? null : result;
    } else if (old instanceof Mapping mapping) {
      return inMapping(mapping, depth, wild);
    } else if (old == null) {
      // "Every workload's limit" does not give a workload to those that have none.
      boolean orphan = wild && parent.equals("workload") && !SOURCES.contains(step);
      return orphan ? null : inMapping(Mapping.empty(place), depth, wild);
    } else if (namesPolicy(parent)) {
      boolean none = new Field(parent, old).is("none") && !step.equals("policy");
      Mapping expanded = Mapping.empty(old.place()).with("policy", old);
      return none && wild ? old : inMapping(expanded, depth, wild);
    }
    throw place.bad("'" + parent + "' holds a single value, so it has no '" + step + "'");
  }

  private static boolean namesPolicy(String key) {
    return key.equals("driver") || PolicyKind.ALL.stream().anyMatch(k -> k.key().equals(key));
  }

  private Mapping inMapping(Mapping mapping, int depth, boolean wild) {
    String key = path.get(depth);
    YamlValue next = change(mapping.get(key), depth + 1, wild);
    return next == null ? mapping : mapping.with(key, next);
  }

  private YamlValue inList(Sequence list, int depth, boolean wild) {
    String step = path.get(depth);
    boolean all = step.equals("*");
    List<YamlValue> items = all ? list.items() : spellOut(list.items(), step);
    List<String> names = items.stream().map(Setting::nameOf).toList();
    boolean byName = names.contains(step);
    List<YamlValue> result = new ArrayList<>();
    boolean found = all;
    for (int i = 0; i < items.size(); i++) {
      YamlValue item = items.get(i);
      if (all || step.equals(byName ? names.get(i) : String.valueOf(i))) {
        found = true;
        item = change(item, depth + 1, wild || all);
      }
      if (item != null && !(item instanceof Nothing)) {
        result.add(item);
      }
    }
    if (!found && !wild) {
      List<String> known = new ArrayList<>(names);
      for (int i = 0; i < known.size(); i++) {
        known.set(i, known.get(i).isEmpty() ? String.valueOf(i) : known.get(i));
      }
      throw place.bad(
          path.get(depth - 1) + " has no item named '" + step + "'; " + Spelling.hint(step, known));
    }
    return new Sequence(list.place(), result);
  }

  /** Writes out the counted entry, if any, that makes this name, so that one copy can differ. */
  private static List<YamlValue> spellOut(List<YamlValue> items, String wanted) {
    List<YamlValue> result = new ArrayList<>();
    for (YamlValue item : items) {
      String name = nameOf(item);
      YamlValue counted = item instanceof Mapping mapping ? mapping.get("count") : null;
      if (counted == null || !wanted.startsWith(name + "-")) {
        result.add(item);
        continue;
      }
      int count = new Field("count", counted).count(1, ScenarioLimits.SITES);
      if (IntStream.rangeClosed(1, count).noneMatch(n -> wanted.equals(name + "-" + n))) {
        result.add(item);
        continue;
      }
      Mapping copy = ((Mapping) item).without("count");
      for (int n = 1; n <= count; n++) {
        result.add(copy.with("name", new Scalar(item.place(), name + "-" + n)));
      }
    }
    return result;
  }

  /** An item's own name, or that of the request that it makes or expects something of. */
  private static String nameOf(YamlValue item) {
    if (!(item instanceof Mapping mapping)) {
      return "";
    }
    YamlValue name = mapping.get(mapping.get("name") == null ? "request" : "name");
    if (name instanceof Scalar scalar) {
      return Field.normal(scalar.text());
    }
    return name == null ? "" : nameOf(name);
  }
}
