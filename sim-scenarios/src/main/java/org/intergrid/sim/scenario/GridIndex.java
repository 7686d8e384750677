package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.KnownNames;

/** A scenario's grids and sites by name, for the keys that refer to them. */
final class GridIndex {
  private final Map<String, Grid> grids = new LinkedHashMap<>();
  private final Map<String, Site> sites = new LinkedHashMap<>();
  private final KnownNames names = new KnownNames(grids.keySet(), sites.keySet());

  GridIndex(List<Grid> all) {
    for (Grid grid : all) {
      grids.put(grid.name(), grid);
      for (Site site : grid.sites()) {
        sites.put(site.name(), site);
      }
    }
  }

  KnownNames names() {
    return names;
  }

  Collection<Grid> grids() {
    return grids.values();
  }

  Grid grid(Field reference) {
    return Objects.requireNonNull(grids.get(names.grid(reference)));
  }

  Site site(Field reference) {
    return Objects.requireNonNull(sites.get(names.site(reference)));
  }

  /** The names of the grids that are not clouds. */
  List<String> withoutClouds() {
    List<String> found = new ArrayList<>();
    for (Grid grid : grids.values()) {
      if (!grid.cloud()) {
        found.add(grid.name());
      }
    }
    return found;
  }

  /** Each grid's slots, by its name. */
  Map<String, Long> slots() {
    Map<String, Long> slots = new HashMap<>();
    for (Grid grid : grids.values()) {
      slots.put(grid.name(), grid.slots());
    }
    return slots;
  }
}
