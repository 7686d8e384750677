package org.intergrid.sim.scenario;

import java.util.List;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.jspecify.annotations.Nullable;

/**
 * A grid of a scenario.
 *
 * @param workload requests to its DVE Manager
 * @param absent it takes no part until it joins
 * @param cloud it only lends, and topologies pass it by
 */
@PublicApi
public record Grid(
    GatewayConfig gateway,
    List<Site> sites,
    @InternalApi @Nullable WorkloadEntry workload,
    boolean absent,
    boolean cloud) {
  @InternalApi
  public Grid {}

  public String name() {
    return gateway.getName();
  }

  /** All its sites' slots. */
  public long slots() {
    long slots = 0;
    for (Site site : sites) {
      slots += site.slots();
    }
    return slots;
  }

  Grid withSites(List<Site> changed) {
    return new Grid(gateway, changed, workload, absent, cloud);
  }
}
