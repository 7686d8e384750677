package org.intergrid.testing;

import java.nio.file.Path;

/** The repository under test. Maven names it, and in an IDE it is the module's parent folder. */
public final class Checkout {
  public static final Path ROOT =
      Path.of(System.getProperty("intergrid.root", "..")).toAbsolutePath().normalize();

  private Checkout() {}

  /** A scenario in {@code acceptance/scenarios}, by its name. */
  public static Path acceptanceScenario(String name) {
    return ROOT.resolve("acceptance/scenarios/" + name + ".yaml");
  }
}
