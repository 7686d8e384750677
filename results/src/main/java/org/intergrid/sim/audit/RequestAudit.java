package org.intergrid.sim.audit;

import static org.intergrid.sim.audit.Violation.seconds;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SubmitDve;
import org.jspecify.annotations.Nullable;

/** What one live request asked for, and what the sites say that it had. */
final class RequestAudit {
  final SubmitDve submitted;
  private final List<BootedSpan> stints = new ArrayList<>(1);
  private final List<Shrink> shrinks = new ArrayList<>(0);
  private final List<String> received = new ArrayList<>(1);
  private List<String> lost = List.of();

  private record Shrink(long atMs, int slots) {}

  RequestAudit(SubmitDve submitted) {
    this.submitted = submitted;
  }

  void received(String permissionId) {
    received.add(permissionId);
  }

  /**
   * The slots of a lost attempt may work on until word reaches their site, but count for nothing.
   */
  void attemptLost() {
    lost = List.copyOf(received);
    stints.clear();
  }

  void held(String permissionId, BootedSpan stint) {
    if (!lost.contains(permissionId)) {
      stints.add(stint);
    }
  }

  void resized(long atMs, int slots) {
    if (slots < allowedAt(atMs, Integer.MAX_VALUE)) {
      shrinks.add(new Shrink(atMs, slots));
    }
  }

  /** The fewest slots that will do at a time, given what would do had it never been resized. */
  private int allowedAt(long atMs, int slots) {
    int fewest = slots;
    for (Shrink shrink : shrinks) {
      fewest = shrink.atMs <= atMs ? Math.min(fewest, shrink.slots) : fewest;
    }
    return fewest;
  }

  /** Why this completion is not what was asked for, or null if it is. */
  @Nullable String shortcoming(JobEnded end) {
    RequestSpec spec = submitted.getSpec();
    if (!end.hasStartMs()) {
      return "without starting";
    }
    int least = spec.getMinSlots() > 0 ? spec.getMinSlots() : spec.getSlots();
    if (end.getSlots() < allowedAt(end.getEndMs(), least)) {
      return "after starting with " + end.getSlots() + " slots of the " + least + " it needs";
    }
    List<BootedSpan> run = new ArrayList<>(stints.size());
    for (BootedSpan stint : stints) {
      boolean overlaps = stint.startMs < end.getEndMs() && stint.endMs > end.getStartMs();
      boolean covers = stint.startMs <= end.getStartMs() && stint.endMs >= end.getEndMs();
      if (overlaps || covers) {
        run.add(stint);
      }
    }
    if (run.isEmpty()) {
      return "though no site ran it then";
    }
    String problem = misplaced(run, spec);
    if (problem == null) {
      problem = shortOfSlots(run, end);
    }
    return problem != null ? problem : tooBrief(run, end, spec);
  }

  private static @Nullable String misplaced(List<BootedSpan> run, RequestSpec spec) {
    String first = run.get(0).site;
    SlotNeeds needs = spec.getNeeds();
    for (BootedSpan stint : run) {
      if (!stint.site.equals(first)
          && spec.getPlacement() != Placement.ANYWHERE
          && (spec.getPlacement() == Placement.SINGLE_SITE
              || !Address.gridOf(stint.site).equals(Address.gridOf(first)))) {
        return "across " + first + " and " + stint.site + ", against its placement";
      }
      if (needs.getSitesCount() + needs.getGridsCount() > 0
          && !needs.getSitesList().contains(stint.site)
          && !needs.getGridsList().contains(Address.gridOf(stint.site))) {
        return "at " + stint.site + ", which it had ruled out";
      }
    }
    return null;
  }

  private @Nullable String shortOfSlots(List<BootedSpan> run, JobEnded end) {
    TreeMap<Long, Long> changes = new TreeMap<>();
    changes.put(end.getStartMs(), 0L);
    for (BootedSpan stint : run) {
      changes.merge(Math.max(stint.startMs, end.getStartMs()), (long) stint.slots, Long::sum);
      if (stint.endMs < end.getEndMs()) {
        changes.merge(stint.endMs, (long) -stint.slots, Long::sum);
      }
    }
    long held = 0;
    for (Map.Entry<Long, Long> change : changes.entrySet()) {
      held += change.getValue();
      int needed = allowedAt(change.getKey(), end.getSlots());
      if (held < needed) {
        return "with " + held + " of its " + needed + " slots at " + seconds(change.getKey());
      }
    }
    return null;
  }

  private static @Nullable String tooBrief(List<BootedSpan> run, JobEnded end, RequestSpec spec) {
    if (spec.getTaskMsCount() > 0) {
      return null;
    }
    for (Service service : spec.getServicesList()) {
      if (service.getAwaited()) {
        return null;
      }
    }
    long workMs =
        spec.hasRunMs() ? Math.min(spec.getRunMs(), spec.getDurationMs()) : spec.getDurationMs();
    // The parts that it began with set its pace, and the slowest of them at that.
    double speed = Double.MAX_VALUE;
    for (BootedSpan stint : run) {
      speed = stint.startMs <= end.getStartMs() ? Math.min(speed, stint.speed) : speed;
    }
    return workMs == Long.MAX_VALUE ? null : tooBrief(end, workMs, speed);
  }

  static @Nullable String tooBrief(JobEnded end, long workMs, double speed) {
    long neededMs = (long) (workMs / speed);
    long ranMs = end.getEndMs() - end.getStartMs();
    return ranMs >= neededMs ? null : "after " + seconds(ranMs) + " of its " + seconds(neededMs);
  }
}
