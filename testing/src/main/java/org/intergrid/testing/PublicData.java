package org.intergrid.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Other people's logs and job files, which are kept outside the repository. */
public final class PublicData {
  // Not INTERGRID_DATA, by which the dve and job commands find a live server.
  private static final String VARIABLE = "INTERGRID_PUBLIC_DATA";
  private static final String DEFAULT_FOLDER = "../shared/data";

  /** .ci/count-tests tells these skips from all others by these words. */
  private static final String ABSENT = "needs the public file ";

  private static final List<String> LISTS =
      List.of("docs/evidence/public-data.md", "docs/evidence/public-job-files.tsv");

  /** A row of either list starts with the file's name, and holds its checksum. */
  private static final Pattern ROW =
      Pattern.compile("(?m)^[|\\[` ]*([\\w./-]+).*?\\b([0-9a-f]{64})\\b");

  private PublicData() {}

  /** A file or folder that the manual lists. The test is skipped where it is absent. */
  public static Path file(String name) {
    assertTrue(
        checksums().keySet().stream().anyMatch(listed -> Path.of(listed).startsWith(name)),
        () -> name + " must be listed, with its source and checksum, in one of " + LISTS);
    Path file = folder().resolve(name);
    assumeTrue(Files.exists(file), () -> ABSENT + file + "; see docs/evidence/public-data.md");
    return file;
  }

  /** The SHA-256 that the manual gives for each file, by name. */
  public static Map<String, String> checksums() {
    Map<String, String> checksums = new TreeMap<>();
    for (String list : LISTS) {
      try {
        ROW.matcher(Files.readString(Checkout.ROOT.resolve(list)))
            .results()
            .forEach(row -> checksums.put(row.group(1), row.group(2)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return checksums;
  }

  private static Path folder() {
    String given = System.getenv().getOrDefault(VARIABLE, "");
    return Checkout.ROOT.resolve(given.isEmpty() ? DEFAULT_FOLDER : given).normalize();
  }
}
