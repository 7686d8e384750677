import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Writes the Javadoc of the public API into the release's folder. The JDK's tool cannot choose by
 * annotation, so this gives it only the types marked PublicApi, and hides their members marked
 * InternalApi. It takes the checkout's folder, the release's and the version.
 */
final class PublicJavadoc {
  private static final String PACKAGE_INFO = "package-info.java";
  private static final Pattern PUBLIC_API =
      Pattern.compile("(?m)^@PublicApi$|^public @interface (Public|Internal)Api\\b");

  private PublicJavadoc() {}

  public static void main(String[] arguments) throws IOException {
    Path checkout = Path.of(arguments[0]);
    Path javadoc = Path.of(arguments[1], "docs", "javadoc");
    String title = "InterGrid " + arguments[2] + " public API";
    List<String> options = new ArrayList<>();
    options.addAll(List.of("-d", javadoc.toString()));
    options.addAll(
        List.of("-classpath", checkout.resolve("cli/target/lib/intergrid-cli.jar").toString()));
    options.addAll(
        List.of("-overview", checkout.resolve("cli/src/release/overview.html").toString()));
    options.addAll(List.of("-doctitle", title, "-windowtitle", title));
    options.addAll(List.of("-encoding", "UTF-8", "-noqualifier", "all", "--no-platform-links"));
    options.addAll(List.of("-quiet", "-Xdoclint:none", "-notimestamp", "-nohelp"));

    List<JavaFileObject> sources = new ArrayList<>();
    for (Path file : publicSources(checkout)) {
      sources.add(withInternalMembersHidden(new Source(file, Files.readString(file, UTF_8))));
    }
    if (!ToolProvider.getSystemDocumentationTool()
        .getTask(null, null, null, null, options, sources)
        .call()) {
      System.exit(1);
    }
    // JDK 17 gives the one link in this page's list of contents an anchor that does not exist.
    Path constants = javadoc.resolve("constant-values.html");
    Files.writeString(
        constants, Files.readString(constants).replace("href=\"#org.intergrid\"", "href=\"#\""));
  }

  /** The files of the public types, and those that describe their packages. */
  private static Set<Path> publicSources(Path checkout) throws IOException {
    Set<Path> chosen = new TreeSet<>();
    for (Path file : mainSources(checkout)) {
      Path packageInfo = file.resolveSibling(PACKAGE_INFO);
      if (isMarked(file) || isMarked(packageInfo)) {
        Stream.of(file, packageInfo).filter(Files::exists).forEach(chosen::add);
      }
    }
    return chosen;
  }

  private static List<Path> mainSources(Path checkout) throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(checkout)) {
      for (Path root :
          modules
              .map(module -> module.resolve("src/main/java"))
              .filter(Files::isDirectory)
              .toList()) {
        try (Stream<Path> files = Files.walk(root)) {
          files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
        }
      }
    }
    return sources;
  }

  private static boolean isMarked(Path file) throws IOException {
    return Files.exists(file) && PUBLIC_API.matcher(Files.readString(file, UTF_8)).find();
  }

  /** Of two comments before a member, the tool reads the later. */
  private static Source withInternalMembersHidden(Source source) throws IOException {
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, null, null, List.of(source));
    CompilationUnitTree unit = task.parse().iterator().next();
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    TreeSet<Integer> starts = new TreeSet<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitMethod(MethodTree method, Void unused) {
        if (method.getModifiers().getAnnotations().stream()
            .anyMatch(mark -> mark.getAnnotationType().toString().equals("InternalApi"))) {
          starts.add((int) positions.getStartPosition(unit, method));
        }
        return null;
      }
    }.scan(unit, null);
    StringBuilder text = new StringBuilder(source.text);
    starts.descendingSet().forEach(start -> text.insert(start.intValue(), "/** @hidden */ "));
    return new Source(Path.of(source.toUri()), text.toString());
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }
}
