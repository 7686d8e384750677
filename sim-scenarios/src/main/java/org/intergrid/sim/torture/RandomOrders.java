package org.intergrid.sim.torture;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.sim.scenario.keys.GatewayKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.WorkloadKeys;

/**
 * Gives half of the seeds queue orders, among them those that remember, and users to order. Its
 * choices are its own, and so change nothing else in a seed's federation.
 */
final class RandomOrders {
  private final SeededChoices choices;
  private final List<QueueOrder> orders;
  private final boolean wanted;

  RandomOrders(long seed, Policies policies) {
    choices = new SeededChoices(seed, "orders");
    orders = policies.all(QueueOrder.class);
    wanted = choices.chance(50);
  }

  FlowMapping site(FlowMapping site) {
    return wanted && choices.chance(80)
        ? site.with(
            SiteKeys.QUEUE_ORDER, order(orders.stream().filter(QueueOrder::ordersSites).toList()))
        : site;
  }

  FlowMapping gateway(FlowMapping owner) {
    return wanted && choices.chance(60)
        ? owner.with(GatewayKeys.QUEUE_ORDER, order(orders))
        : owner;
  }

  FlowMapping users(FlowMapping workload) {
    return wanted && !workload.has(RequestKeys.USER) && choices.chance(85)
        ? workload.with(WorkloadKeys.USERS, choices.between(2, 5))
        : workload;
  }

  private FlowMapping order(List<QueueOrder> among) {
    QueueOrder order = choices.among(among);
    FlowMapping flow = new FlowMapping(choices).with(PolicyKeys.POLICY, order.name());
    for (Parameter parameter : order.parameters()) {
      switch (parameter.name()) {
        case "half-life" -> flow.maybeParameter(70, parameter.name(), "1s 5m 1h");
        case "shares" ->
            flow.maybeParameter(40, parameter.name(), "{\"user-1\":5} {\"user-2\":0,\"ann\":0.5}");
        default -> {}
      }
    }
    return flow;
  }
}
