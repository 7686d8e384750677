package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.policies.Extensions;
import org.intergrid.sim.scenario.policies.Plugins;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.settings.Setting;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlText;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Nothing;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * Makes a scenario from a file, from text, or from nothing. Whatever the start, the keys and their
 * checks are those of a scenario file, and a mistake throws {@link BadInput}.
 *
 * <p>The alternative is applied first, then the other changes in the order they were made.
 */
@PublicApi
public final class ScenarioBuilder {
  private final Mapping root;
  private final Path folder;
  private final String defaultName;
  private final List<UnaryOperator<Mapping>> changes = new ArrayList<>();
  private final List<String> settings = new ArrayList<>();
  private final List<Path> jars = new ArrayList<>();
  private final List<Policy<?>> ownPolicies = new ArrayList<>();
  private final List<PolicyProgram> programs = new ArrayList<>();
  private final List<Supplier<? extends RunListener>> listeners = new ArrayList<>();
  private @Nullable String alternative;
  private @Nullable Extensions extensions;

  private ScenarioBuilder(Mapping root, Path folder, String defaultName) {
    this.root = root;
    this.folder = folder;
    this.defaultName = defaultName;
  }

  public static ScenarioBuilder fromFile(Path file) {
    Path folder = Objects.requireNonNullElse(file.getParent(), Path.of(""));
    return fromText(YamlText.load(file), file.toString(), folder);
  }

  /** YAML whose paths start in the working folder. */
  public static ScenarioBuilder fromText(String yaml) {
    return fromText(yaml, "scenario.yaml", Path.of(""));
  }

  /**
   * YAML from anywhere.
   *
   * @param origin what error messages call it
   * @param folder where its relative paths start
   */
  public static ScenarioBuilder fromText(String yaml, String origin, Path folder) {
    YamlValue value = YamlText.parse(yaml, origin);
    if (!(value instanceof Mapping root)) {
      throw new BadInput(
          origin,
          Math.max(1, value.place().line()),
          (value instanceof Nothing ? "empty" : "not a scenario, which has keys such as 'grids'")
              + "; 'intergrid init' prints one to start from");
    }
    String stem = origin.replaceFirst(".*[/\\\\]", "").replaceFirst("\\.[^.]*$", "");
    String name = stem.replaceAll("[#>.*|:\\p{Cntrl}]", "-");
    return new ScenarioBuilder(root, folder, name.isBlank() ? "scenario" : name);
  }

  /** An empty scenario, to which at least one grid must be added. */
  public static ScenarioBuilder named(String name) {
    return new ScenarioBuilder(Mapping.empty(new Place(name, 0)), Path.of(""), name);
  }

  /** Applies one of {@link #alternatives}. */
  public ScenarioBuilder alternative(String name) {
    alternative = Field.normal(name);
    return this;
  }

  /** The names under {@code alternatives}, in the order written. */
  public List<String> alternatives() {
    return List.copyOf(overlays().keySet());
  }

  /** Whether one of {@link #alternatives} sets {@code expect}, or any part of it. */
  @InternalApi
  public boolean changesExpectations(String name) {
    String expect = TopLevelKeys.EXPECT.name();
    Mapping overlay = overlays().get(name);
    return overlay != null
        && overlay.entries().keySet().stream()
            .anyMatch(key -> key.equals(expect) || key.startsWith(expect + "."));
  }

  public ScenarioBuilder seed(long seed) {
    return set(TopLevelKeys.SEED.name(), seed);
  }

  /** As the flag {@code --set}: {@code KEY=VALUE}, with a dotted path and a YAML value. */
  public ScenarioBuilder set(String assignment) {
    String origin = "--set " + assignment;
    int equals = assignment.indexOf('=');
    if (equals < 0) {
      throw new BadInput(origin, 0, "write it as KEY=VALUE, like grids.*.sites.s1.slots=64");
    }
    YamlValue value = YamlText.parseInline(assignment.substring(equals + 1), origin);
    changes.add(tree -> Setting.replace(tree, assignment.substring(0, equals), value));
    settings.add(assignment);
    return this;
  }

  /** Sets what a dotted path picks out, to any value that {@link Entries} takes. */
  public ScenarioBuilder set(String key, Object value) {
    YamlValue given = Entries.toValue(value, new Place("set(\"" + key + "\")", 0));
    changes.add(tree -> Setting.replace(tree, key, given));
    return this;
  }

  /** Adds to {@code grids}. */
  public ScenarioBuilder grid(Entries grid, Entries... sites) {
    return add(
        TopLevelKeys.GRIDS,
        sites.length == 0 ? grid : grid.and(GridKeys.SITES.name(), List.of(sites)));
  }

  /** Adds to {@code peering}. */
  public ScenarioBuilder peering(Entries entry) {
    return add(TopLevelKeys.PEERING, entry);
  }

  /** Adds to {@code script}, as in {@code step(Duration.ZERO, "request", keys)}. */
  public ScenarioBuilder step(Duration at, String action, Entries keys) {
    return add(TopLevelKeys.SCRIPT, Entries.of(ScriptKeys.AT.name(), at).and(action, keys));
  }

  /** Adds to {@code expect}. */
  public ScenarioBuilder expect(Entries expectation) {
    return add(TopLevelKeys.EXPECT, expectation);
  }

  private ScenarioBuilder add(Key<List<Section>> list, Entries item) {
    String key = list.name();
    changes.add(
        tree -> {
          List<YamlValue> items = new ArrayList<>();
          Section top = new Section("", tree);
          if (top.has(list)) {
            top.field(list).items().forEach(field -> items.add(field.value()));
          }
          items.add(Entries.toValue(item, new Place(key + "." + items.size(), 0)));
          return tree.with(key, new Sequence(tree.place(), items));
        });
    return this;
  }

  /** Makes the policies in these jars available by name, and adds their listeners. */
  public ScenarioBuilder plugins(List<Path> more) {
    jars.addAll(more);
    return this;
  }

  /**
   * Makes a policy available by its name, in this process only. Each component gets a copy of it,
   * from {@link Policy#forComponent}.
   */
  public ScenarioBuilder policy(Policy<?> policy) {
    ownPolicies.add(policy);
    return this;
  }

  /** Makes policies that are programs available by their names. {@link #build} asks for those. */
  public ScenarioBuilder programs(List<PolicyProgram> more) {
    programs.addAll(more);
    return this;
  }

  /** Adds a listener, which the supplier is asked for at the start of each run. */
  public ScenarioBuilder listener(Supplier<? extends RunListener> listener) {
    listeners.add(listener);
    return this;
  }

  /** Uses policies that are already loaded, in place of loading the plug-ins again. */
  public ScenarioBuilder policies(Policies loaded) {
    return extensions(new Extensions(loaded, List.of(), List.of()));
  }

  /** Likewise, with their programs and the plug-ins' listeners. */
  @InternalApi
  public ScenarioBuilder extensions(Extensions loaded) {
    extensions = loaded;
    return this;
  }

  /** Checks the scenario. Its logs are read later, by {@link Simulation#of}. */
  public Scenario build() {
    Map<String, Mapping> overlays = overlays();
    Mapping tree = root;
    if (alternative != null) {
      Mapping overlay = overlays.get(alternative);
      if (overlay == null) {
        YamlValue listed =
            Objects.requireNonNullElse(root.get(TopLevelKeys.ALTERNATIVES.name()), root);
        String hint = Spelling.hint(alternative, overlays.keySet());
        throw listed.place().bad("no alternative is named '" + alternative + "'; " + hint);
      }
      tree = Setting.overlay(tree, overlay);
    }
    for (UnaryOperator<Mapping> change : changes) {
      tree = change.apply(tree);
    }
    // The resolved scenario states its name and seed, so that it gives the same run from any file.
    tree = withDefault(tree, TopLevelKeys.NAME, defaultName);
    tree = withDefault(tree, TopLevelKeys.SEED, String.valueOf(TopLevelKeys.SEED.defaultValue()));
    Extensions known = extensions == null ? Plugins.open(jars, programs, ownPolicies) : extensions;
    return ScenarioReader.read(
        tree.without(TopLevelKeys.ALTERNATIVES.name()),
        folder,
        known.withListeners(listeners),
        List.copyOf(jars),
        alternative,
        settings);
  }

  private Mapping withDefault(Mapping tree, Key<?> key, String text) {
    return tree.get(key.name()) == null
        ? tree.with(key.name(), new Scalar(root.place(), text))
        : tree;
  }

  private Map<String, Mapping> overlays() {
    Map<String, Mapping> overlays = new LinkedHashMap<>();
    Section top = new Section("", root);
    if (top.has(TopLevelKeys.ALTERNATIVES)) {
      Section section = top.get(TopLevelKeys.ALTERNATIVES);
      for (Map.Entry<String, YamlValue.Entry> entry : section.mapping().entries().entrySet()) {
        // An alternative with no value is an empty overlay, which suits a baseline.
        Mapping overlay =
            section
                .find(entry.getKey())
                .map(field -> field.openSection().mapping())
                .orElse(Mapping.empty(entry.getValue().place()));
        overlays.put(Field.normal(entry.getKey()), overlay);
      }
    }
    return overlays;
  }
}
