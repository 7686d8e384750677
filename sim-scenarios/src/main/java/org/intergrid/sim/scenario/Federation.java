package org.intergrid.sim.scenario;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.intergrid.broker.Broker;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.RehearsedSteps;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.engine.network.Interferences;
import org.intergrid.engine.network.Network;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.Passage;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.engine.network.UnusedStep;
import org.intergrid.engine.network.UsedStep;
import org.intergrid.gateway.Gateway;
import org.intergrid.manager.DveManager;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.protocol.wire.UsualLateness;
import org.intergrid.rma.Rma;
import org.intergrid.sim.results.Expectation;
import org.intergrid.sim.scenario.messages.JobTopic;
import org.intergrid.sim.scenario.messages.MessageTap;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.MergedFeed;
import org.intergrid.sim.workload.Traces;
import org.jspecify.annotations.Nullable;

/** A scenario's components, network and feeds, for any host to run. Safe to share among threads. */
public final class Federation implements Model {
  /** A live network's slack is for a node's failure, and its messages are seldom nearly so late. */
  private static final int SLACK_PER_USUAL_LATENESS = 30;

  private final Scenario scenario;
  private final Timing timing;
  private final Delays delays;
  private final NetworkFaults faults;
  private final boolean live;
  private final RehearsedSteps rehearsed;
  private final Network network;

  /** The requests whose messages the scenario expects something of. */
  private final List<JobTopic> tapped;

  /** Each component's configuration and scripted messages, in order of time. */
  private final Map<Address, List<Feed>> messages = new HashMap<>();

  private final Map<Address, Arrivals> arrivals = new LinkedHashMap<>();
  private final List<Address> addresses;

  private Federation(
      Scenario scenario,
      Timing timing,
      boolean live,
      List<Script.Step> steps,
      List<Arrivals> workloads) {
    this.scenario = scenario;
    this.timing = timing;
    this.delays = new Delays(timing);
    this.faults = live ? NetworkFaults.NONE : scenario.faults();
    this.live = live;
    rehearsed = new RehearsedSteps(faults.steps(), counter -> oneRun(counter, null));
    network = network(faults.steps().isEmpty() ? Interferences.NONE : rehearsed, null);
    tapped =
        scenario.expectations().stream()
            .filter(one -> !one.messages().isEmpty())
            .map(Expectation::request)
            .distinct()
            .map(this::topic)
            .toList();
    configure();
    steps.forEach(step -> add(step.to(), step.atMs(), step.message()));
    workloads.forEach(workload -> arrivals.put(workload.owner(), workload));
    addresses = messages.keySet().stream().sorted().toList();
  }

  /** For virtual time. This reads and checks the scenario's logs. */
  public static Federation simulated(Scenario scenario) {
    return simulated(scenario, new Traces());
  }

  static Federation simulated(Scenario scenario, Traces traces) {
    for (Script.Request request : scenario.script().requests()) {
      if (request.openEnded() && !request.destroyed() && scenario.untilMs() == Times.NEVER) {
        throw request
            .place()
            .bad(
                "request '"
                    + request.name()
                    + "' would never end; give it a duration or a 'destroy' step, or give the"
                    + " scenario 'until'");
      }
    }
    long slackMs = scenario.faults().slackMs(new Delays(scenario.timing()).longestMs());
    Timing timing =
        scenario.timing().toBuilder()
            .setSlackMs(slackMs)
            .setSitesAsked(asksSites(scenario))
            .build();
    return new Federation(
        scenario,
        timing,
        false,
        scenario.script().steps(),
        ScenarioWorkloads.open(scenario, traces));
  }

  private static boolean asksSites(Scenario scenario) {
    return scenario.sites().stream()
        .filter(site -> site.config().hasProvisioning())
        .map(site -> site.config().getProvisioning())
        .distinct()
        .map(
            spec ->
                scenario.policies().get(ProvisioningPolicy.class, spec, ProvisioningPolicy.DEFAULT))
        .anyMatch(ProvisioningPolicy::onRequest);
  }

  /**
   * For the wall clock: every link is reliable, and sites use their drivers.
   *
   * @param withWorkload whether the workloads and the script are fed too
   */
  public static Federation live(Scenario scenario, Timing timing, boolean withWorkload) {
    return withWorkload
        ? new Federation(
            scenario,
            timing,
            true,
            scenario.script().steps(),
            ScenarioWorkloads.open(scenario, new Traces()))
        : new Federation(scenario, timing, true, List.of(), List.of());
  }

  /** A line for each step of the script that picks messages out, since a live network does none. */
  public static List<String> liveWarnings(Scenario scenario) {
    return scenario.faults().steps().stream()
        .map(
            step ->
                step.place()
                    + ": warning: a live network is not simulated, so this "
                    + step.mishap().word()
                    + " step does nothing")
        .toList();
  }

  /**
   * When sites and DVE Managers are configured: early enough for their first assertions to arrive
   * before time 0. Gateways are configured a millisecond sooner.
   */
  public long setupMs() {
    return -(10 * delays.longestMs() + Times.SECOND);
  }

  private void configure() {
    long setupMs = setupMs();
    GatewayConfig central = scenario.central();
    List<GatewayConfig> gateways =
        central == null ? scenario.grids().stream().map(Grid::gateway).toList() : List.of(central);
    for (GatewayConfig gateway : gateways) {
      GatewayConfig config = gateway.toBuilder().setTiming(timing).build();
      add(Address.gateway(config.getName()), setupMs - 1, config);
      if (live) {
        long latenessMs = timing.getSlackMs() / SLACK_PER_USUAL_LATENESS;
        add(
            Address.gateway(config.getName()),
            setupMs - 1,
            UsualLateness.newBuilder().setLatenessMs(latenessMs).build());
      }
    }
    for (Contract contract : scenario.contracts()) {
      add(Address.gateway(contract.getBorrower()), setupMs - 1, contract);
      add(Address.gateway(contract.getLender()), setupMs - 1, contract);
    }
    for (Grid grid : scenario.grids()) {
      ManagerConfig.Builder manager = ManagerConfig.newBuilder().setTiming(timing);
      manager.setGrid(grid.name()).setGateway(scenario.gatewayOf(grid.name()));
      add(Address.manager(grid.name()), setupMs, manager.build());
      for (Site site : grid.sites()) {
        SiteConfig.Builder config = site.config().toBuilder().setTiming(timing);
        config.setRealDriver(live && site.hasRealDriver());
        config.setAgent(live && site.hasAgent());
        add(Address.site(site.name()), setupMs, config.build());
      }
    }
    if (live || scenario.brokering().isUsed()) {
      long patienceMs = 4 * delays.longestMs() + timing.getSlackMs() + 10 * Times.SECOND;
      for (Grid grid : scenario.grids()) {
        Message config = scenario.brokering().configMessage(grid.name(), patienceMs);
        add(Address.broker(grid.name()), setupMs, config);
      }
    }
  }

  private void add(Address to, long atMs, Message message) {
    messages.computeIfAbsent(to, address -> new ArrayList<>(1)).add(new Feed(atMs, message));
  }

  Collection<Arrivals> arrivals() {
    return arrivals.values();
  }

  @Override
  public long seed() {
    return scenario.seed();
  }

  @Override
  public List<Address> addresses() {
    return addresses;
  }

  /**
   * A component with no state and no {@link ReliableLinks}. The address need not be one of the
   * scenario's: a live federation gains sites as it runs.
   */
  public Component bare(Address address) {
    Policies policies = scenario.policies();
    return switch (address.role()) {
      case SITE -> new Rma(policies);
      case GATEWAY -> new Gateway(policies);
      case MANAGER -> new DveManager(policies);
      case BROKER -> new Broker();
      default -> throw new IllegalArgumentException("no component stands at " + address);
    };
  }

  @Override
  public Component create(Address address) {
    return wrapped(address, bare(address));
  }

  Component wrapped(Address address, Component bare) {
    String grid = address.grid();
    Component linked =
        live || faults.any()
            ? new ReliableLinks(
                bare, peer -> delays.betweenMs(grid, peer.grid()) + faults.jitterMs())
            : bare;
    return live ? linked : tapped(linked);
  }

  /** The component, recording the messages that the scenario expects something of. */
  public Component tapped(Component component) {
    return tapped.isEmpty() ? component : new MessageTap(component, tapped);
  }

  JobTopic topic(String id) {
    return new JobTopic(id, scenario.brokering().jobIds().contains(id));
  }

  /** For one run in one process, which sees every transmission and so needs no rehearsal. */
  WholeRun oneRun(Interferences counter, @Nullable Consumer<Passage> observer) {
    return new WholeRun(this, network(counter, observer));
  }

  private Network network(Interferences interferences, @Nullable Consumer<Passage> observer) {
    return new SimulatedNetwork(scenario.seed(), timing, faults, interferences, observer);
  }

  /**
   * The script's steps that find no message. This runs the federation, as far as it must to tell.
   */
  List<UnusedStep> unusedSteps() {
    return rehearsed.unused();
  }

  /** Likewise for those that find some. */
  List<UsedStep> usedSteps() {
    return rehearsed.used();
  }

  /**
   * Whether this is a site that lends nothing, passes no job to its grid, and is not in the script.
   * Users' code may share state between sites, so with it no site counts as isolated.
   */
  boolean isIsolated(Address address) {
    List<Feed> fed = messages.getOrDefault(address, List.of());
    return fed.size() == 1
        && fed.get(0).payload() instanceof SiteConfig site
        && !site.hasProvisioning()
        && !site.hasOverflowAfterMs()
        && !hasUserCode();
  }

  @Override
  public boolean hasUserCode() {
    return scenario.namesOwnPolicy()
        || !scenario.plugins().isEmpty()
        || !scenario.extensions().programs().isEmpty();
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public Iterator<Feed> feed(Address address) {
    List<Feed> own = Collections.unmodifiableList(messages.getOrDefault(address, List.of()));
    Arrivals workload = arrivals.get(address);
    return workload == null ? own.iterator() : new MergedFeed(own, workload);
  }
}
