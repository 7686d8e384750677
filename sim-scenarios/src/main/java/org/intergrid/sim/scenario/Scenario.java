package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Image;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.results.RunConditions;
import org.intergrid.sim.scenario.policies.Extensions;
import org.jspecify.annotations.Nullable;

/**
 * A scenario that has been read and checked, with counts expanded and defaults filled in. Its
 * configurations have no {@link Timing} yet: {@link Federation} gives them the host's.
 *
 * <p>Get one from {@link ScenarioBuilder}: the constructor is internal.
 *
 * @param untilMs nothing arrives from this time on; NEVER if there is no such time
 * @param central the one gateway of the central baseline, which then stands in for the grids' own
 * @param contracts those in force at the start
 * @param resolvedYaml the scenario with its alternative, settings and seed applied
 * @param folder where its relative paths start
 */
@PublicApi
public record Scenario(
    String name,
    long seed,
    Timing timing,
    @InternalApi NetworkFaults faults,
    long untilMs,
    long measureFromMs,
    long measureToMs,
    List<Grid> grids,
    @Nullable GatewayConfig central,
    List<Contract> contracts,
    List<Image> images,
    @InternalApi Script script,
    @InternalApi Brokering brokering,
    @InternalApi List<Expectation> expectations,
    Policies policies,
    String resolvedYaml,
    Path folder,
    List<Path> plugins,
    @InternalApi Extensions extensions,
    @InternalApi List<String> policyWarnings,
    @InternalApi boolean namesOwnPolicy,
    @InternalApi RunConditions conditions) {
  /** The name of the central gateway. No grid's name can hold a dot. */
  public static final String CENTRAL = ".central";

  @InternalApi
  public Scenario {}

  /** Every grid's sites. */
  public List<Site> sites() {
    return grids.stream().flatMap(grid -> grid.sites().stream()).toList();
  }

  /** The gateway that serves a grid. */
  public String gatewayOf(String grid) {
    return central == null ? grid : CENTRAL;
  }
}
