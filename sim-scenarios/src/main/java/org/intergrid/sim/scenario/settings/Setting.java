package org.intergrid.sim.scenario.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.ListKind;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.ReferenceKind;
import org.intergrid.sim.scenario.values.ValueKind;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;
import org.jspecify.annotations.Nullable;

/** Changes the values that a dotted path picks out, for {@code --set} and for alternatives. */
public final class Setting {
  /** The keys that say what a mapping is, so that one which has them is not merged with another. */
  private static final List<String> IDENTIFYING_KEYS =
      List.of(PolicyKeys.POLICY.name(), WorkloadKeys.MODEL.name(), WorkloadKeys.TRACE.name());

  private static final String NAME = GridKeys.NAME.name();
  private static final String COPIES = SiteKeys.COPIES.name();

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
  public static Mapping replace(Mapping root, String key, YamlValue value) {
    return new Setting(key, value.place(), value, false).applyTo(root, TopLevelKeys.SCENARIO_KEYS);
  }

  /**
   * Lays one mapping over another. Mappings merge, unless the upper one names a policy, a model or
   * a trace; anything else is replaced. The upper one's keys may be dotted paths.
   */
  public static Mapping overlay(Mapping root, Mapping upper) {
    return overlay(root, upper, TopLevelKeys.SCENARIO_KEYS);
  }

  private static Mapping overlay(Mapping lower, Mapping upper, @Nullable ValueKind<?> kind) {
    Mapping result = lower;
    for (Map.Entry<String, YamlValue.Entry> entry : upper.entries().entrySet()) {
      YamlValue.Entry given = entry.getValue();
      result =
          new Setting(entry.getKey(), given.place(), given.value(), true).applyTo(result, kind);
    }
    return result;
  }

  private Mapping applyTo(Mapping root, @Nullable ValueKind<?> kind) {
    Mapping result = inMapping(root, kind, 0, false);
    if (changed == 0) {
      throw place.bad("'" + String.join(".", path) + "' matches nothing in the scenario");
    }
    return result;
  }

  /**
   * What is to stand in the place of {@code old}, which the first {@code depth} steps lead to.
   *
   * @param kind what the scenario takes there, or null if that is not declared
   * @param wild whether one of those steps was {@code *}, in which case a branch that lacks the
   *     rest of the path is passed over
   */
  private @Nullable YamlValue change(
      @Nullable YamlValue old, @Nullable ValueKind<?> kind, int depth, boolean wild) {
    if (depth == path.size()) {
      changed++;
      return merging
              && old instanceof Mapping lower
              && value instanceof Mapping upper
              && IDENTIFYING_KEYS.stream().noneMatch(upper.entries()::containsKey)
          ? overlay(lower, upper, kind)
          : value;
    }
    String parent = path.get(depth - 1);
    String step = path.get(depth);
    if (old instanceof Sequence list) {
      return inList(list, kind, depth, wild);
    } else if (picksAnItem(step, kind) && !(old instanceof Scalar)) {
      Sequence list = new Sequence(place, old == null ? List.of() : List.of(old));
      YamlValue result = inList(list, kind, depth, wild);
      return old == null ? null : result;
    } else if (old instanceof Mapping mapping) {
      return inMapping(mapping, kind, depth, wild);
    } else if (old == null) {
      // grids.*.workload.limit must not create a workload for a grid that has none.
      boolean passedOver =
          wild && parent.equals(GridKeys.WORKLOAD.name()) && !IDENTIFYING_KEYS.contains(step);
      return passedOver ? null : inMapping(Mapping.empty(place), kind, depth, wild);
    } else if (namesPolicy(parent)) {
      // A policy that is written as a bare name becomes a mapping, so that it can take a parameter.
      String policyKey = PolicyKeys.POLICY.name();
      boolean none =
          new Field(parent, old).is(PolicyKeys.NO_PROVISIONING) && !step.equals(policyKey);
      Mapping expanded = Mapping.empty(old.place()).with(policyKey, old);
      return none && wild ? old : inMapping(expanded, kind, depth, wild);
    }
    throw place.bad("'" + parent + "' holds a single value, so it has no '" + step + "'");
  }

  /** Whether a step picks from a list, even where the file has a lone item or none. */
  private static boolean picksAnItem(String step, @Nullable ValueKind<?> kind) {
    boolean byPosition = step.matches("\\*|\\d+");
    return kind instanceof ListKind<?> list
        ? list.pickedByPaths() || byPosition
        : byPosition && kind == ReferenceKind.GRID_GROUP;
  }

  private static @Nullable ValueKind<?> kindUnder(String name, @Nullable ValueKind<?> holder) {
    KeySet keys = holder == null ? null : holder.nestedKeys();
    return keys == null
        ? null
        : keys.keys().stream()
            .filter(key -> key.name().equals(name))
            .findFirst()
            .map(Key::kind)
            .orElse(null);
  }

  private static boolean namesPolicy(String key) {
    return key.equals(PolicyKind.DRIVER.key())
        || PolicyKind.ALL.stream().anyMatch(k -> k.key().equals(key));
  }

  private Mapping inMapping(Mapping mapping, @Nullable ValueKind<?> kind, int depth, boolean wild) {
    String key = path.get(depth);
    YamlValue next = change(mapping.get(key), kindUnder(key, kind), depth + 1, wild);
    return next == null ? mapping : mapping.with(key, next);
  }

  private YamlValue inList(Sequence list, @Nullable ValueKind<?> kind, int depth, boolean wild) {
    String step = path.get(depth);
    boolean all = step.equals("*");
    List<YamlValue> items = all ? list.items() : expandCopies(list.items(), step);
    List<String> names = items.stream().map(Setting::nameOf).toList();
    boolean byName = names.contains(step);
    List<YamlValue> result = new ArrayList<>();
    boolean found = all;
    for (int i = 0; i < items.size(); i++) {
      YamlValue item = items.get(i);
      if (all || step.equals(byName ? names.get(i) : String.valueOf(i))) {
        found = true;
        item = change(item, kind == null ? null : kind.nestedKeys(), depth + 1, wild || all);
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

  /**
   * If the wanted name is a copy of an entry with a count, lists its copies so that one can differ.
   */
  private static List<YamlValue> expandCopies(List<YamlValue> items, String wanted) {
    List<YamlValue> result = new ArrayList<>();
    for (YamlValue item : items) {
      String name = nameOf(item);
      YamlValue counted = item instanceof Mapping mapping ? mapping.get(COPIES) : null;
      if (counted == null || !wanted.startsWith(name + "-")) {
        result.add(item);
        continue;
      }
      int count = SiteKeys.COPIES.kind().read(new Field(COPIES, counted));
      if (IntStream.rangeClosed(1, count).noneMatch(n -> wanted.equals(name + "-" + n))) {
        result.add(item);
        continue;
      }
      Mapping copy = ((Mapping) item).without(COPIES);
      for (int n = 1; n <= count; n++) {
        result.add(copy.with(NAME, new Scalar(item.place(), name + "-" + n)));
      }
    }
    return result;
  }

  /** An item's own name, or that of the request that it makes or expects something of. */
  private static String nameOf(YamlValue item) {
    if (!(item instanceof Mapping mapping)) {
      return "";
    }
    YamlValue name = mapping.get(mapping.get(NAME) == null ? ScriptKeys.REQUEST.name() : NAME);
    if (name instanceof Scalar scalar) {
      return Field.normal(scalar.text());
    }
    return name == null ? "" : nameOf(name);
  }
}
