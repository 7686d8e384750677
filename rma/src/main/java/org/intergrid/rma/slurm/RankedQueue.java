package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPriority;

/**
 * The waiting requests in Slurm's order. That order follows from the book and the time alone, so no
 * event or snapshot has it, and what is kept here only saves work.
 */
final class RankedQueue {
  private final SlurmPriority settings;
  private final Multifactor multifactor;
  private final AccountTree accounts;
  private final List<PartitionRequest> sorted = new ArrayList<>();
  private final List<PartitionRequest> unsorted = new ArrayList<>();
  private long refreshMs = Long.MIN_VALUE;
  private int knownUsers;

  RankedQueue(SlurmConfig config, NodeTable table, AccountTree accounts) {
    this.accounts = accounts;
    settings = config.getPriority();
    multifactor = new Multifactor(config, table);
  }

  void add(PartitionRequest request) {
    request.fixedPriority = multifactor.fixedPriority(request);
    unsorted.add(request);
  }

  void remove(PartitionRequest request) {
    request.waiting = false;
    int at = Collections.binarySearch(sorted, request, PartitionRequest.QUEUE_ORDER);
    if (at >= 0) {
      sorted.remove(at);
    } else {
      unsorted.remove(request);
    }
  }

  /** When time alone may next change the order, or NEVER. */
  long nextRefreshMs(long nowMs) {
    return multifactor.varies() ? Times.roundUp(nowMs + 1, settings.getPeriodMs()) : Times.NEVER;
  }

  /** The queue at a time, in a list of its own. */
  List<PartitionRequest> at(long nowMs) {
    long lastMs = DecayedUsage.refreshMs(settings, nowMs);
    if (multifactor.varies() && (lastMs != refreshMs || knownUsers != accounts.userCount())) {
      refreshMs = lastMs;
      knownUsers = accounts.userCount();
      if (settings.getFairShare() > 0) {
        FairShareFactors.refresh(accounts, settings, lastMs);
      }
      sorted.forEach(request -> request.priority = multifactor.priority(request, lastMs));
      sorted.sort(PartitionRequest.QUEUE_ORDER);
    }
    for (PartitionRequest request : unsorted) {
      request.priority = multifactor.priority(request, lastMs);
      sorted.add(
          -1 - Collections.binarySearch(sorted, request, PartitionRequest.QUEUE_ORDER), request);
    }
    unsorted.clear();
    return new ArrayList<>(sorted);
  }
}
