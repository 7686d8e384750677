package org.intergrid.cluster.stepped;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.intergrid.cluster.wire.ParcelSent;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.time.Times;

/**
 * Works out how far each node may run in each step of an epoch. A node may run until the earliest
 * time at which a message from another could reach it, so it crosses in one step a stretch of time
 * in which the others stay quiet.
 */
final class StepPlanner {
  private final Placement placement;
  private final long[] nextMs;
  private final long[] quietUntilMs;
  private final long[] earliestArrivalMs;
  private final long[] unsavedBytes;
  private final long[][] parcelsTo;
  private int awaited;
  private long work;
  private long reachedMs = Long.MIN_VALUE;
  private long steps;

  /** Begins by awaiting every node's first report. */
  StepPlanner(Placement placement) {
    this.placement = placement;
    int nodes = placement.getSteppersCount();
    nextMs = new long[nodes];
    quietUntilMs = new long[nodes];
    earliestArrivalMs = new long[nodes];
    Arrays.fill(earliestArrivalMs, Times.NEVER);
    unsavedBytes = new long[nodes];
    parcelsTo = new long[nodes][nodes];
    awaited = nodes;
  }

  /** Returns whether this was the last report of the step. */
  boolean take(StepReport report) {
    nextMs[report.getNode()] = report.getNextMs();
    quietUntilMs[report.getNode()] = report.getQuietUntilMs();
    unsavedBytes[report.getNode()] = report.getUnsavedBytes();
    work += report.getWorkChange();
    if (report.hasLastTurnMs()) {
      reachedMs = Math.max(reachedMs, report.getLastTurnMs() + 1);
    }
    for (ParcelSent parcel : report.getParcelsList()) {
      int to = parcel.getTo();
      parcelsTo[to][report.getNode()]++;
      earliestArrivalMs[to] = Math.min(earliestArrivalMs[to], parcel.getEarliestMs());
    }
    return --awaited == 0;
  }

  /** Grants the next step. Returns false if no node has a turn to settle before the limit. */
  boolean grant(long limitMs, BiConsumer<Integer, StepGrant> send) {
    for (int node = 0; node < nextMs.length; node++) {
      nextMs[node] = dueMs(node);
      quietUntilMs[node] = Math.min(quietUntilMs[node], earliestArrivalMs[node]);
      earliestArrivalMs[node] = Times.NEVER;
    }
    for (int node = 0; node < nextMs.length; node++) {
      long untilMs = limitMs;
      for (int other = 0; other < nextMs.length; other++) {
        if (other != node) {
          untilMs = Math.min(untilMs, Times.plus(quietUntilMs[other], placement.getLookaheadMs()));
        }
      }
      // A node that holds nobody back can settle its turns later, and more of them at once.
      if (nextMs[node] < untilMs && (quietUntilMs[node] < untilMs || untilMs == limitMs)) {
        awaited++;
        send.accept(node, grantTo(node).setUntilMs(untilMs).setWork(work).build());
      }
    }
    steps++;
    return awaited > 0;
  }

  /** Has every node save, once all have reached the checkpoint's cut. */
  void save(long checkpoint, BiConsumer<Integer, StepGrant> send) {
    Arrays.fill(unsavedBytes, 0);
    for (int node = 0; node < nextMs.length; node++) {
      send.accept(node, grantTo(node).setCheckpoint(checkpoint).build());
    }
  }

  private StepGrant.Builder grantTo(int node) {
    StepGrant.Builder grant = StepGrant.newBuilder().setEpoch(placement.getEpoch());
    for (long parcels : parcelsTo[node]) {
      grant.addParcels(parcels);
    }
    return grant;
  }

  private long dueMs(int node) {
    return Math.min(nextMs[node], earliestArrivalMs[node]);
  }

  boolean anythingDue() {
    for (int node = 0; node < nextMs.length; node++) {
      if (dueMs(node) != Times.NEVER) {
        return true;
      }
    }
    return false;
  }

  long work() {
    return work;
  }

  /** Every turn settled in this epoch was before this time. */
  long reachedMs() {
    return reachedMs;
  }

  long unsavedBytes() {
    long total = 0;
    for (long bytes : unsavedBytes) {
      total += bytes;
    }
    return total;
  }

  long steps() {
    return steps;
  }
}
