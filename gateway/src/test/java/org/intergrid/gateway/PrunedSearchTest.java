package org.intergrid.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.MINUTE;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.intergrid.engine.testkit.ComponentTestKit;
import org.intergrid.engine.testkit.Probe;
import org.intergrid.gateway.policy.SiteSelections;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.Timing;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Under {@code earliest}, a gateway searches a site only as far as it could still win. A copy of
 * that policy gets the whole search, so it is the oracle.
 */
class PrunedSearchTest {
  private static final Timing TIMING =
      Timing.newBuilder().setWithinGridMs(10).setBetweenGridsMs(100).build();
  private static final List<String> GRIDS = List.of("a", "b");
  private static final int SITES = 5;

  private record CopyOfEarliest() implements SiteSelection {
    @Override
    public String name() {
      return "copy";
    }

    @Override
    public String summary() {
      return "Chooses as earliest does.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return new SiteSelections.EarliestSite().choose(candidates, choice);
    }

    @Override
    public Policy<SiteSelection> forComponent() {
      return this;
    }
  }

  private final Policies policies =
      new Policies(getClass().getClassLoader(), List.of(new CopyOfEarliest()));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void theGatewaysDecideAsTheyWouldAfterTheWholeSearch(int seed) {
    List<Message> pruned = events("earliest", new Random(seed));
    assertThat(pruned).filteredOn(SlotsBooked.class::isInstance).hasSizeGreaterThan(10);
    assertThat(pruned).containsExactlyElementsOf(events("copy", new Random(seed)));
  }

  private List<Message> events(String siteSelection, Random random) {
    ComponentTestKit kit = new ComponentTestKit(TIMING);
    List<Probe> managers = new ArrayList<>();
    List<Probe> sites = new ArrayList<>();
    for (String grid : GRIDS) {
      kit.add(Address.gateway(grid), () -> new Gateway(policies));
      managers.add(kit.probe(Address.manager(grid)));
      for (int i = 0; i < SITES; i++) {
        sites.add(kit.probe(Address.site(grid + "/" + i)));
      }
    }
    for (String grid : GRIDS) {
      kit.tell(
          Address.gateway(grid),
          GatewayConfig.newBuilder()
              .setName(grid)
              .setTiming(TIMING)
              .setMaxHops(1)
              .setAskPeersAfterMs(MINUTE)
              .setSiteSelection(PolicySpec.newBuilder().setName(siteSelection))
              .build());
      kit.tell(
          Address.gateway(grid),
          Contract.newBuilder().setBorrower("a").setLender("b").setMaxSlots(10).build());
    }
    for (Probe site : sites) {
      site.send(Address.gateway(site.address().grid()), assertion(site.address().name(), random));
    }
    for (int i = 0; i < 25; i++) {
      kit.advance(Duration.ofSeconds(1 + random.nextInt(60)));
      Probe manager = managers.get(random.nextInt(managers.size()));
      String grid = manager.address().name();
      manager.send(Address.gateway(grid), demand(grid, "r" + i, kit.nowMs(), random));
    }
    kit.advance(Duration.ofSeconds(5));
    return GRIDS.stream()
        .flatMap(grid -> kit.events(Address.gateway(grid), Message.class).stream())
        .filter(event -> !(event instanceof GatewayConfigured))
        .toList();
  }

  /** The few values make ties, and starts that differ by a millisecond. */
  private static Assertion assertion(String site, Random random) {
    int slots = 4 + random.nextInt(5);
    long fromMs = random.nextInt(3) * 20 * MINUTE + random.nextInt(2);
    return Assertion.newBuilder()
        .setSite(site)
        .setSerial(1)
        .setFirm(random.nextInt(5) > 0)
        .setEndMs(DAY)
        .setCapacity(slots)
        .setSlots(Steps.newBuilder().addAtMs(fromMs).addSlots(slots).addAtMs(DAY).addSlots(0))
        .setBootMs(random.nextInt(3) == 0 ? (random.nextBoolean() ? 2 : 30) * MINUTE : 0)
        .setBandwidthBytesPerS(1000L << random.nextInt(2))
        .setAnswerByMs(MINUTE)
        .build();
  }

  private static Demand demand(String grid, String job, long nowMs, Random random) {
    int slots = 1 + random.nextInt(6);
    Demand.Builder demand =
        Demand.newBuilder()
            .setId(DemandId.of(grid, job, 0).text())
            .setJobId(job)
            .setHolder(grid)
            .setSlots(slots)
            .setMinSlots(random.nextInt(5) == 0 ? 1 : slots)
            .setPlacement(random.nextInt(5) == 0 ? Placement.ANYWHERE : Placement.SINGLE_SITE)
            .setImageBytes(random.nextInt(2) * 10_000L)
            .setDurationMs((1 + random.nextInt(3)) * 10 * MINUTE)
            .setNotBeforeMs(nowMs + (random.nextInt(6) == 0 ? 30 * MINUTE : 0))
            .setNotAfterMs(random.nextInt(5) == 0 ? nowMs + 40 * MINUTE : Times.NEVER)
            .setDeadlineMs(Times.NEVER);
    return (random.nextInt(6) == 0
            ? demand.addShunnedSites(grid + "/" + random.nextInt(SITES))
            : demand)
        .build();
  }
}
