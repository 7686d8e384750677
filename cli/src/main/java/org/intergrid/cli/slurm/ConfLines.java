package org.intergrid.cli.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.text.Wildcards;

/**
 * The syntax of slurm.conf: comments, escapes, continued lines, includes and pairs. An error never
 * quotes text that it could not parse, since that may be a password.
 */
final class ConfLines {
  static final int MOST_FILES = 1000;
  static final int DEEPEST = 16;

  private static final Pattern INCLUDE = Pattern.compile("(?is)include\\s+([^=\\s].*)");
  private static final Pattern PASSWORD = Pattern.compile("(?i)(storage|jobcomp)pass=");
  private static final Pattern PAIR =
      Pattern.compile("\\s*+([A-Za-z0-9_.]++)\\s*+=\\s*+(?:\"([^\"]*+)\"(?!\\S)|(\\S*+))");

  private final Consumer<List<SlurmSetting>> lines;
  private final List<Path> open = new ArrayList<>();
  private String cluster = "";
  private int files;
  private long characters;

  private ConfLines(Consumer<List<SlurmSetting>> lines) {
    this.lines = lines;
  }

  /** Hands over the settings of each line that has any. */
  static void read(Path file, Consumer<List<SlurmSetting>> lines) {
    new ConfLines(lines).read(file);
  }

  private void read(Path file) {
    String text = ExportedText.read(file);
    characters += text.length();
    if (characters > ExportedText.MOST_BYTES) {
      throw new BadInput(file.toString(), 0, "brings the configuration to over 16 MiB");
    }
    open.add(file.toAbsolutePath().normalize());
    StringBuilder joined = new StringBuilder();
    long first = 1;
    long number = 0;
    for (Iterator<String> each = text.lines().iterator(); each.hasNext(); ) {
      number++;
      if (!append(each.next(), joined) || !each.hasNext()) {
        line(joined.toString().strip(), file, first);
        joined.setLength(0);
        first = number + 1;
      }
    }
    open.remove(open.size() - 1);
  }

  /** Adds a line without its comment and escapes, and says whether the next continues it. */
  private static boolean append(String line, StringBuilder joined) {
    for (int at = 0; at < line.length() && line.charAt(at) != '#'; at++) {
      if (line.charAt(at) == '\\') {
        int next = ++at;
        while (next < line.length() && Character.isWhitespace(line.charAt(next))) {
          next++;
        }
        if (next == line.length() || (next > at && line.charAt(next) == '#')) {
          return true;
        }
      }
      joined.append(line.charAt(at));
    }
    return false;
  }

  private void line(String text, Path file, long number) {
    Matcher include = INCLUDE.matcher(text);
    if (include.matches()) {
      include(new SlurmSetting("Include", include.group(1), file.toString(), number), file);
      return;
    }
    List<SlurmSetting> settings = new ArrayList<>();
    Matcher pair = PAIR.matcher(text);
    for (int at = 0; at < text.length(); at = pair.end()) {
      if (!pair.region(at, text.length()).lookingAt()) {
        throw new BadInput(file.toString(), number, notAPair(settings));
      }
      String value = pair.group(2) == null ? pair.group(3) : pair.group(2);
      if (pair.group(2) == null && value.startsWith("\"")) {
        throw new BadInput(file.toString(), number, pair.group(1) + ": a quote is never closed");
      }
      if (PASSWORD.matcher(value).find()) {
        throw new BadInput(
            file.toString(),
            number,
            pair.group(1) + ": a password's setting has run into its value");
      }
      settings.add(new SlurmSetting(pair.group(1), value, file.toString(), number));
      if (pair.group(1).equalsIgnoreCase("ClusterName")) {
        cluster = value;
      }
    }
    if (!settings.isEmpty()) {
      lines.accept(settings);
    }
  }

  private static String notAPair(List<SlurmSetting> before) {
    return before.isEmpty()
        ? "expected Key=Value, Include or a comment, as in slurm.conf"
        : "expected Key=Value after the value of "
            + before.get(before.size() - 1).key()
            + "; a value with spaces needs double quotes";
  }

  private void include(SlurmSetting include, Path from) {
    String name = include.value().replaceAll("^\"|\"$", "");
    if (name.contains("%c") && cluster.isEmpty()) {
      throw bad(include, "%c needs ClusterName to be set first");
    }
    for (Path file : locate(include, name.replace("%c", cluster), from)) {
      if (open.contains(file.toAbsolutePath().normalize())) {
        throw bad(include, "the file includes itself");
      } else if (open.size() >= DEEPEST || ++files > MOST_FILES) {
        throw bad(include, "includes may be " + DEEPEST + " deep, and " + MOST_FILES + " in all");
      }
      read(file);
    }
  }

  /** A configuration that was copied off its cluster still names /etc/slurm, so look beside it. */
  private static List<Path> locate(SlurmSetting include, String name, Path from) {
    try {
      Path named = from.resolveSibling(name);
      Path beside = from.resolveSibling(String.valueOf(named.getFileName()));
      List<Path> found = matching(named);
      if (found.isEmpty() && Path.of(name).isAbsolute() && !name.contains("*")) {
        found = matching(beside);
      }
      if (found.isEmpty()) {
        throw bad(include, "there is no such file; copy it beside " + from.getFileName());
      }
      return found;
    } catch (InvalidPathException | IOException e) {
      throw bad(include, "it cannot be opened; check its name and permissions");
    }
  }

  private static List<Path> matching(Path pattern) throws IOException {
    String name = String.valueOf(pattern.getFileName());
    Path folder = pattern.resolveSibling(".");
    if (!name.contains("*") || !Files.isDirectory(folder)) {
      return Files.isRegularFile(pattern) ? List.of(pattern) : List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> Wildcards.matches(name, String.valueOf(file.getFileName())))
          .filter(Files::isRegularFile)
          .map(Path::normalize)
          .sorted()
          .toList();
    }
  }

  private static BadInput bad(SlurmSetting include, String problem) {
    return new BadInput(
        include.file(), include.line(), include.shown().replaceFirst("=", " ") + ": " + problem);
  }
}
