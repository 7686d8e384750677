package org.intergrid.gateway;

import java.util.List;
import org.intergrid.protocol.hosting.ComponentView;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;

/** What a gateway shows its policies. */
final class GatewayView implements ComponentView {
  private final GatewayState state;

  GatewayView(GatewayState state) {
    this.state = state;
  }

  @Override
  public ComponentKind component() {
    return ComponentKind.GATEWAY;
  }

  @Override
  public String name() {
    return state.settings.name();
  }

  @Override
  public int slots() {
    return 0;
  }

  @Override
  public List<Work> running() {
    return List.of();
  }

  @Override
  public List<WaitingWork> waiting() {
    return List.of();
  }
}
