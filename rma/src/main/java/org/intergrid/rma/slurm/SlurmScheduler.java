package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SlurmMain;
import org.intergrid.protocol.wire.SlurmPassesPlanned;

/**
 * Runs Slurm's passes when they are due. Slurm's timers tick all the time, but a pass that follows
 * no change starts nothing. So a pass is planned only for the first tick after a change.
 */
public final class SlurmScheduler {
  private static final long DIGEST_FACTOR = 0x9E3779B97F4A7C15L;

  private final SlurmBook book;

  // Scratch space for passes, which carries nothing from one to the next.
  private final FreeResources freeNow;
  private final FreeResources freeLater;
  private final NodeSelection selection;

  public SlurmScheduler(SlurmBook book) {
    this.book = book;
    freeNow = new FreeResources(book.table);
    freeLater = new FreeResources(book.table);
    selection = new NodeSelection(book.table);
  }

  /** Whether it was made for this book. A site has a new one after its settings change. */
  public boolean serves(SlurmBook other) {
    return book == other;
  }

  public void onArrival(Context context) {
    planAfterChange(true, context);
  }

  /** A job or lease has ended, or the nodes at hand have changed. */
  public void onChange(Context context) {
    planAfterChange(book.config.getMain().getDefer(), context);
  }

  private void planAfterChange(boolean delayed, Context context) {
    if (book.hasWaiting()) {
      long nowMs = context.nowMs();
      SlurmPassesPlanned.Builder passes = book.passes.toBuilder();
      long quickMs = delayed ? Math.max(nowMs, passes.getRestedMs()) : nowMs;
      passes.setQuickMs(Math.min(passes.getQuickMs(), quickMs)).setReviewedOrder(0);
      planTicks(passes, nowMs);
      record(passes, context);
    }
  }

  /** Plans both periodic passes for their first ticks from a time on. */
  private void planTicks(SlurmPassesPlanned.Builder passes, long fromMs) {
    passes.setFullMs(
        Math.min(passes.getFullMs(), Times.roundUp(fromMs, book.config.getMain().getIntervalMs())));
    if (book.config.hasBackfill()) {
      long tickMs = Times.roundUp(fromMs, book.config.getBackfill().getIntervalMs());
      passes.setBackfillMs(Math.min(passes.getBackfillMs(), tickMs));
    }
  }

  /** Runs the passes that are due. All else that happens at this instant must have happened. */
  public void onWake(SlurmSite site, Context context) {
    long nowMs = context.nowMs();
    SlurmPassesPlanned.Builder passes = book.passes.toBuilder();

    JobGroups.rejectImpossible(book, site);
    PassNodes nodes = new PassNodes(book, site, nowMs, freeNow, selection);
    List<PartitionRequest> queue = book.queue.at(nowMs);
    if (passes.getReviewMs() <= nowMs) {
      long order = digest(queue, nowMs);
      if (order != passes.getReviewedOrder()) {
        planTicks(passes.setReviewedOrder(order), nowMs);
      }
    }
    if (Math.min(passes.getQuickMs(), passes.getFullMs()) <= nowMs) {
      SlurmMain main = book.config.getMain();
      int depth = passes.getFullMs() <= nowMs ? Integer.MAX_VALUE : main.getDepth();
      boolean cut = new MainPass(book, nodes).run(queue, depth);
      passes
          .setQuickMs(Times.NEVER)
          .setFullMs(cut ? Times.roundUp(nowMs + 1, main.getIntervalMs()) : Times.NEVER)
          .setRestedMs(Times.plus(nowMs, main.getBatchDelayMs()));
    }
    if (passes.getBackfillMs() <= nowMs) {
      int before = nodes.starts();
      passes.setBackfillMs(Times.NEVER);
      if (book.config.hasBackfill()) {
        new Backfill(book, nodes, freeLater).run(queue);
      }
      if (nodes.starts() > before) {
        planTicks(passes, nowMs + 1);
      }
    }
    if (book.hasWaiting()) {
      passes.setReviewMs(reviewMs(queue, nodes, passes.getBackfillMs()));
    } else {
      passes = SlurmBook.NO_PASSES.toBuilder().setRestedMs(passes.getRestedMs());
    }
    record(passes, context);
  }

  /** Stands for all that time alone can change in the queue. It is never zero. */
  private long digest(List<PartitionRequest> queue, long nowMs) {
    long digest = 0;
    for (PartitionRequest request : queue) {
      boolean ready = !request.isInGroup() || !JobGroups.ready(book, request, nowMs).isEmpty();
      boolean holds = Backfill.holdsOthersBack(request, book.config.getBackfill(), nowMs);
      digest = digest * DIGEST_FACTOR + request.number();
      digest =
          digest * DIGEST_FACTOR
              + 4L * request.partition.index()
              + (ready ? 2 : 0)
              + (holds ? 1 : 0);
    }
    return digest == 0 ? 1 : digest;
  }

  /** A refresh of priorities matters only if some job is held back by nothing but its rank. */
  private long reviewMs(List<PartitionRequest> queue, PassNodes nodes, long backfillMs) {
    long groupMs = JobGroups.nextReadyMs(book, nodes.nowMs);
    long refreshMs = book.queue.nextRefreshMs(nodes.nowMs);
    // A pass that comes before the refresh will ask again.
    if (backfillMs >= refreshMs && refreshMs < groupMs) {
      for (PartitionRequest request : queue) {
        if (request.waiting && !request.isAtLimit() && nodes.fitsNow(request, request.nodes)) {
          return refreshMs;
        }
      }
    }
    return groupMs;
  }

  private void record(SlurmPassesPlanned.Builder passes, Context context) {
    SlurmPassesPlanned planned = passes.build();
    if (!planned.equals(book.passes)) {
      context.record(planned);
    }
  }
}
