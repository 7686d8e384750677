package org.intergrid.acceptance.compatibility;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What each release promised. The files are in acceptance/releases, with a page on them. */
final class Releases {
  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.intergrid");

  private Releases() {}

  /** The lines of every release's file of this name. */
  static Set<String> promised(Path checkout, String file) throws IOException {
    Set<String> lines = new LinkedHashSet<>();
    try (Stream<Path> files = Files.walk(checkout.resolve("acceptance/releases"))) {
      for (Path one : files.filter(path -> path.endsWith(file)).sorted().toList()) {
        lines.addAll(Files.readAllLines(one));
      }
    }
    if (lines.isEmpty()) {
      throw new AssertionError("no release has a file " + file);
    }
    return lines;
  }

  /**
   * Takes a built checkout, whose jars are on the class path, and a folder for its promises. The
   * folder next gets only those that no release has made.
   */
  public static void main(String[] arguments) throws IOException {
    Path checkout = Path.of(arguments[0]);
    Path folder = Files.createDirectories(Path.of(arguments[1]));
    PublicTypes api = new PublicTypes(PRODUCT);
    write(checkout, folder.resolve("api.txt"), api.signatures());
    write(checkout, folder.resolve("wire.txt"), WireFormat.of(PRODUCT));
    write(checkout, folder.resolve("artifacts.txt"), Artifacts.of(checkout, api));
  }

  private static void write(Path checkout, Path file, Set<String> lines) throws IOException {
    if (file.getParent().endsWith("next")) {
      Files.deleteIfExists(file);
      lines.removeAll(promised(checkout, file.getFileName().toString()));
    }
    Files.write(file, lines);
  }
}
