package org.intergrid.sim.scenario.programs;

import java.util.List;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;

/** A queue order that is a program. Each rank is a call. */
final class ProgramQueueOrder extends ProgramPolicy<QueueOrder> implements QueueOrder {
  ProgramQueueOrder(ProgramCaller caller) {
    super(caller);
  }

  @Override
  public ProgramQueueOrder forComponent() {
    return new ProgramQueueOrder(caller);
  }

  @Override
  public QueueOrder.RankBasis basis() {
    return caller.declared.basis();
  }

  @Override
  public boolean ordersSites() {
    return caller.declared.ordersSites();
  }

  @Override
  public double rank(WaitingWork work) {
    // The number depends only on what the basis lets a rank depend on.
    String subject =
        switch (basis()) {
          case USER -> work.grid() + "|" + work.user();
          case PEER -> work.via();
          default -> work.id();
        };
    return call(
        "rank",
        context().random("rank|" + subject),
        call -> call.object("work", work, CallWriter::waiting),
        List.of("rank"),
        answer -> answer.number("rank"));
  }
}
