package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.NameOrder;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Gathers what a run's charts need, in memory that does not grow with its jobs. */
public final class RunCharts implements RowSink {
  private static final int MOST_GRIDS = 24;

  private final RunInfo info;
  private final Map<String, ChartedSite> sites = new HashMap<>();
  private final Map<String, Activity> grids = new HashMap<>();
  private Activity all = new Activity(0);
  private GanttCharts ganttCharts = new GanttCharts(0);
  private long originMs;
  private long endMs;

  private static final class ChartedSite {
    int usable;
    @Nullable Activity grid;
  }

  public RunCharts(RunInfo info) {
    this.info = info;
  }

  @Override
  public void begin(long atMs, Iterable<String> gridNames) {
    originMs = atMs;
    endMs = atMs;
    all = new Activity(atMs);
    ganttCharts = new GanttCharts(sites.size());
    TreeSet<String> ordered = new TreeSet<>(NameOrder.NATURAL);
    gridNames.forEach(ordered::add);
    for (String name : ordered) {
      if (ordered.size() > 1 && grids.size() < MOST_GRIDS) {
        grids.put(name, new Activity(atMs));
      }
    }
    for (Map.Entry<String, ChartedSite> site : sites.entrySet()) {
      site.getValue().grid = grids.get(Address.gridOf(site.getKey()));
      changeCapacity(site.getValue(), atMs, site.getValue().usable);
    }
  }

  @Override
  public void capacity(String name, long atMs, int usable) {
    ChartedSite site = sites.computeIfAbsent(name, unused -> new ChartedSite());
    changeCapacity(site, atMs, usable - site.usable);
    site.usable = usable;
  }

  private void changeCapacity(ChartedSite site, long atMs, int by) {
    all.capacityChanged(atMs, by);
    if (site.grid != null) {
      site.grid.capacityChanged(atMs, by);
    }
  }

  @Override
  public void job(JobEnded job) {
    endMs = Math.max(endMs, job.getEndMs());
    boolean measured = info.measures(job.getSubmitMs());
    all.ended(job, measured);
    Activity grid = grids.get(job.getGrid());
    if (grid != null) {
      grid.ended(job, measured);
    }
  }

  @Override
  public void lease(LeaseRow lease) {
    endMs = Math.max(endMs, lease.endMs());
    all.provided(lease);
    ChartedSite site = sites.get(lease.site());
    if (site != null && site.grid != null) {
      site.grid.provided(lease);
    }
    ganttCharts.add(lease);
  }

  /** The charts' part of the report's data. */
  JsonObject data(Summary summary) {
    List<JsonObject> activity = new ArrayList<>();
    activity.add(all.data("All grids", endMs));
    NameOrder.sorted(grids).forEach((name, grid) -> activity.add(grid.data(name, endMs)));
    return new JsonObject()
        .with("origin_ms", originMs)
        .with("end_ms", endMs)
        .with("wait_bounds_ms", Activity.WAIT_BOUNDS_MS)
        .with("activity", activity)
        .with("gantts", ganttCharts.data(summary.slots()));
  }
}
