package org.intergrid.sim.scenario;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.jobs.WorkloadJob;

/** Notices a lender whose log ends long before another grid's, and so looks like free capacity. */
public final class UnequalLogs {
  private static final double NEARLY_EQUAL = 0.9;

  private record LogEnd(String grid, long atMs, Place place) {}

  private UnequalLogs() {}

  /** Whether two spans differ by enough to flatter lending. */
  public static boolean differ(long shorterMs, long longerMs) {
    return shorterMs < NEARLY_EQUAL * longerMs;
  }

  static Optional<String> warning(Scenario scenario, Collection<Arrivals> workloads) {
    if ((scenario.contracts().isEmpty() && scenario.central() == null) || !overlaid(workloads)) {
      return Optional.empty();
    }
    Collection<LogEnd> ends = ends(workloads, Math.min(scenario.untilMs(), scenario.measureToMs()));
    Set<String> lenders = new HashSet<>();
    scenario.contracts().forEach(contract -> lenders.add(contract.getLender()));
    LogEnd last = ends.stream().max(Comparator.comparingLong(LogEnd::atMs)).orElseThrow();
    return ends.stream()
        .filter(end -> scenario.central() != null || lenders.contains(end.grid()))
        .min(Comparator.comparingLong(LogEnd::atMs))
        .filter(first -> differ(first.atMs(), last.atMs()))
        .map(
            first ->
                ("%s: warning: the logs have unequal spans: that of %s ends after %s and that of %s"
                        + " after %s, so %2$s then looks like free capacity; cut them to a common"
                        + " span with 'until: %6$s', or 'init --common-span'")
                    .formatted(
                        first.place(),
                        first.grid(),
                        Figures.roughDuration(first.atMs() / 1000.0),
                        last.grid(),
                        Figures.roughDuration(last.atMs() / 1000.0),
                        Figures.duration(first.atMs() / 1000 * 1000 + 1000)));
  }

  /**
   * The parts of one log, on one clock, did happen together. Logs that are cut to windows of one
   * length may only be quiet at the end.
   */
  private static boolean overlaid(Collection<Arrivals> workloads) {
    Set<List<Object>> clocks = new HashSet<>();
    Set<Double> windowsMs = new HashSet<>();
    for (Arrivals arrivals : workloads) {
      if (arrivals.entry().source() instanceof WorkloadEntry.Replay replay) {
        TraceOptions cut = replay.options();
        boolean open = cut.toMs() == Times.NEVER || cut.load() > 0;
        windowsMs.add(
            open ? Double.POSITIVE_INFINITY : (cut.toMs() - cut.fromMs()) / cut.loadScale());
        clocks.add(
            List.of(
                replay.file(),
                cut.origin(),
                cut.fromMs(),
                cut.toMs(),
                cut.loadScale(),
                cut.load()));
      }
    }
    return clocks.size() > 1
        && (windowsMs.size() > 1 || windowsMs.contains(Double.POSITIVE_INFINITY));
  }

  /** When each grid's logs submit their last job that counts. */
  private static Collection<LogEnd> ends(Collection<Arrivals> workloads, long untilMs) {
    Map<String, LogEnd> ends = new LinkedHashMap<>();
    for (Arrivals arrivals : workloads) {
      if (arrivals.entry().source() instanceof WorkloadEntry.Replay) {
        long lastMs = 0;
        for (Iterator<WorkloadJob> jobs = arrivals.jobs().iterator();
            jobs.hasNext() && lastMs < untilMs; ) {
          lastMs = Math.min(jobs.next().submitMs(), untilMs);
        }
        String owner = arrivals.owner().name();
        String grid = arrivals.local() ? Address.gridOf(owner) : owner;
        ends.merge(
            grid,
            new LogEnd(grid, lastMs, arrivals.entry().place()),
            (one, other) -> one.atMs() >= other.atMs() ? one : other);
      }
    }
    return ends.values();
  }
}
