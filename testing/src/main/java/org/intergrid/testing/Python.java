package org.intergrid.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The interpreter for policy programs. */
public final class Python {
  private static final String COMMAND = "python3";

  private Python() {}

  /** Its command. The test is skipped where it is missing. */
  public static String command() {
    String path = System.getenv().getOrDefault("PATH", "");
    assumeTrue(
        Stream.of(path.split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, COMMAND))),
        "needs python3 on the PATH");
    return COMMAND;
  }
}
