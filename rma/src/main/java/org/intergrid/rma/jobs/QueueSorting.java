package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.hosting.QueueOrders;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.QueueOrder.RankBasis;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.rma.site.SitePolicies;
import org.jspecify.annotations.Nullable;

/**
 * Asks a site's queue order for ranks, and records how the waiting jobs change places.
 *
 * <p>It does so only just before the scheduler looks at the queue. In between, the order stands, so
 * estimates and confirmations go by one plan, and no guest can cause a change in it.
 */
final class QueueSorting {
  private final SitePolicies policies;
  private final JobQueue queue;
  private final UserRanking users;

  QueueSorting(SitePolicies policies, JobQueue queue) {
    this.policies = policies;
    this.queue = queue;
    users = new UserRanking(queue);
  }

  /** Ranks may have changed. */
  void refresh(Context context) {
    if (!queue.isFirstCome()) {
      sort(null, context);
    }
  }

  /** One job has entered the queue, at its tail. */
  void onEntered(Context context) {
    if (!queue.isFirstCome()) {
      sort(queue.get(queue.size() - 1), context);
    }
  }

  /** Any number of jobs have entered, or the policy has changed. */
  void sortAfresh(Context context) {
    users.forget();
    if (queue.isFirstCome() || queue.size() < 2) {
      return;
    }
    QueueOrder order = policies.queueOrder();
    if (order.basis() == RankBasis.USER) {
      users.sort(order, null, context);
    } else {
      rankEach(order, context);
    }
  }

  private void sort(@Nullable ActiveJob newcomer, Context context) {
    if (queue.size() < 2) {
      users.forget();
      return;
    }
    QueueOrder order = policies.queueOrder();
    RankBasis basis = order.basis();
    if (basis == RankBasis.USER) {
      users.sort(order, newcomer, context);
    } else if (basis == RankBasis.ANYTHING) {
      rankEach(order, context);
    } else if (newcomer != null) {
      // All of a site's jobs come through one peer, so by that basis too no job passes another.
      insert(order, newcomer, context);
    }
  }

  private void rankEach(QueueOrder order, Context context) {
    List<RankedStretch> stretches = new ArrayList<>(queue.size());
    for (int at = 0; at < queue.size(); at++) {
      stretches.add(new RankedStretch(at, 1, QueueOrders.rank(order, queue.get(at))));
    }
    QueueReordered event = RankedStretch.sort(stretches, queue);
    if (event != null) {
      context.record(event);
    }
  }

  private void insert(QueueOrder order, ActiveJob newcomer, Context context) {
    int last = queue.size() - 1;
    Comparator<ActiveJob> byRank = Comparator.comparingDouble(job -> QueueOrders.rank(order, job));
    int at =
        -1
            - Collections.binarySearch(
                queue.subList(0, last), newcomer, byRank.thenComparingLong(job -> job.submitOrder));
    if (at < last) {
      QueueReordered.Builder event = QueueReordered.newBuilder();
      if (at > 0) {
        event.addFrom(0).addLength(at);
      }
      context.record(event.addFrom(last).addLength(1).addFrom(at).addLength(last - at).build());
    }
  }

  /**
   * Running jobs in the order in which a failing site gives them up: the last in queue order first,
   * and among equals the one that started last, because it has the least work to lose.
   */
  List<ActiveJob> lastFirst(Collection<ActiveJob> running) {
    List<ActiveJob> victims = new ArrayList<>(running);
    victims.sort(Comparator.<ActiveJob>comparingLong(job -> job.planOrder).reversed());
    if (!queue.isFirstCome()) {
      Map<ActiveJob, Double> ranks = new HashMap<>();
      victims.forEach(job -> ranks.put(job, QueueOrders.rank(policies.queueOrder(), job)));
      victims.sort(
          Comparator.<ActiveJob>comparingDouble(job -> Objects.requireNonNull(ranks.get(job)))
              .reversed());
    }
    return victims;
  }
}
