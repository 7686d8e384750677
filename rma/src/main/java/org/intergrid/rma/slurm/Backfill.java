package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SlurmBackfill;
import org.intergrid.protocol.wire.SlurmQos;
import org.jspecify.annotations.Nullable;

/**
 * One pass of backfill. In queue order, each job either starts on nodes that nobody ahead has
 * reserved, or reserves whole nodes for its own start.
 */
final class Backfill {
  /** Where and when a request is to start. */
  private record PlannedStart(NodeSet nodes, long startMs) {}

  /** A request that fitted on some nodes at once, after so many starts. */
  private record KnownFit(PartitionRequest request, NodeSet nodes, int starts) {}

  private final SlurmBook book;
  private final SlurmBackfill settings;
  private final PassNodes nodes;
  private final FutureStart future;
  private final ReservationTable table;
  private final long nowMs;
  private final long windowEndMs;
  private final Set<GroupArrival> plannedGroups = new HashSet<>();
  private @Nullable KnownFit known;

  Backfill(SlurmBook book, PassNodes nodes, FreeResources scratch) {
    this.book = book;
    this.nodes = nodes;
    settings = book.config.getBackfill();
    nowMs = nodes.nowMs;
    windowEndMs = Times.plus(nowMs, settings.getWindowMs());
    future = new FutureStart(book, nodes, scratch);
    table = new ReservationTable(book.table.size(), nowMs, windowEndMs);
  }

  /** Whether a waiting job is old and important enough to keep nodes from those behind it. */
  static boolean holdsOthersBack(PartitionRequest request, SlurmBackfill settings, long nowMs) {
    return nowMs - request.job.submitMs() >= settings.getReserveAfterMs()
        && (request.priority >= settings.getReservePriority()
            || settings.getReservePriority() == 0);
  }

  void run(List<PartitionRequest> queue) {
    List<PartitionRequest> examined = BackfillDepth.examined(book, queue, nowMs);
    long mostStarts =
        settings.getMaxStarts() == 0
            ? Long.MAX_VALUE
            : (long) nodes.starts() + settings.getMaxStarts();
    // Reservations matter only to a job behind them that could start now, and a job that cannot
    // will not later in the pass. So the pass ends with the last such job.
    int last = examined.size() - 1;
    for (int at = 0; nodes.starts() < mostStarts; at++) {
      while (last >= at && !couldStart(examined.get(last))) {
        last--;
      }
      if (last < at) {
        return;
      }
      PartitionRequest request = examined.get(at);
      if (!request.waiting || request.isAtLimit()) {
        continue;
      } else if (!request.isInGroup()) {
        examine(request);
      } else if (plannedGroups.add(request.group())) {
        examineGroup(JobGroups.eligible(book, request, nowMs));
      }
    }
  }

  private boolean couldStart(PartitionRequest request) {
    if (known != null
        && known.request.equals(request)
        && known.starts == nodes.starts()
        && !table.overlaps(known.nodes, nowMs, Times.plus(request.endMs(nowMs), 1))) {
      return true;
    }
    boolean fits =
        request.waiting && !request.isAtLimit() && nodes.fitsNow(request, openNow(request));
    known = fits ? new KnownFit(request, nodes.selection.chosen(), nodes.starts()) : null;
    return fits;
  }

  private NodeSet openNow(PartitionRequest request) {
    return table.unreserved(request.nodes, nowMs, request.endMs(nowMs));
  }

  private boolean reserves(PartitionRequest request) {
    return !request.has(SlurmQos.Flag.NO_RESERVE) && holdsOthersBack(request, settings, nowMs);
  }

  private void examine(PartitionRequest request) {
    if (nodes.fitsNow(request, openNow(request))) {
      nodes.start(request);
    } else if (reserves(request)) {
      PlannedStart planned = plan(request, request.nodes, nowMs);
      if (planned != null) {
        reserve(request, planned.nodes, planned.startMs);
      }
    }
  }

  private void examineGroup(List<PartitionRequest> group) {
    if (group.isEmpty() || nodes.startTogether(group, this::openNow) || !reserves(group.get(0))) {
      return;
    }
    // A job that can start only later moves the whole group there.
    long startMs = nowMs;
    List<NodeSet> places = new ArrayList<>();
    while (places.size() < group.size()) {
      PartitionRequest member = group.get(places.size());
      NodeSet among = member.nodes.copy();
      places.forEach(among::removeAll);
      PlannedStart planned = plan(member, among, startMs);
      if (planned == null) {
        return;
      } else if (planned.startMs > startMs && !places.isEmpty()) {
        places.clear();
      } else {
        places.add(planned.nodes);
      }
      startMs = planned.startMs;
    }
    for (int i = 0; i < group.size(); i++) {
      reserve(group.get(i), places.get(i), startMs);
    }
  }

  /**
   * A start from some time on that keeps clear of the reservations. Null if the window has none.
   */
  private @Nullable PlannedStart plan(PartitionRequest request, NodeSet among, long earliestMs) {
    long fromMs = earliestMs;
    while (fromMs <= windowEndMs && fromMs != Times.NEVER) {
      ReservationTable.OpenNodes open = table.open(among, fromMs, request.endMs(fromMs));
      long latestMs = Math.min(open.laterMs(), windowEndMs);
      long startMs =
          open.nodes().size() < request.fewestNodes
              ? Times.NEVER
              : Math.max(fromMs, future.find(request, open.nodes(), fromMs, latestMs));
      if (startMs > latestMs || startMs == Times.NEVER) {
        fromMs = open.laterMs();
        continue;
      }
      NodeSet chosen = nodes.selection.chosen();
      if (startMs == fromMs || !table.overlaps(chosen, rounded(startMs), endOf(request, startMs))) {
        return new PlannedStart(chosen, startMs);
      }
      fromMs = startMs;
    }
    return null;
  }

  private void reserve(PartitionRequest request, NodeSet chosen, long startMs) {
    table.reserve(chosen, rounded(startMs), endOf(request, startMs));
  }

  /** A reservation that rounding would leave empty lasts one step. */
  private long endOf(PartitionRequest request, long startMs) {
    return Math.max(
        rounded(request.endMs(startMs)), Times.plus(rounded(startMs), settings.getResolutionMs()));
  }

  private long rounded(long atMs) {
    return atMs - Math.floorMod(atMs, settings.getResolutionMs());
  }
}
