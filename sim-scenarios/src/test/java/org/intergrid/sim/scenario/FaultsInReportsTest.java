package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Which faults a report lists, and what it blames on each. */
@Tag("slow")
class FaultsInReportsTest {
  /** Grid a has no sites, and b and c have no jobs. */
  private static final String BORROWER =
      """
      grids:
        - {name: a}
        - {name: b, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: c}
      peering:
        - {between: [a, b]}
        - {between: [a, c]}
      script:
      """;

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  private List<String> faultsOf(String script) {
    Simulation simulation = Simulation.of(ScenarioBuilder.fromText(BORROWER + script).build());
    assertThat(simulation.run(folder).host().steps())
        .as("the same as a cluster would report")
        .isEqualTo(simulation.stepsOfRun());
    page.openReport(folder);
    return page.card("Faults").rows();
  }

  @Test
  void aStepIsMarkedWhereItTookMessagesAndNotAtAllIfItTookNone() {
    List<String> faults =
        faultsOf(
            """
        - {at: 0s, drop: {kind: quote, from: b}}
        - {at: 0s, delay: {kind: release, from: b/s, by: 30m}}
        - {at: 0s, duplicate: {kind: demand}}
        - {at: 0s, drop: {kind: claim}}
        - {at: 2h, request: {name: first, grid: a, slots: 4, duration: 1h}}
        - {at: 5h, request: {name: second, grid: a, slots: 4, duration: 1h}}
        """);

    assertThat(faults).hasSize(3);
    assertThat(faults.get(0))
        .startsWith("Messages duplicated | 1 × demand from a to a | 2h | 0s |");
    assertThat(faults.get(1)).startsWith("Messages dropped | 1 × quote from b to a | 2h");
    assertThat(faults.get(2))
        .startsWith("Messages delayed | 1 × release from b to b, by 30m | 3h")
        .contains("| 30m |");
    ReportPart utilisation = page.card("Utilisation over time");
    assertThat(utilisation.savedLabels())
        .contains("Messages dropped", "Messages delayed", "Messages duplicated");
    assertThat(utilisation.hover(0.38, 0.6)).contains("Messages delayed: 1 × release");
  }

  @Test
  void aLapsedLeaseIsBlamedOnTheCutAcrossItsPath() {
    List<String> faults =
        faultsOf(
            """
        - {at: 0s, request: {name: service, grid: a, slots: 4, duration: unlimited}}
        - {at: 1h, cut: {between: [a, c], for: 3d}}
        - {at: 2h, cut: {between: [a, b], for: 3d}}
        - {at: 3h, cut: {between: [b, c], for: 3d}}
        - {at: 4d, destroy: {request: service}}
        """);

    assertThat(faults)
        .map(row -> row.split(" \\| "))
        .map(cells -> cells[1] + " killed " + cells[5])
        .containsExactly("a from c killed 0", "a from b killed 1", "b from c killed 0");
  }

  @Test
  void theFailureOfAGridWithNoJobsIsCostedAtItsBorrowers() {
    List<String> faults =
        faultsOf(
            """
        - {at: 0s, request: {name: before, grid: a, slots: 4, duration: 10m}}
        - {at: 1h, fail: {site: b/s, for: 2h}}
        - {at: 2h, request: {name: during, grid: a, slots: 4, duration: 10m, max-wait: 5m}}
        - {at: 4h, request: {name: after, grid: a, slots: 4, duration: 10m}}
        """);

    assertThat(faults)
        .singleElement()
        .asString()
        .startsWith("Site failure | b/s | 1h | 2h | 16 | 0 | 0 | 1 | 100% (0%)");
  }
}
