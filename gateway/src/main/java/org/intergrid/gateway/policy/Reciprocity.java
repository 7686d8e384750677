package org.intergrid.gateway.policy;

import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.QueueOrder.RankBasis;
import org.intergrid.protocol.policy.WaitingWork;
import org.jspecify.annotations.Nullable;

/** The queue order that returns favours. */
public final class Reciprocity implements QueueOrder {
  private final boolean net;
  private @Nullable PolicyContext context;

  public Reciprocity() {
    this(false);
  }

  private Reciprocity(boolean net) {
    this.net = net;
  }

  @Override
  public String name() {
    return "reciprocity";
  }

  @Override
  public String summary() {
    return "At a gateway: its own grid first, and then the peers that have lent it most.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter(
            "by",
            "lent",
            "`lent` counts the slot time that a peer has lent; `balance` takes off what it has borrowed"));
  }

  @Override
  public QueueOrder with(Parameters values) {
    return new Reciprocity(values.choice("by", List.of("lent", "balance")).equals("balance"));
  }

  @Override
  public void attach(PolicyContext attached) {
    context = attached;
  }

  @Override
  public RankBasis basis() {
    return RankBasis.PEER;
  }

  @Override
  public boolean ordersSites() {
    return false;
  }

  @Override
  public double rank(WaitingWork work) {
    PolicyContext gateway = Objects.requireNonNull(context);
    if (work.via().equals(gateway.grid())) {
      return Double.NEGATIVE_INFINITY;
    }
    PeerBalance balance = gateway.balance(work.via());
    return (double) (net ? balance.debtSlotMs() : -balance.borrowedSlotMs());
  }
}
