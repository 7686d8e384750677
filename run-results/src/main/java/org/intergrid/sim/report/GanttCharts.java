package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.SlotRanges;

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
    // Leases are reported when they end. Those still running when the chart fills up come later, so
    // it keeps as much room again for them.
    if (chart.leases.size() < 2 * leasesEach) {
      chart.leases.add(lease);
    } else {
      chart.untilMs = lease.startMs();
    }
    if (chart.leases.size() == leasesEach) {
      chart.untilMs = lease.endMs();
    }
  }

  List<JsonObject> data(Map<String, Long> slots) {
    List<JsonObject> sites = new ArrayList<>();
    NameOrder.sorted(charts)
        .forEach((site, chart) -> sites.add(data(site, slots.getOrDefault(site, 0L), chart)));
    return sites;
  }

  private JsonObject data(String site, long slots, Chart chart) {
    List<List<Object>> rows = new ArrayList<>();
    long[] rangesLeft = {(long) RANGES_PER_LEASE * leasesEach};
    SlotRanges.assign(
        chart.leases,
        (lease, ranges) -> {
          rangesLeft[0] -= ranges.size();
          if (rangesLeft[0] < 0) {
            chart.untilMs = Math.min(chart.untilMs, lease.startMs());
          } else {
            rows.add(row(lease, ranges));
          }
        });
    return new JsonObject()
        .with("site", site)
        .with("slots", slots)
        .with("leases", rows)
        .withOptional("until_ms", chart.untilMs == Long.MAX_VALUE ? null : chart.untilMs);
  }

  /** An id, a path, a start, an end and a width, and then the bounds of each range of slots. */
  private static List<Object> row(LeaseRow lease, List<SlotRanges.Range> ranges) {
    List<Object> row = new ArrayList<>();
    Collections.addAll(
        row,
        lease.id(),
        String.join(">", lease.via()),
        lease.startMs(),
        lease.endMs(),
        lease.slots());
    for (SlotRanges.Range range : ranges) {
      Collections.addAll(row, range.first(), range.end());
    }
    return row;
  }
}
