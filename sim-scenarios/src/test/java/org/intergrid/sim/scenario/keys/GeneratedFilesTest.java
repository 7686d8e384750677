package org.intergrid.sim.scenario.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;

/**
 * The JSON Schema and the manual's tables are what the declarations give. With {@code
 * -Dregenerate}, these tests write them first.
 */
class GeneratedFilesTest {
  private static final String COMMAND =
      "./mvnw -Dquick -pl sim-scenarios -am test -Dtest=GeneratedFilesTest -Dregenerate";
  private static final Path REFERENCE = Checkout.ROOT.resolve("docs/reference/scenarios.md");

  /** Git may have checked the file out with Windows' line endings. */
  private static String read(Path file) throws IOException {
    return Files.readString(file).replace("\r\n", "\n");
  }

  private static void assertUpToDate(Path file, String generated) throws IOException {
    if (Boolean.getBoolean("regenerate") && !read(file).equals(generated)) {
      Files.writeString(file, generated);
    }
    assertThat(read(file).equals(generated))
        .withFailMessage(
            "%s does not match the declarations; run:%n  %s",
            Checkout.ROOT.relativize(file), COMMAND)
        .isTrue();
  }

  @Test
  void theSchemaIsUpToDate() throws IOException {
    assertUpToDate(
        Checkout.ROOT.resolve("schema/scenario.schema.json"), SchemaGenerator.generate(COMMAND));
  }

  @Test
  void theManualsTablesAreUpToDate() throws IOException {
    ManualGenerator generator = new ManualGenerator(read(REFERENCE));
    try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        assertUpToDate(page, generator.rewrite(read(page)));
      }
    }
  }

  @Test
  void theReferencePageHasARowForEveryKey() throws IOException {
    String page = new ManualGenerator(read(REFERENCE)).rewrite(read(REFERENCE));

    for (KeySet set : TopLevelKeys.SCENARIO_KEYS.withNestedSets()) {
      for (Key<?> key : set.keys()) {
        assertThat(page.lines())
            .withFailMessage("no table of %s has the key '%s' of '%s'", REFERENCE, key, set)
            .anyMatch(line -> line.contains(key + "` |") && line.contains(key.meaning()));
      }
    }
  }
}
