package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.json.JsonMapper;

/** The JSON Schema agrees with the readers on the examples, the manual's scenarios and mistakes. */
class SchemaTest {
  private static final String TEXT = text(Checkout.ROOT.resolve("schema/scenario.schema.json"));
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(TEXT);

  private static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The validator's own YAML reader takes an alias for text, so it is given JSON. */
  private static List<?> complaints(String yaml) {
    LoadSettings settings = LoadSettings.builder().setSchema(new CoreSchema()).build();
    String json = JsonMapper.shared().writeValueAsString(new Load(settings).loadFromString(yaml));
    return SCHEMA.validate(json, InputFormat.JSON);
  }

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("examples"))) {
      return files
          .filter(file -> file.toString().endsWith(".yaml"))
          .filter(file -> !Checkout.ROOT.relativize(file).toString().contains("results"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleFitsTheSchemaAndReads(Path file) {
    assertThat(complaints(text(file))).isEmpty();
    // These name policies that the command line must bring, and other tests run them.
    if (!file.getParent().endsWith("plugin") && !file.getParent().endsWith("programs")) {
      ScenarioBuilder builder = ScenarioBuilder.fromFile(file);
      assertThat(builder.build().grids()).isNotEmpty();
      builder.alternatives().forEach(name -> builder.alternative(name).build());
    }
  }

  static Stream<String> manualsScenarios() {
    Pattern wholeScenario = Pattern.compile("(?s)```yaml\n(name:.*?)```");
    return Stream.of("docs/reference/scenarios.md", "docs/reference/model.md")
        .flatMap(page -> wholeScenario.matcher(text(Checkout.ROOT.resolve(page))).results())
        .map(match -> match.group(1));
  }

  @ParameterizedTest
  @MethodSource("manualsScenarios")
  void everyScenarioInTheManualFitsTheSchemaAndPasses(String yaml) {
    ScenarioBuilder builder = ScenarioBuilder.fromText(yaml);

    assertThat(complaints(yaml)).isEmpty();
    assertThat(Simulation.of(builder.build()).run().problems()).isEmpty();
    for (String name : builder.alternatives()) {
      assertThat(Simulation.of(builder.alternative(name).build()).run().problems()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max_hops: 2",
        "until: soon",
        "network: {loss: 10}",
        "name: a/b",
        "peering: [{topology: tree}]",
        "script: [{at: 1h}]",
        "script: [{at: 1h, leave: {grid: a}, join: {grid: b}}]",
        "script: [{at: 1h, leave: {}}]",
        "max-hops: 101",
        "max-hops: [1]",
        "network: 5ms",
        "peering: [{links: [a, b]}]",
        "brokers: {users: [{name: ada, role: x}]}",
        "  - {name: d, sites: [{name: s}]}",
        "  - {name: d, workload: {jobs: 5}}"
      })
  void theSchemaRefusesWhatTheReaderDoes(String line) {
    String yaml = SampleScenarios.THREE_GRIDS + line;

    assertThat(complaints(yaml)).isNotEmpty();
    assertThatThrownBy(() -> SampleScenarios.read(yaml)).isInstanceOf(BadInput.class);
  }
}
