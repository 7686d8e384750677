package org.intergrid.protocol.hosting;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.PolicySpec;
import org.jspecify.annotations.Nullable;

/** The bundled queue orders, which serve sites and gateways alike. */
public final class QueueOrders {
  private QueueOrders() {}

  /** Whether a spec names first come. A component then keeps submit order, and asks no policy. */
  public static boolean isFirstCome(PolicySpec spec) {
    return spec.getName().isEmpty() || spec.getName().equals(QueueOrder.DEFAULT);
  }

  /** An item's rank, checked, and fit for {@link Double#compare}. */
  public static double rank(QueueOrder order, WaitingWork work) {
    double rank = order.rank(work);
    if (Double.isNaN(rank)) {
      throw new CouldNotFinish(
          "the queue order '%s' gave %s a rank that is not a number"
              .formatted(order.name(), work.id()));
    }
    // Adding zero turns -0.0 into 0.0, so that the two sort as equals.
    return rank + 0.0;
  }

  /** Submit order. */
  public static final class FirstComeOrder implements QueueOrder {
    @Override
    public String name() {
      return DEFAULT;
    }

    @Override
    public String summary() {
      return "Submit order.";
    }

    @Override
    public RankBasis basis() {
      return RankBasis.ITEM;
    }

    @Override
    public double rank(WaitingWork work) {
      return 0;
    }
  }

  /** By estimate. */
  public static final class ShortestFirstOrder implements QueueOrder {
    @Override
    public String name() {
      return "shortest-first";
    }

    @Override
    public String summary() {
      return "The shortest estimate first. Long work waits for as long as shorter work keeps coming.";
    }

    @Override
    public RankBasis basis() {
      return RankBasis.ITEM;
    }

    @Override
    public double rank(WaitingWork work) {
      return (double) work.estimateMs();
    }
  }

  /** By each user's decayed usage over that user's share. */
  public static final class FairShareOrder implements QueueOrder {
    private final long halfLifeMs;
    private final Map<String, Double> shares;
    private @Nullable RecentUsage usage;

    public FairShareOrder() {
      this(7 * Times.DAY, Map.of());
    }

    private FairShareOrder(long halfLifeMs, Map<String, Double> shares) {
      this.halfLifeMs = halfLifeMs;
      this.shares = Map.copyOf(shares);
    }

    @Override
    public String name() {
      return "fair-share";
    }

    @Override
    public String summary() {
      return "First the user who has lately used the least slot time for their share.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(
          new Parameter("half-life", "7d", "after how long usage counts half as much"),
          new Parameter(
              "shares",
              "",
              "by user, as in `{alice: 3, bob: 0.5}`; any other has 1, and one with 0 goes last"));
    }

    @Override
    public QueueOrder with(Parameters values) {
      Map<String, Double> given = values.numbers("shares");
      given.forEach(
          (user, share) -> {
            if (share < 0 || share.isInfinite()) {
              throw new Parameters.BadParameter("shares", user + ": must be 0 or more, and finite");
            }
          });
      return new FairShareOrder(values.durationMs("half-life"), given);
    }

    @Override
    public void attach(PolicyContext context) {
      usage = context.usage(halfLifeMs);
    }

    @Override
    public RankBasis basis() {
      return RankBasis.USER;
    }

    @Override
    public double rank(WaitingWork work) {
      double share = shares.getOrDefault(work.user(), 1.0);
      return share == 0
          ? Double.POSITIVE_INFINITY
          : Objects.requireNonNull(usage).of(work.grid(), work.user()) / share;
    }
  }
}
