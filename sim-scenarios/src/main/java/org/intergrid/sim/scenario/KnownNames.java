package org.intergrid.sim.scenario;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Spelling;

/** The names of a scenario's grids and sites, for the keys that refer to them. */
final class KnownNames {
  private final Map<String, Grid> grids = new LinkedHashMap<>();
  private final Map<String, Site> sites = new LinkedHashMap<>();

  KnownNames(List<Grid> all) {
    for (Grid grid : all) {
      grids.put(grid.name(), grid);
      grid.sites().forEach(site -> sites.put(site.name(), site));
    }
  }

  Collection<Grid> grids() {
    return grids.values();
  }

  Grid grid(Field field) {
    Grid grid = grids.get(field.text());
    if (grid == null) {
      throw unknown(field, "grid", grids.keySet());
    }
    return grid;
  }

  Site site(Field field) {
    Site site = sites.get(field.text());
    if (site == null) {
      throw field.text().contains("/")
          ? unknown(field, "site", sites.keySet())
          : field.bad("write a site as grid/site; " + Spelling.hint(field.text(), sites.keySet()));
    }
    return site;
  }

  /** One grid or a list of them, where the name of a counted entry stands for all its grids. */
  List<Grid> group(Field field) {
    Map<String, Grid> group = new LinkedHashMap<>();
    for (Field item : field.items()) {
      String name = item.text();
      if (grids.containsKey(name) || !grids.containsKey(name + "-1")) {
        group.put(name, grid(item));
        continue;
      }
      Grid next = grids.get(name + "-1");
      for (int n = 2; next != null; n++) {
        group.put(next.name(), next);
        next = grids.get(name + "-" + n);
      }
    }
    if (group.isEmpty()) {
      throw field.bad("name at least one grid");
    }
    return List.copyOf(group.values());
  }

  /** Two groups that have no grid in common. */
  List<List<Grid>> sides(Field field) {
    List<Field> items = field.items();
    if (items.size() != 2) {
      throw field.bad("name two grids, like [a, b], or two groups, like [[a, b], [c, d]]");
    }
    List<Grid> first = group(items.get(0));
    List<Grid> second = group(items.get(1));
    Set<String> taken = names(first);
    for (Grid grid : second) {
      if (taken.contains(grid.name())) {
        throw field.bad("'" + grid.name() + "' is on both sides; name different grids");
      }
    }
    return List.of(first, second);
  }

  static Set<String> names(List<Grid> group) {
    return group.stream().map(Grid::name).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static BadInput unknown(Field field, String what, Set<String> known) {
    String name = field.text();
    String hint =
        known.contains(name + "-1")
            ? "'count' numbers them, so did you mean '" + name + "-1'?"
            : Spelling.hint(name, known);
    return field.bad("no " + what + " is named '" + name + "'; " + hint);
  }
}
