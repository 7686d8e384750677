package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.JsonObject;
import org.jspecify.annotations.Nullable;

/** Every group's counts and metrics for the report, with the keys given once for all the rows. */
final class GroupTables {

  private GroupTables() {}

  static JsonObject of(Summary summary) {
    List<String> keys = new ArrayList<>(List.of("slots", "submitted"));
    Outcomes.ALL.forEach(outcome -> keys.add(Outcomes.key(outcome)));
    for (Metric metric : Metric.values()) {
      keys.add(metric.key());
    }
    JsonObject rows = new JsonObject();
    for (Map.Entry<String, Group> group : summary.groups().entrySet()) {
      String name = group.getKey();
      Long slots = summary.slots().get(GroupNames.nameIn(name, GroupNames.SITE));
      rows.put(name, row(slots, group.getValue()));
    }
    return new JsonObject().with("keys", keys).with("rows", rows);
  }

  private static List<@Nullable Number> row(@Nullable Long slots, Group group) {
    List<@Nullable Number> row = new ArrayList<>();
    row.add(slots);
    row.add(group.submitted());
    for (Outcome outcome : Outcomes.ALL) {
      row.add(group.count(outcome));
    }
    for (Metric metric : Metric.values()) {
      OptionalDouble value = group.metric(metric);
      row.add(
          value.isPresent() ? JsonObject.decimal(value.getAsDouble(), metric.decimals()) : null);
    }
    return row;
  }
}
