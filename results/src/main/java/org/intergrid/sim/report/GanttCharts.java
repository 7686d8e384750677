package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.SlotRanges;
import tools.jackson.core.JsonGenerator;

/** Keeps the early leases of the first sites to have any, for the report's Gantt charts. */
final class GanttCharts {
  private static final int MOST_SITES = 40;
  private static final int LEASES_IN_ALL = 10_000;
  private static final int LEASES_PER_SITE = 1500;
  private static final int RANGES_PER_LEASE = 8;

  private final Map<String, Chart> charts = new HashMap<>();
  private final int leasesEach;

  private static final class Chart {
    final List<LeaseRow> leases = new ArrayList<>();

    /** The chart is whole up to this time. */
    long untilMs = Long.MAX_VALUE;
  }

  GanttCharts(int sites) {
    leasesEach =
        Math.min(LEASES_PER_SITE, LEASES_IN_ALL / Math.max(1, Math.min(sites, MOST_SITES)));
  }

  void add(LeaseRow lease) {
    Chart chart = charts.get(lease.site());
    if (chart == null && charts.size() < MOST_SITES) {
      chart = new Chart();
      charts.put(lease.site(), chart);
    }
    if (chart == null || lease.startMs() >= chart.untilMs || lease.startMs() == lease.endMs()) {
      return;
    }
    // Leases come as they end, so those that were running at the cut are still to come.
    if (chart.leases.size() < 2 * leasesEach) {
      chart.leases.add(lease);
    } else {
      chart.untilMs = lease.startMs();
    }
    if (chart.leases.size() == leasesEach) {
      chart.untilMs = lease.endMs();
    }
  }

  void write(JsonGenerator json, Map<String, Long> slots) {
    json.writeStartArray();
    for (Map.Entry<String, Chart> site : NameOrder.sorted(charts).entrySet()) {
      Chart chart = site.getValue();
      json.writeStartObject().writeStringProperty("site", site.getKey());
      json.writeNumberProperty("slots", slots.getOrDefault(site.getKey(), 0L));
      json.writeArrayPropertyStart("leases");
      long[] room = {(long) RANGES_PER_LEASE * leasesEach};
      SlotRanges.assign(
          chart.leases,
          (lease, ranges) -> {
            room[0] -= ranges.size();
            if (room[0] < 0) {
              chart.untilMs = Math.min(chart.untilMs, lease.startMs());
            } else {
              write(json, lease, ranges);
            }
          });
      json.writeEndArray();
      if (chart.untilMs != Long.MAX_VALUE) {
        json.writeNumberProperty("until_ms", chart.untilMs);
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void write(JsonGenerator json, LeaseRow lease, List<SlotRanges.Range> ranges) {
    json.writeStartArray().writeString(lease.id()).writeString(String.join(">", lease.via()));
    json.writeNumber(lease.startMs()).writeNumber(lease.endMs()).writeNumber(lease.slots());
    for (SlotRanges.Range range : ranges) {
      json.writeNumber(range.first()).writeNumber(range.end());
    }
    json.writeEndArray();
  }
}
