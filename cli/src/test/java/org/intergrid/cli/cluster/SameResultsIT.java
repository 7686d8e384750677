package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Three nodes write the same bytes as one process. */
class SameResultsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("org.intergrid.testing.Checkout#selfContainedScenarios")
  @Tag("slow")
  void anAcceptanceScenarioGivesTheSameFiles(String name) throws Exception {
    compare(Checkout.acceptanceScenario(name));
  }

  @Test
  @Tag("slow")
  void everyNodeTakesPartInTheLcgFederation() throws Exception {
    RunFolder three =
        compare(
            Checkout.acceptanceScenario("lcg-2005"),
            "--set",
            "grids.*.workload.trace='" + PublicData.file("swf/LCG-2005.swf.gz") + "'",
            "--set",
            "grids.*.workload.limit=25");
    assertThat(three.summary().get("nodes"))
        .hasSize(3)
        .allMatch(node -> node.get("components").asInt() > 0)
        .allMatch(node -> node.get("messages_from_other_nodes").asLong() > 0);
  }

  @Test
  void brokersRankOneAnotherAlike() throws Exception {
    RunFolder three = compare(Checkout.ROOT.resolve("examples/broker-ranks.yaml"));
    assertThat(three.path().resolve("broker-jobs.csv"))
        .hasSameBinaryContentAs(folder.resolve("one/broker-jobs.csv"));
  }

  private RunFolder compare(Path file, Object... more) throws Exception {
    List<Object> command = CommandProcess.with(List.of("run", file), more);
    RunFolder one = new RunFolder(folder.resolve("one"));
    RunFolder three = new RunFolder(folder.resolve("three nodes"));
    CommandProcess.run(0, folder, CommandProcess.with(command, "--out", one));
    CommandProcess.run(0, folder, CommandProcess.with(command, "--out", three, "--nodes", 3));
    three.assertSameAs(one);
    assertThat(three.path().resolve("cluster.json")).content().contains("\"pid\"");
    assertThat(three.nodes()).isEmpty();
    return three;
  }
}
