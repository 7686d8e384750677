package org.intergrid.sim.scenario.values;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.scenario.yaml.Spelling;

/** The names of a scenario's grids and sites, against which references to them are checked. */
public final class KnownNames {
  private final Set<String> grids;
  private final Set<String> sites;

  /** Takes sets that keep the order of the file, which is that of suggestions too. */
  public KnownNames(Set<String> grids, Set<String> sites) {
    this.grids = grids;
    this.sites = sites;
  }

  /** Every grid, clouds included. */
  public Set<String> grids() {
    return grids;
  }

  public Set<String> sites() {
    return sites;
  }

  public String grid(Field field) {
    if (!grids.contains(field.text())) {
      throw unknown(field, "grid", grids);
    }
    return field.text();
  }

  public String site(Field field) {
    String name = field.text();
    if (!sites.contains(name)) {
      throw name.contains("/")
          ? unknown(field, "site", sites)
          : field.bad("write a site as grid/site; " + Spelling.hint(name, sites));
    }
    return name;
  }

  /** One grid or a list of them, where the name of an entry with a count stands for its copies. */
  public List<String> group(Field field) {
    Set<String> group = new LinkedHashSet<>();
    for (Field item : field.items()) {
      String name = item.text();
      if (grids.contains(name) || !grids.contains(name + "-1")) {
        group.add(grid(item));
        continue;
      }
      for (int n = 1; grids.contains(name + "-" + n); n++) {
        group.add(name + "-" + n);
      }
    }
    if (group.isEmpty()) {
      throw field.bad("name at least one grid");
    }
    return List.copyOf(group);
  }

  /** Two groups that have no grid in common. */
  public List<List<String>> twoGroups(Field field) {
    List<Field> items = field.items();
    if (items.size() != 2) {
      throw field.bad("name two grids, like [a, b], or two groups, like [[a, b], [c, d]]");
    }
    List<String> first = group(items.get(0));
    List<String> second = group(items.get(1));
    Set<String> taken = new HashSet<>(first);
    for (String grid : second) {
      if (taken.contains(grid)) {
        throw field.bad("'" + grid + "' is on both sides; name different grids");
      }
    }
    return List.of(first, second);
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
