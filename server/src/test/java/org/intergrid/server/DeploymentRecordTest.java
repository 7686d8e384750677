package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.sim.scenario.ScenarioSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeploymentRecordTest {
  private static final String SCENARIO =
      """
      grids: [{name: a, sites: [{name: s, slots: 1}, {name: t, slots: 2}]}, {name: b}]
      peering: [{borrower: b, lender: a}]
      """;

  @TempDir Path folder;

  private ScenarioModel model(String scenario) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "s", ".yaml"), scenario);
    return new ScenarioModel(ScenarioSource.of(file).read(), null);
  }

  @Test
  void aJoiningNodeMustHaveTheSameSitesAndContracts() throws IOException {
    try (Journal journal = Journal.open(null, folder.resolve("journal"))) {
      DeploymentRecord deployment = new DeploymentRecord(journal);
      deployment.write(model(SCENARIO), 1);
      assertThat(deployment.termsMetBy(model(SCENARIO), 1)).isPresent();
      assertThat(deployment.termsMetBy(model(SCENARIO), 2)).isEmpty();
      for (String other :
          List.of(
              SCENARIO.replace(", {name: t, slots: 2}", ""),
              SCENARIO.replace("slots: 2", "slots: 3"),
              SCENARIO.replace("borrower: b, lender: a", "borrower: a, lender: b"))) {
        assertThat(deployment.termsMetBy(model(other), 1)).as(other).isEmpty();
      }
    }
  }
}
