package org.intergrid.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The repository under test. Maven names it, and in an IDE it is the module's parent folder. */
public final class Checkout {
  public static final Path ROOT =
      Path.of(System.getProperty("intergrid.root", "..")).toAbsolutePath().normalize();

  private Checkout() {}

  /** A scenario in {@code acceptance/scenarios}, by its name. */
  public static Path acceptanceScenario(String name) {
    return ROOT.resolve("acceptance/scenarios/" + name + ".yaml");
  }

  /** The names of all those scenarios but the one that needs a public log. */
  public static List<String> selfContainedScenarios() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("acceptance/scenarios"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".yaml") && !name.equals("lcg-2005.yaml"))
          .map(name -> name.replace(".yaml", ""))
          .sorted()
          .toList();
    }
  }
}
