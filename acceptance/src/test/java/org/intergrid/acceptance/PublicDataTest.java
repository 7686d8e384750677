package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the manual's list of public files to the files themselves. */
class PublicDataTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv",
        "gwf",
        "jdl",
        "jsdl",
        "reference",
        "sacct",
        "slurm-conf",
        "sums",
        "swf",
        "ub-micro"
      })
  void eachListedFileHasItsChecksum(String folder) {
    Path data = PublicData.file(folder).getParent();
    assertThat(PublicData.checksums().entrySet())
        .filteredOn(listed -> listed.getKey().startsWith(folder + "/"))
        .filteredOn(listed -> Files.exists(data.resolve(listed.getKey())))
        .isNotEmpty()
        .allSatisfy(
            listed ->
                assertThat(data.resolve(listed.getKey())).hasDigest("SHA-256", listed.getValue()));
  }

  /** A test reads every job file in these folders, without naming each. */
  @ParameterizedTest
  @ValueSource(strings = {"jdl", "jsdl"})
  void eachJobFileIsListed(String name) throws IOException {
    Path folder = PublicData.file(name);
    Map<String, String> listed = PublicData.checksums();
    try (Stream<Path> files = Files.walk(folder)) {
      List<String> jobFiles =
          files
              .map(file -> folder.getParent().relativize(file).toString())
              .filter(file -> file.matches(".*\\.(js?dl|xml)"))
              .toList();
      assertThat(jobFiles).isNotEmpty().isSubsetOf(listed.keySet());
    }
  }
}
