package org.intergrid.sim.audit;

import static org.intergrid.sim.audit.Violation.seconds;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.TasksProgressed;
import org.intergrid.sim.audit.tables.ShortLists;
import org.jspecify.annotations.Nullable;

/** What one live request asked for, and what the sites say that it had. */
final class RequestAudit {
  final SubmitDve submitted;

  /** Whether it has had slots in another deployment, whose auditor has the leases. */
  boolean abroad;

  // These follow from its message, which by the request's end has long left the processor's cache.
  final boolean overflowed;
  private final int leastSlots;
  private final boolean namesItsSites;

  /** How long it must run at speed 1, or NEVER if something else says when it is done. */
  private final long workMs;

  private List<BootedSpan> bootedSpans = List.of();
  private List<Shrink> shrinks = List.of();
  private List<String> received = List.of();
  private List<String> lost = List.of();
  private List<RedeemedPlace> redeemed = List.of();

  /** Null unless it takes checkpoints. */
  private final @Nullable CheckpointAudit checkpoints;

  /** The start of the present attempt, as its manager tells it, if it takes checkpoints. */
  private @Nullable DveStarted started;

  private record Shrink(long atMs, int slots) {}

  /** Which of a demand's places has been redeemed. */
  private record RedeemedPlace(String demandId, int move) {}

  /** From this time it held only so many of the slots that it needed. */
  private record Gap(long atMs, long held, int needed) {}

  RequestAudit(SubmitDve submitted) {
    this.submitted = submitted;
    RequestSpec spec = submitted.getSpec();
    overflowed = !submitted.getHomeSite().isEmpty();
    leastSlots = spec.getMinSlots() > 0 ? spec.getMinSlots() : spec.getSlots();
    namesItsSites = spec.getNeeds().getSitesCount() + spec.getNeeds().getGridsCount() > 0;
    workMs = workMs(spec);
    checkpoints = spec.hasCheckpoint() ? new CheckpointAudit(spec) : null;
  }

  private static long workMs(RequestSpec spec) {
    boolean timed = spec.getTaskMsCount() == 0;
    for (int i = 0; i < spec.getServicesCount(); i++) {
      timed &= !spec.getServices(i).getAwaited();
    }
    if (!timed) {
      return Times.NEVER;
    }
    return spec.hasRunMs() ? Math.min(spec.getRunMs(), spec.getDurationMs()) : spec.getDurationMs();
  }

  /** Notes a redemption, and returns whether all of that demand's are parts of the same place. */
  boolean redeemsOnePlace(String demandId, int move) {
    for (int i = redeemed.size() - 1; i >= 0; i--) {
      if (redeemed.get(i).demandId.equals(demandId)) {
        return redeemed.get(i).move == move;
      }
    }
    redeemed = ShortLists.plus(redeemed, new RedeemedPlace(demandId, move));
    return true;
  }

  void received(String permissionId) {
    received = ShortLists.plus(received, permissionId);
  }

  void started(DveStarted start) {
    started = checkpoints == null ? null : start;
  }

  void progressed(TasksProgressed progress, long atMs) {
    if (checkpoints != null) {
      checkpoints.progressed(
          progress, atMs, bootedSpans.stream().mapToDouble(booted -> booted.speed).max().orElse(0));
    }
  }

  /**
   * The slots of a lost attempt may work on until word reaches their site, but count for nothing.
   */
  void attemptLost(long atMs) {
    if (checkpoints != null && started != null) {
      keep(checkpoints, started, atMs);
    }
    started = null;
    lost = List.copyOf(received);
    bootedSpans = List.of();
  }

  /** A lost attempt's work counts for as long as the sites gave it all that it had to have. */
  private void keep(CheckpointAudit kept, DveStarted start, long lostMs) {
    RequestSpec spec = submitted.getSpec();
    long startMs = start.getAtMs();
    List<BootedSpan> run = during(startMs, lostMs);
    long endMs = startMs;
    if (spec.getTaskMsCount() > 0) {
      // Tasks go on in whatever slots are left.
      for (BootedSpan booted : run) {
        endMs = Math.max(endMs, Math.min(lostMs, booted.endMs));
      }
    } else if (!run.isEmpty()
        && misplaced(run) == null
        && start.getSlots() >= allowedAt(lostMs, leastSlots)) {
      Gap gap = firstGap(run, startMs, lostMs, start.getSlots());
      endMs = gap == null ? lostMs : gap.atMs;
    }
    kept.lost(startMs, endMs, endMs > startMs ? pace(run, startMs) : 1);
  }

  void held(String permissionId, BootedSpan booted) {
    if (!lost.contains(permissionId)) {
      bootedSpans = ShortLists.plus(bootedSpans, booted);
    }
  }

  void resized(long atMs, int slots) {
    if (slots < allowedAt(atMs, Integer.MAX_VALUE)) {
      shrinks = ShortLists.plus(shrinks, new Shrink(atMs, slots));
    }
  }

  /**
   * The fewest slots that the request may have at a time: {@code slots}, or less after a shrink.
   */
  private int allowedAt(long atMs, int slots) {
    int fewest = slots;
    for (int i = 0; i < shrinks.size(); i++) {
      Shrink shrink = shrinks.get(i);
      fewest = shrink.atMs <= atMs ? Math.min(fewest, shrink.slots) : fewest;
    }
    return fewest;
  }

  /** Why this completion is not what was asked for, or null if it is. */
  @Nullable String shortcoming(JobEnded end) {
    if (!end.hasStartMs()) {
      return "without starting";
    }

    if (end.getSlots() < allowedAt(end.getEndMs(), leastSlots)) {
      return "after starting with " + end.getSlots() + " slots of the " + leastSlots + " it needs";
    }
    List<BootedSpan> run = during(end.getStartMs(), end.getEndMs());
    if (run.isEmpty()) {
      return "though no site ran it then";
    }
    String problem = misplaced(run);
    if (problem == null) {
      problem = shortOfSlots(run, end);
    }
    if (problem == null) {
      problem = tooBrief(run, end);
    }
    return problem != null || checkpoints == null ? problem : checkpoints.overclaimed(end);
  }

  private List<BootedSpan> during(long startMs, long endMs) {
    List<BootedSpan> run = List.of();
    for (BootedSpan booted : bootedSpans) {
      boolean overlaps = booted.startMs < endMs && booted.endMs > startMs;
      if (overlaps || booted.covers(startMs, endMs)) {
        run = ShortLists.plus(run, booted);
      }
    }
    return run;
  }

  private @Nullable String misplaced(List<BootedSpan> run) {
    if (run.size() == 1 && !namesItsSites) {
      return null;
    }
    RequestSpec spec = submitted.getSpec();
    String first = run.get(0).site;
    SlotNeeds needs = spec.getNeeds();
    for (BootedSpan booted : run) {
      if (!booted.site.equals(first)
          && spec.getPlacement() != Placement.ANYWHERE
          && (spec.getPlacement() == Placement.SINGLE_SITE
              || !Address.gridOf(booted.site).equals(Address.gridOf(first)))) {
        return "across " + first + " and " + booted.site + ", against its placement";
      }
      if (namesItsSites
          && !needs.getSitesList().contains(booted.site)
          && !needs.getGridsList().contains(Address.gridOf(booted.site))) {
        return "at " + booted.site + ", which it had ruled out";
      }
    }
    return null;
  }

  private @Nullable String shortOfSlots(List<BootedSpan> run, JobEnded end) {
    Gap gap = firstGap(run, end.getStartMs(), end.getEndMs(), end.getSlots());
    return gap == null
        ? null
        : "with " + gap.held + " of its " + gap.needed + " slots at " + seconds(gap.atMs);
  }

  private @Nullable Gap firstGap(List<BootedSpan> run, long startMs, long endMs, int slots) {
    BootedSpan first = run.get(0);
    if (first.slots >= slots && first.covers(startMs, endMs)) {
      return null;
    }
    TreeMap<Long, Long> changes = new TreeMap<>();
    changes.put(startMs, 0L);
    for (BootedSpan booted : run) {
      changes.merge(Math.max(booted.startMs, startMs), (long) booted.slots, Long::sum);
      if (booted.endMs < endMs) {
        changes.merge(booted.endMs, (long) -booted.slots, Long::sum);
      }
    }
    long held = 0;
    for (Map.Entry<Long, Long> change : changes.entrySet()) {
      held += change.getValue();
      int needed = allowedAt(change.getKey(), slots);
      if (held < needed) {
        return new Gap(change.getKey(), held, needed);
      }
    }
    return null;
  }

  private @Nullable String tooBrief(List<BootedSpan> run, JobEnded end) {
    if (workMs == Times.NEVER) {
      return null;
    }
    double speed = pace(run, end.getStartMs());
    return checkpoints == null
        ? tooBrief(end, workMs, speed)
        : checkpoints.tooBrief(end, workMs, speed);
  }

  /** The work runs at the speed of the slowest site among those that it started on. */
  private static double pace(List<BootedSpan> run, long startMs) {
    double speed = Double.MAX_VALUE;
    for (BootedSpan booted : run) {
      speed = booted.startMs <= startMs ? Math.min(speed, booted.speed) : speed;
    }
    return speed;
  }

  static @Nullable String tooBrief(JobEnded end, long workMs, double speed) {
    long neededMs = (long) (workMs / speed);
    long ranMs = end.getEndMs() - end.getStartMs();
    return ranMs >= neededMs ? null : "after " + seconds(ranMs) + " of its " + seconds(neededMs);
  }
}
