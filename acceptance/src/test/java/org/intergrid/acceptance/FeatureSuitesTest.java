package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.scalatest.Suite;

/** The ScalaTest runner silently drops a suite that is misnamed or whose constructor throws. */
class FeatureSuitesTest {
  @Test
  void everyUseCaseHasASuiteThatCanRun() throws Exception {
    List<String> suites;
    try (Stream<Path> files =
        Files.list(
            Checkout.ROOT.resolve("acceptance/src/test/scala/org/intergrid/acceptance/srs"))) {
      suites =
          files
              .map(file -> file.getFileName().toString().replace(".scala", ""))
              .filter(name -> !name.equals("UseCase"))
              .toList();
    }
    assertThat(suites).hasSize(5).allMatch(name -> name.endsWith("Test"));
    for (String name : suites) {
      Suite suite =
          (Suite)
              Class.forName("org.intergrid.acceptance.srs." + name).getConstructor().newInstance();
      assertThat(suite.testNames().size()).as(name).isGreaterThan(3);
    }
  }
}
