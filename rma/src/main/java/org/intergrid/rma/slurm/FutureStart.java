package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.nodes.CoreOffers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;

/**
 * Finds when running work will have left room for a job, as Slurm's {@code _will_run_test} does. It
 * frees that work in the order of its limits, in batches that grow, and tries the job after each.
 * So the start that it finds is often later than the earliest.
 */
final class FutureStart {
  private static final long FIRST_BATCH_MS = 30 * Times.SECOND;

  private final PassNodes nodes;
  private final FreeResources future;
  private final List<Footprint> running;
  private final long stepMs;
  private final int mostCores;

  FutureStart(SlurmBook book, PassNodes nodes, FreeResources scratch) {
    this.nodes = nodes;
    future = scratch;
    running = book.endings;
    stepMs = book.config.getBackfill().getWindowStepMs();
    mostCores = book.table.kinds().stream().mapToInt(NodeKind::getCores).max().orElse(0);
  }

  /**
   * When a request fits on some of these nodes, or NEVER if not by {@code latestMs}. The selection
   * then holds its place.
   *
   * @param fromMs it will not start before this
   */
  long find(PartitionRequest request, NodeSet among, long fromMs, long latestMs) {
    if (nodes.fitsNow(request, among)) {
      return nodes.nowMs;
    }
    future.reset(nodes.free);
    List<Footprint> endings = withHolds(request.endMs(fromMs));
    CoreOffers offers = new CoreOffers(request.job.slots(), request.wanted, mostCores);
    NodeSet roomy = among.copy().retainAll(future.withCores());
    for (int node = roomy.next(0); node >= 0; node = roomy.next(node + 1)) {
      offers.add(future.offer(node, request.wanted), 1);
    }
    long windowMs = FIRST_BATCH_MS;
    long baseMs = Times.NEVER;
    long lastEndMs = Times.NEVER;
    for (int at = 0; at < endings.size(); at++) {
      Footprint work = endings.get(at);
      boolean last = at + 1 == endings.size();
      if (release(work, among, request.wanted, offers)) {
        lastEndMs = work.endMs;
        if (lastEndMs > latestMs) {
          return Times.NEVER;
        }
        if (baseMs == Times.NEVER) {
          baseMs = Times.roundUp(Times.plus(lastEndMs, 1), FIRST_BATCH_MS);
        }
      } else if (!last) {
        continue;
      }
      if (lastEndMs == Times.NEVER) {
        return Times.NEVER;
      }
      long nextMs = last ? Times.NEVER : endings.get(at + 1).endMs;
      if (nextMs == Times.NEVER || nextMs > Times.plus(baseMs, windowMs)) {
        if (offers.suffice() && choose(request, among)) {
          return Math.max(lastEndMs, nodes.nowMs + 1);
        }
        windowMs = widened(windowMs, Times.minus(nextMs, Math.min(baseMs, nextMs)));
      }
    }
    return Times.NEVER;
  }

  private boolean choose(PartitionRequest request, NodeSet among) {
    return nodes.selection.choose(
        request,
        among.copy().retainAll(future.withCores()),
        node -> future.offer(node, request.wanted));
  }

  /** The next window that reaches so far. */
  private long widened(long windowMs, long reachMs) {
    if (stepMs > 0) {
      return Times.plus(windowMs, Times.roundUp(Math.max(1, reachMs - windowMs), stepMs));
    }
    long widerMs = windowMs;
    do {
      widerMs = Times.plus(widerMs, widerMs);
    } while (widerMs < reachMs);
    return widerMs;
  }

  /** Frees what some work has of these nodes, and returns whether it has any. */
  private boolean release(Footprint work, NodeSet among, JobResources wanted, CoreOffers offers) {
    boolean any = false;
    for (int i = 0; i < work.nodes.length; i++) {
      int node = work.nodes[i];
      if (among.has(node)) {
        any = true;
        offers.add(future.offer(node, wanted), -1);
        future.add(work, i, 1);
        offers.add(future.offer(node, wanted), 1);
      }
    }
    return any;
  }

  /** All that is to end. A hold that begins before a time counts as running from now on. */
  private List<Footprint> withHolds(long beforeMs) {
    if (nodes.holds.isEmpty()) {
      return running;
    }
    List<Footprint> endings = new ArrayList<>(running);
    for (Footprint hold : nodes.holds) {
      if (hold.startMs < beforeMs) {
        future.take(hold);
        endings.add(hold);
      }
    }
    endings.sort(Comparator.comparingLong(work -> work.endMs));
    return endings;
  }
}
