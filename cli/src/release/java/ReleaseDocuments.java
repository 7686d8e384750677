import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Copies the manual and the examples into the release's folder. The pages are written for a
 * checkout, so this rewrites them for a reader who has only the archive. It takes the checkout's
 * folder and the release's.
 */
final class ReleaseDocuments {
  /** These have the same place in the archive as in a checkout. */
  private static final List<String> COPIED =
      List.of("LICENSE", "README.md", "docs", "examples", "schema", "drivers/guest");

  /** Trying an example may have left these. */
  private static final Pattern LEFT_BEHIND =
      Pattern.compile("examples/(.*/)?(target|results|images|__pycache__)/.*");

  private static final Pattern SERVICE_UNIT = Pattern.compile("cli/src/release/([^/]+\\.service)");
  private static final Pattern FOR_A_CHECKOUT =
      Pattern.compile(
          "(?ms)^<!-- checkout -->\\n.*?<!-- /checkout -->\\n?|<!-- checkout -->.*?<!-- /checkout -->");
  private static final Pattern FOR_THE_RELEASE =
      Pattern.compile("(?s)<!-- release:\\s*(.*?)\\s*-->");
  private static final Pattern BLOCK_OR_LINK =
      Pattern.compile(
          "(?ms)^(?<indent> *)```(?<language>\\w*)\\n.*?^ *```"
              + "|!?\\[(?<label>[^\\[\\]]*)]\\((?!https?:)(?<target>[^)#\\s]+)(#[^)]*)?\\)");
  private static final Pattern NEEDS_A_CHECKOUT =
      Pattern.compile("\\bmvnw?\\b|\\.ci/|\\b(benchmarks|acceptance)/");

  private final Path checkout;
  private final Path release;

  private ReleaseDocuments(Path checkout, Path release) {
    this.checkout = checkout;
    this.release = release;
  }

  public static void main(String[] arguments) throws IOException {
    ReleaseDocuments documents = new ReleaseDocuments(Path.of(arguments[0]), Path.of(arguments[1]));
    for (String name : COPIED) {
      try (Stream<Path> files = Files.walk(documents.checkout.resolve(name))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          documents.copy(documents.checkout.relativize(file));
        }
      }
    }
  }

  private void copy(Path file) throws IOException {
    if (LEFT_BEHIND.matcher(withSlashes(file)).matches()) {
      return;
    }
    Path from = checkout.resolve(file);
    Path to = release.resolve(file);
    Files.createDirectories(to.getParent());
    if (file.toString().endsWith(".md")) {
      Files.writeString(to, rewritten(file, Files.readString(from)));
    } else {
      Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private static String rewritten(Path page, String text) {
    String shown =
        FOR_THE_RELEASE.matcher(FOR_A_CHECKOUT.matcher(text).replaceAll("")).replaceAll("$1");
    Matcher part = BLOCK_OR_LINK.matcher(shown);
    StringBuilder result = new StringBuilder();
    while (part.find()) {
      String changed = part.group("target") == null ? block(part) : link(page, part);
      part.appendReplacement(result, Matcher.quoteReplacement(changed));
    }
    return part.appendTail(result)
        .toString()
        .replaceAll("(?<![\\w./])\\./intergrid(?![\\w/-])", "bin/intergrid")
        .replace("cli/target/lib/", "lib/");
  }

  private static String block(Matcher block) {
    return block.group("language").equals("sh") && NEEDS_A_CHECKOUT.matcher(block.group()).find()
        ? block.group("indent")
            + "*These commands need a checkout of the source, whose copy of this page gives them.*"
        : block.group();
  }

  /** A link to something that the archive lacks is left as its label. */
  private static String link(Path page, Matcher link) {
    Path target = page.resolveSibling(link.group("target")).normalize();
    if (COPIED.stream().anyMatch(target::startsWith)) {
      return link.group();
    }
    Matcher unit = SERVICE_UNIT.matcher(withSlashes(target));
    if (unit.matches()) {
      String root = "../".repeat(page.getNameCount() - 1);
      return "[%s](%ssystemd/%s)".formatted(link.group("label"), root, unit.group(1));
    }
    return link.group("label");
  }

  private static String withSlashes(Path path) {
    return path.toString().replace('\\', '/');
  }
}
