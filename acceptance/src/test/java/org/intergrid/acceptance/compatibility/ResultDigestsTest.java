package org.intergrid.acceptance.compatibility;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No result changes by accident. acceptance/digests/write records one that is meant to. */
class ResultDigestsTest {
  @TempDir Path folder;

  /** Each line is "SHA-256, two spaces, SCENARIO/FILE". */
  static Stream<Arguments> scenarios() throws IOException {
    return Files.readAllLines(Checkout.ROOT.resolve("acceptance/digests/results.sha256")).stream()
        .collect(groupingBy(line -> file(line).getParent(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(scenario -> Arguments.of(scenario.getKey(), scenario.getValue()));
  }

  private static Path file(String line) {
    return Path.of(line.split("  ")[1]);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scenarios")
  void resultFilesKeepTheirBytes(Path scenario, List<String> lines) {
    Simulation.of(ScenarioBuilder.fromFile(Checkout.ROOT.resolve(scenario)).build()).run(folder);
    for (String line : lines) {
      assertThat(folder.resolve(file(line).getFileName()))
          .as("%s; if the change is meant, run acceptance/digests/write", file(line))
          .hasDigest("SHA-256", line.split("  ")[0]);
    }
  }
}
