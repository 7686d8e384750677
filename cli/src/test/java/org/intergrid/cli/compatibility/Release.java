package org.intergrid.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.intergrid.testing.Checkout;

/** The fixtures that release 0.1.0 wrote. The README beside them says how. */
final class Release {
  static final String VERSION = "0.1.0";

  private Release() {}

  static Path file(String name) {
    return Checkout.ROOT.resolve("cli/src/test/resources/release-" + VERSION).resolve(name);
  }

  static Path unpack(String archive, Path folder) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file(archive)))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          Path file = folder.resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
    return folder;
  }

  /** The rows of a run are those that the release wrote. A later one may add columns at the end. */
  static void assertSameRows(Path results, Path released) throws IOException {
    for (String name : List.of("jobs.csv", "leases.csv")) {
      assertThat(Files.readAllLines(results.resolve(name)))
          .hasSizeGreaterThan(10)
          .zipSatisfy(
              Files.readAllLines(released.resolve(name)),
              (row, old) -> assertThat(row + ",").startsWith(old + ","));
    }
  }
}
