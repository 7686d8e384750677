package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SpanReportPageTest {
  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  @Test
  void theChartsHaveTheJobsThatCrossEitherEndOfTheSpan() throws IOException {
    Files.writeString(
        folder.resolve("two.swf"),
        """
        1 0 -1 7200 4 -1 -1 4 7200 -1 1 1 1 -1 1 -1 -1 -1
        2 0 -1 7200 4 -1 -1 4 7200 -1 1 1 1 -1 1 -1 -1 -1
        """);
    String yaml = "grids: [{name: a, sites: [{name: s, slots: 4, workload: {trace: two.swf}}]}]";
    SimulatedHistory.of(Simulation.of(ScenarioBuilder.fromText(yaml, "two.yaml", folder).build()))
        .report(Times.HOUR, 3 * Times.HOUR, folder.resolve("out"));

    page.openReport(folder.resolve("out"));

    assertThat(page.card("Gantt chart").text()).contains("2 leases");
    assertThat(page.card("Wait distribution").text()).contains("Local jobs (1)");
    assertThat(page.card("Queues over time").text())
        .contains("Jobs that had not ended are left out.");
  }
}
