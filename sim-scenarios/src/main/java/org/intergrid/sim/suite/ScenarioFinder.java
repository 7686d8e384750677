package org.intergrid.sim.suite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlText;
import org.intergrid.sim.scenario.yaml.YamlValue;

/** Finds the scenarios under some paths. */
public final class ScenarioFinder {
  /** Other programs' files have a name too, but hardly any of these. */
  private static final List<String> TELLING_KEYS =
      Stream.of(
              TopLevelKeys.GRIDS,
              TopLevelKeys.CLOUDS,
              TopLevelKeys.PEERING,
              TopLevelKeys.EXPECT,
              TopLevelKeys.ALTERNATIVES)
          .map(Key::name)
          .toList();

  private final Map<Path, Path> scenarios = new LinkedHashMap<>();
  private final Set<Path> visited = new HashSet<>();
  private final List<Path> passedOver = new ArrayList<>();

  /**
   * A file that is named is taken for a scenario, whatever it holds.
   *
   * @throws BadInput if a path is missing or holds no scenario, which is more likely a slip than a
   *     suite that passes
   */
  public ScenarioFinder(List<Path> paths) {
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new BadInput(path.toString(), 0, "no such file or folder");
      } else if (!Files.isDirectory(path)) {
        scenarios.putIfAbsent(identity(path), path);
        continue;
      }
      visited.clear();
      if (!search(path)) {
        throw new BadInput(
            path.toString(),
            0,
            "there is no scenario in this folder or below it; their names end in .yaml or .yml");
      }
    }
  }

  /** Each once, in the order of the paths, and within a folder in the order of names. */
  public List<Path> scenarios() {
    return List.copyOf(scenarios.values());
  }

  /** The YAML files that are something else. */
  public List<Path> passedOver() {
    return passedOver.stream().distinct().toList();
  }

  /** Returns whether there was any. */
  private boolean search(Path folder) {
    if (!visited.add(identity(folder))) {
      return false;
    }
    boolean any = false;
    for (Path entry : entries(folder)) {
      String name = String.valueOf(entry.getFileName()).toLowerCase(Locale.ROOT);
      if (name.startsWith(".") || name.equals(ResultFolder.SCENARIO)) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        any |= search(entry);
      } else if (name.endsWith(".yaml") || name.endsWith(".yml")) {
        if (isSomethingElse(entry)) {
          passedOver.add(entry);
        } else {
          scenarios.putIfAbsent(identity(entry), entry);
          any = true;
        }
      }
    }
    return any;
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInput(
          folder.toString(), 0, "this folder cannot be read, and may hold scenarios");
    }
  }

  private static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }

  /** A file that cannot be read may be a broken scenario, so it is run, and fails. */
  private static boolean isSomethingElse(Path file) {
    YamlValue value;
    try {
      value = YamlText.parse(YamlText.load(file), file.toString());
    } catch (BadInput e) {
      return false;
    }
    if (!(value instanceof YamlValue.Mapping mapping)) {
      return true;
    }
    Set<String> keys = mapping.entries().keySet();
    return keys.stream().noneMatch(key -> Spelling.nearest(key, TELLING_KEYS) != null)
        && !TopLevelKeys.SCENARIO_KEYS.keyNames().containsAll(keys);
  }
}
