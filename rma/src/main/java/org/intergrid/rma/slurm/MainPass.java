package org.intergrid.rma.slurm;

import java.util.List;

/**
 * One pass of the main scheduler. It starts jobs in queue order. The first that does not fit stops
 * it in that partition, and keeps all of the partition's nodes from the jobs behind.
 */
final class MainPass {
  private final SlurmBook book;
  private final PassNodes nodes;
  private final NodeSet closed;
  private final boolean[] stopped;
  private final int[] examined;

  MainPass(SlurmBook book, PassNodes nodes) {
    this.book = book;
    this.nodes = nodes;
    closed = new NodeSet(book.table.size());
    stopped = new boolean[book.config.getPartitionsCount()];
    examined = new int[stopped.length];
  }

  /** Goes so far down the queue, and returns whether a deeper pass might start more. */
  boolean run(List<PartitionRequest> queue, int depth) {
    int partitionDepth = book.config.getMain().getPartitionDepth();
    int tried = 0;
    boolean cut = false;
    for (PartitionRequest request : queue) {
      int partition = request.partition.index();
      if (!request.waiting
          || stopped[partition]
          || (request.isInGroup() && book.config.hasBackfill())) {
        continue;
      } else if (partitionDepth > 0 && examined[partition] >= partitionDepth) {
        cut = true;
        continue;
      } else if (tried++ > depth) {
        return true;
      }
      if (JobGroups.isPassedOver(book, request, nodes.nowMs)) {
        continue;
      }
      examined[partition]++;
      if (!tryToStart(request)
          && Backfill.holdsOthersBack(request, book.config.getBackfill(), nodes.nowMs)) {
        stopped[partition] = true;
        closed.addAll(request.partition.nodes());
        if (nodes.free.withCores().copy().removeAll(closed).size() == 0) {
          break;
        }
      }
    }
    return cut && nodes.starts() > 0;
  }

  /** Returns false if the request waits for nodes, and not for a limit. */
  private boolean tryToStart(PartitionRequest request) {
    if (request.isInGroup()) {
      // Slurm leaves groups to backfill. Without that they would never start.
      return nodes.startTogether(JobGroups.ready(book, request, nodes.nowMs), this::open);
    } else if (!nodes.fitsNow(request, open(request))) {
      return false;
    }
    nodes.start(request);
    return true;
  }

  private NodeSet open(PartitionRequest request) {
    return request.nodes.copy().removeAll(closed);
  }
}
