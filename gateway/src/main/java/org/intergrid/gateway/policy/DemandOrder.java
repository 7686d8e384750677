package org.intergrid.gateway.policy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.wire.Demand;

/** Puts the demands that wait at a gateway in the order of its queue-order policy. */
public final class DemandOrder {
  /** A demand's place in the queue. The least goes first. */
  public record Turn(double rank, long sinceMs, String demandId) implements Comparable<Turn> {
    private static final Comparator<Turn> ORDER =
        Comparator.comparingDouble(Turn::rank)
            .thenComparingLong(Turn::sinceMs)
            .thenComparing(Turn::demandId);

    @Override
    public int compareTo(Turn other) {
      return ORDER.compare(this, other);
    }

    public boolean isBefore(Turn other) {
      return compareTo(other) < 0;
    }
  }

  /** A demand as a policy sees it. */
  public record WaitingDemand(Demand demand, String via) implements WaitingWork {
    @Override
    public String id() {
      return demand.getJobId();
    }

    @Override
    public String user() {
      return demand.getUser();
    }

    @Override
    public String grid() {
      return demand.getHolder();
    }

    @Override
    public int slots() {
      return demand.getSlots();
    }

    @Override
    public long estimateMs() {
      return Math.max(1, demand.getDurationMs());
    }

    @Override
    public long submitMs() {
      return demand.getNotBeforeMs();
    }
  }

  private final GatewaySettings settings;
  private final ToDoubleFunction<WaitingDemand> policy;

  /** A policy that looks at the queue while it ranks is shown it in submit order. */
  private boolean ranking;

  DemandOrder(GatewaySettings settings, ToDoubleFunction<WaitingDemand> policy) {
    this.settings = settings;
    this.policy = policy;
  }

  /** If so, the gateway keeps its demands in submit order, and need ask no policy. */
  public boolean isFirstCome() {
    return settings.isFirstCome();
  }

  /** The borrower is empty for the grid's own demand. */
  public WaitingDemand describe(Demand demand, String borrower) {
    return new WaitingDemand(demand, borrower.isEmpty() ? settings.name() : borrower);
  }

  public Turn turn(Demand demand, String borrower) {
    return turn(describe(demand, borrower));
  }

  private Turn turn(WaitingDemand waiting) {
    double rank = 0;
    if (!ranking && !isFirstCome()) {
      ranking = true;
      try {
        rank = policy.applyAsDouble(waiting);
      } finally {
        ranking = false;
      }
    }
    return new Turn(rank, waiting.submitMs(), waiting.demand.getId());
  }

  /** The items in queue order, in a new list. Each is ranked once. */
  public <T> List<T> sorted(Collection<T> items, Function<T, WaitingDemand> waiting) {
    List<Map.Entry<Turn, T>> turns = new ArrayList<>(items.size());
    for (T item : items) {
      turns.add(Map.entry(turn(waiting.apply(item)), item));
    }
    turns.sort(Map.Entry.comparingByKey());
    return turns.stream().map(Map.Entry::getValue).toList();
  }
}
