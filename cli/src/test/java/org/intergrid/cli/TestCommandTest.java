package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class TestCommandTest {
  private static final String BARE =
      """
      grids: [{name: a, sites: [{name: s, slots: 4}]}]
      script:
        - {at: 0s, request: {name: "<x & ]]", slots: 4, duration: 1h}}
      """;
  private static final String PASSING = BARE + "expect: [{metric: completed, at-least: 1}]\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static String query(Path junit, String path) throws Exception {
    Document document =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(junit.toFile());
    return XPathFactory.newDefaultInstance().newXPath().evaluate(path, document);
  }

  @Test
  void theUseCasesPass() throws Exception {
    Path junit = folder.resolve("reports/use-cases.xml");
    Invocation test =
        Invocation.of("test", Checkout.ROOT.resolve("examples/use-cases"), "--junit", junit)
            .succeeded();
    assertThat(test.out()).doesNotContain("expects nothing", "not a scenario");
    for (String section : List.of("3.1", "3.2", "3.3", "3.4", "3.5")) {
      assertThat(query(junit, "count(//testcase[contains(@classname, '/" + section + "-')]) > 3"))
          .isEqualTo("true");
    }
  }

  @Test
  void eachScenarioIsOneCaseWhateverBecomesOfTheOthers() throws Exception {
    write("a-broken.yaml", "grids: [\n");
    write("b-misspelt.yml", "name: b\ngirds: []\n");
    write("c/fails.yaml", BARE + "expect: [{request: \"<x & ]]\", outcome: rejected}]");
    write("c/idle-step.yaml", BARE + "  - {at: 0s, drop: {kind: quote}}");
    write("d-bare.yaml", BARE);
    Path passing = write("e\u0001.YAML", PASSING);
    write("compose.yml", "name: web\nservices: {}\n");
    write(".hidden/broken.yaml", "grids: 1");
    write("results/resolved-scenario.yaml", PASSING);
    Files.createSymbolicLink(folder.resolve("c/loop"), folder);
    Path junit = folder.resolve("junit.xml");
    Invocation test = Invocation.of("test", folder, passing, "--junit", junit);
    assertThat(test.status()).isEqualTo(1);
    assertThat(test.out())
        .contains(
            "compose.yml (not a scenario)",
            "did you mean 'grids'?",
            "expects nothing",
            "drop step took nothing",
            "2 passed, 2 failed, 2 could not be run.");
    assertThat(
            query(junit, "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"))
        .isEqualTo("622");
    assertThat(query(junit, "concat(count(//testcase), count(//failure), count(//error))"))
        .isEqualTo("622");
    assertThat(query(junit, "//testcase[@name='fails.yaml']/failure"))
        .endsWith("fails.yaml:4: expected <x & ]] to be rejected, but it was completed");
  }

  @Test
  void anAlternativeIsRunIfItExpectsSomethingAndIsOtherwiseOnlyRead() throws IOException {
    String small = PASSING + "alternatives:\n  small: {grids.a.sites.s.slots: 1";
    assertThat(Invocation.of("test", write("s.yaml", small + "}")).succeeded().out())
        .contains("1 passed");
    assertThat(
            Invocation.of(
                    "test", write("s.yaml", small + ", expect: [{metric: rejected, at-most: 0}]}"))
                .out())
        .contains("alternative small: ", "but it was 1", "0 passed, 1 failed.");
    assertThat(Invocation.of("test", write("s.yaml", small + ", max-hosp: 1}")).out())
        .contains("alternative small: ", "max-hops", "1 could not be run");
  }

  @Test
  void nothingToTestOrNowhereToWriteIsBadInput() throws IOException {
    Path other = write("other/list.yaml", "- 1");
    Path scenario = write("s.yaml", PASSING);
    assertThat(
            Stream.of(
                Invocation.of("test", other.getParent()),
                Invocation.of("test", scenario, folder.resolve("gone")),
                Invocation.of("test", scenario, "--nodes", 0),
                Invocation.of("test", scenario, "--junit", folder),
                Invocation.of("test", "--junit", scenario, scenario)))
        .allMatch(
            test ->
                test.status() == 2 && test.out().isEmpty() && !test.err().contains("Exception"));
    assertThat(scenario).hasContent(PASSING);
    assertThat(Invocation.of("test", other).status()).isEqualTo(1);
  }
}
