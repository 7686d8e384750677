package org.intergrid.gateway.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PolicySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionsTest {
  private static final Choice CHOICE =
      new Choice(
          0, Times.MINUTE, 4000, Demand.newBuilder().setDurationMs(Times.DAY).build(), () -> 0.99);
  private static final List<Candidate> CANDIDATES =
      List.of(
          new Candidate("first", "p", 1, 1000, 4, 10, 20, 1, 5, 0.5),
          new Candidate("tight", "q", 1, 2000, 4, 4, 20, 1, 5, 0.9),
          new Candidate("empty", "r", 1, 3000, 4, 8, 8, 1, 5, 0.7),
          new Candidate("cheap", "s", 1, 30 * Times.MINUTE, 4, 4, 4, 1, 2, 1),
          new Candidate("quick", "t", 1, 2 * Times.HOUR, 4, 4, 4, 2, 1, 1));

  private static PolicySpec named(String name) {
    return PolicySpec.newBuilder().setName(name).build();
  }

  @ParameterizedTest
  @CsvSource({
    "earliest,first",
    "best-fit,tight",
    "least-loaded,empty",
    "fastest,quick",
    "random,quick"
  })
  void siteSelection(String policy, String site) {
    assertThat(
            Policies.builtIn()
                .get(SiteSelection.class, named(policy), "")
                .choose(CANDIDATES, CHOICE)
                .site())
        .isEqualTo(site);
  }

  @ParameterizedTest
  @CsvSource({"earliest,first", "cheapest,cheap", "ranked,tight", "random,quick"})
  void peerSelection(String policy, String site) {
    assertThat(
            Policies.builtIn()
                .get(PeerSelection.class, named(policy), "")
                .choose(CANDIDATES, CHOICE)
                .site())
        .isEqualTo(site);
  }

  @Test
  void anOwnSiteWinsATie() {
    Candidate own = new Candidate("own", "", 0, 1000, 4, 4, 4, 1, 0, 1);
    assertThat(new PeerSelections.EarliestPeer().choose(List.of(CANDIDATES.get(0), own), CHOICE))
        .isSameAs(own);
  }
}
