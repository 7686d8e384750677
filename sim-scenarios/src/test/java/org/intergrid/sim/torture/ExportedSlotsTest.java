package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.export.BatsimExport;
import org.intergrid.sim.export.SwfExport;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports tell where each job ran, also if leases.csv has no row that is simply the job's. */
class ExportedSlotsTest {
  private static final String LOANS =
      """
      grids:
        - {name: a, sites: [{name: s, slots: 1}]}
        - {name: b, sites: [{name: s, slots: 4, provisioning: estimates}]}
        - {name: c, sites: [{name: s, slots: 4, provisioning: estimates}]}
      peering: [{borrower: a, lender: b, price: 1}, {borrower: a, lender: c, price: 1}]
      script:
        - {at: 0s, request: {name: x, grid: a, slots: 4, duration: 10h, user: ann}}
        - {at: 1m, request: {name: y, grid: a, slots: 4, duration: 10h, user: ann}}
      """;

  @TempDir Path folder;

  private static SimulatedHistory history(String yaml) {
    return SimulatedHistory.of(Simulation.of(ScenarioBuilder.fromText(yaml).build()));
  }

  /** One field of each record of the SWF export, counted from 1. */
  private List<String> swfField(int number) throws IOException {
    StringWriter out = new StringWriter();
    SwfExport.write(ResultFolder.open(folder), out);
    return out.toString()
        .lines()
        .filter(line -> !line.startsWith(";"))
        .map(line -> line.split(" ", -1)[number - 1])
        .toList();
  }

  private List<String> batsimResources() throws IOException {
    StringWriter out = new StringWriter();
    BatsimExport.write(ResultFolder.open(folder), out);
    return out.toString().lines().skip(1).map(line -> line.split(",", -1)[14]).toList();
  }

  @Test
  void aJobThatBeganBeforeAReportsSpanHasItsSlots() throws IOException {
    history(LOANS).report(Times.HOUR, Times.NEVER, folder);

    assertThat(swfField(16)).containsExactlyInAnyOrder("2", "3");
    assertThat(batsimResources()).containsExactlyInAnyOrder("1-4", "5-8");
  }

  @Test
  void sitesOfOtherDeploymentsShareNoIds() throws IOException {
    history(LOANS).at("a").report(Long.MIN_VALUE, Times.NEVER, folder);

    assertThat(batsimResources()).containsExactlyInAnyOrder("1-4", "5-8");
  }

  @Test
  void thePartsOfAJobThatOverflowedShareItsLease() throws IOException {
    history(
            """
        grids:
          - name: a
            sites:
              - name: home
                slots: 4
                overflow-after: 1m
                workload: {model: poisson, jobs: 2, slots: 4, mean-gap: 1s, mean-run: 1h, run-times: fixed, heterogeneous: 100%}
              - {name: spare, slots: 4, provisioning: estimates}
        """)
        .report(Long.MIN_VALUE, Times.NEVER, folder);

    assertThat(swfField(16)).containsOnly("1", "2");
    List<List<Integer>> ids = batsimResources().stream().map(ExportedSlotsTest::ids).toList();
    assertThat(ids.stream().map(held -> Integer.toString(held.size()))).isEqualTo(swfField(5));
    assertThat(ids.stream().flatMap(List::stream))
        .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7);
  }

  private static List<Integer> ids(String range) {
    String[] ends = range.split("-", -1);
    return IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
        .boxed()
        .toList();
  }

  @Test
  void namesakesInTwoGridsAreTwoUsers() throws IOException {
    history(LOANS + "  - {at: 11h, request: {name: z, grid: b, slots: 1, duration: 1h, user: ann}}")
        .report(Long.MIN_VALUE, Times.NEVER, folder);

    assertThat(swfField(12)).containsExactly("1", "1", "2");
  }
}
