package org.intergrid.acceptance.compatibility;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a program gets by depending on each artifact, from the lists that Maven writes. */
final class Artifacts {
  private static final List<String> UNRELEASED = List.of("acceptance", "testing");
  private static final String LIST = "target/dependencies.txt";
  private static final Pattern DEPENDENCY =
      Pattern.compile("(?m)^ +([\\w.-]+:[\\w.-]+):\\S*:(compile|runtime)\\b");

  private Artifacts() {}

  /**
   * Lines of the form "intergrid-MODULE brings X". X is a public type, or an artifact with the
   * class path that it is on. What a program can compile against, it can also run with.
   */
  static SortedSet<String> of(Path checkout, PublicTypes api) throws IOException {
    SortedSet<String> lines = new TreeSet<>();
    for (String module : modules(checkout)) {
      String brings = "intergrid-" + module + " brings ";
      String list = Files.readString(checkout.resolve(module).resolve(LIST));
      for (MatchResult dependency : DEPENDENCY.matcher(list).results().toList()) {
        lines.add(brings + dependency.group(1) + " to run");
        if (dependency.group(2).equals("compile")) {
          lines.add(brings + dependency.group(1) + " to compile");
        }
      }
      for (JavaClass type : api.types()) {
        String home = moduleOf(type);
        if (type.isTopLevelClass()
            && (home.equals(module)
                || lines.contains(brings + "org.intergrid:intergrid-" + home + " to compile"))) {
          lines.add(brings + type.getName());
        }
      }
    }
    return lines;
  }

  private static List<String> modules(Path checkout) throws IOException {
    try (Stream<Path> folders = Files.list(checkout)) {
      return folders
          .filter(folder -> Files.exists(folder.resolve(LIST)))
          .map(folder -> folder.getFileName().toString())
          .filter(module -> !UNRELEASED.contains(module))
          .toList();
    }
  }

  /** A class is in its module's jar, or in the module's folder of classes. */
  private static String moduleOf(JavaClass type) {
    return type.getSource()
        .orElseThrow()
        .getUri()
        .toString()
        .replaceFirst(
            ".*/(?:intergrid-([a-z-]+?)(?:-\\d[^/]*)?\\.jar!|([^/]+)/target/classes)/.*", "$1$2");
  }
}
