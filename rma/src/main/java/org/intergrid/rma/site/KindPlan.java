package org.intergrid.rma.site;

import java.util.Arrays;
import java.util.List;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;

/**
 * The free cores of each kind of node over time: a plan that is cheap enough for every estimate.
 */
public final class KindPlan {
  private final NodeTable table;
  private final SlotProfile[] cores;

  KindPlan(NodeTable table) {
    this(table, new SlotProfile[table.kinds().size()]);
    Arrays.setAll(
        cores, kind -> new SlotProfile(table.count(kind) * table.kinds().get(kind).getCores()));
  }

  private KindPlan(NodeTable table, SlotProfile[] cores) {
    this.table = table;
    this.cores = cores;
  }

  public KindPlan copy() {
    return new KindPlan(
        table, Arrays.stream(cores).map(SlotProfile::copy).toArray(SlotProfile[]::new));
  }

  void forget(long beforeMs) {
    for (SlotProfile kind : cores) {
      kind.forget(beforeMs);
    }
  }

  public SlotProfile cores(int kind) {
    return cores[kind];
  }

  /** The free cores of all kinds, from a time on. */
  public SlotProfile total(long fromMs) {
    SlotProfile total = cores[0].copy();
    for (int kind = 1; kind < cores.length; kind++) {
      total = SlotProfile.combine(total, cores[kind], fromMs, Integer::sum);
    }
    return total;
  }

  /** Adds the cores of some shares over a window, or with a sign of -1 takes them. */
  public void add(List<NodeShare> shares, long startMs, long endMs, int sign) {
    int[] sums = new int[cores.length];
    for (NodeShare share : shares) {
      sums[table.get(share.getNode()).kind()] += share.getCores();
    }
    for (int kind = 0; kind < cores.length; kind++) {
      cores[kind].add(startMs, endMs, sign * sums[kind]);
    }
  }

  /**
   * Takes cores for a job at its earliest fit, in the kind that has room first. One that is too
   * wide for any kind fills those that suit it, in turn.
   */
  public void plan(int slots, JobResources wanted, long fromMs, long spanMs) {
    int best = -1;
    long bestMs = Times.NEVER;
    for (int rank = 0; rank < cores.length && bestMs > fromMs; rank++) {
      int kind = table.kindByWeight(rank);
      long startMs =
          usable(kind, wanted) < slots
              ? Times.NEVER
              : cores[kind].earliestMove(fromMs, bestMs, spanMs, taken(kind, slots, wanted));
      if (startMs < bestMs) {
        best = kind;
        bestMs = startMs;
      }
    }
    if (best >= 0) {
      cores[best].add(bestMs, Times.plus(bestMs, spanMs), -taken(best, slots, wanted));
    } else {
      planAcrossKinds(slots, wanted, fromMs, spanMs);
    }
  }

  private void planAcrossKinds(int slots, JobResources wanted, long fromMs, long spanMs) {
    int[] taken = new int[cores.length];
    int left = slots;
    for (int rank = 0; rank < cores.length && left > 0; rank++) {
      int kind = table.kindByWeight(rank);
      int here = Math.min(left, usable(kind, wanted));
      taken[kind] = here == 0 ? 0 : taken(kind, here, wanted);
      left -= here;
    }
    long startMs = fromMs;
    for (long triedMs = Long.MIN_VALUE; startMs != triedMs && startMs != Times.NEVER; ) {
      triedMs = startMs;
      for (int kind = 0; kind < cores.length && startMs != Times.NEVER; kind++) {
        startMs =
            taken[kind] == 0 ? startMs : cores[kind].earliestFit(startMs, spanMs, taken[kind]);
      }
    }
    for (int kind = 0; kind < cores.length; kind++) {
      cores[kind].add(startMs, Times.plus(startMs, spanMs), -taken[kind]);
    }
  }

  /** The most slots that a job could have of a kind. */
  private int usable(int kind, JobResources wanted) {
    int nodes =
        wanted.getNodes() == 0 ? table.count(kind) : Math.min(wanted.getNodes(), table.count(kind));
    return nodes * NodeFit.mostCores(table.kinds().get(kind), wanted);
  }

  /** The cores that so many slots take of a kind that could give them. */
  private int taken(int kind, int slots, JobResources wanted) {
    if (!wanted.getExclusive()) {
      return slots;
    }
    NodeKind like = table.kinds().get(kind);
    int nodes =
        Math.max(
            NodeFit.nodeCount(slots, wanted), (slots - 1) / NodeFit.mostCores(like, wanted) + 1);
    return Math.min(nodes, table.count(kind)) * like.getCores();
  }
}
