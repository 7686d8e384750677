package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundled STAR request, from its XML to its leases. */
class CatalogueExampleTest {
  private static final Path STAR = Checkout.ROOT.resolve("examples/catalogue/star.yaml");

  @TempDir Path out;

  private List<String> leases(ScenarioBuilder builder) throws IOException {
    assertThat(Simulation.of(builder.build()).run(out).problems()).isEmpty();
    return Files.readAllLines(out.resolve("leases.csv")).stream()
        .skip(1)
        .map(row -> row.split(","))
        .map(row -> row[1] + " " + hours(row[3], row[4]) + "h")
        .toList();
  }

  private static long hours(String start, String end) {
    return Math.round((Double.parseDouble(end) - Double.parseDouble(start)) / 3600);
  }

  @Test
  void theDataSetSplitsBySiteAndByTheQueuesOpenToTheUser() throws IOException {
    assertThat(leases(ScenarioBuilder.fromFile(STAR)))
        .containsExactlyInAnyOrder("star/bnl 4h", "star/pdsf 2h", "star/pdsf 1h");
  }

  @Test
  void anotherRoleAndHomeOpenOtherQueues() throws IOException {
    String ada = "brokers.users=[{name: ada, roles: [star, production], site: star/pdsf}]";
    assertThat(leases(ScenarioBuilder.fromFile(STAR).set(ada)))
        .containsExactlyInAnyOrder("star/bnl 2h", "star/bnl 2h", "star/pdsf 3h");
  }
}
