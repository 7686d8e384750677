package org.intergrid.sim.scenario.yaml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.text.TextFiles;

/** Reads YAML as editors save it: in any usual encoding and line ending, indented by tabs too. */
public final class YamlText {
  public static final int MOST_BYTES = 16 << 20;
  public static final int LONGEST_LINE = 2_000_000;

  private YamlText() {}

  /** A file's text. */
  public static String load(Path file) {
    String origin = file.toString();
    if (Files.isDirectory(file)) {
      throw new BadInput(origin, 0, "this is a folder; name a scenario file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadInput(
            origin, 0, "larger than the limit of 16 MiB; use 'count', and keep jobs in a trace");
      }
      return TextFiles.decode(bytes);
    } catch (NoSuchFileException e) {
      throw new BadInput(origin, 0, "no such file");
    } catch (AccessDeniedException e) {
      throw new BadInput(origin, 0, "no permission to read it");
    } catch (IOException e) {
      throw new BadInput(origin, 0, "cannot be read: " + e.getMessage());
    }
  }

  /** The value in a file's text. Each part of it knows its line. */
  public static YamlValue parse(String text, String origin) {
    return parse(text, origin, true);
  }

  /** The value in a short text, such as a flag's, whose lines are not worth naming. */
  public static YamlValue parseInline(String text, String origin) {
    return parse(text, origin, false);
  }

  private static YamlValue parse(String saved, String origin, boolean numbered) {
    String text = saved.replace("\ufeff", "").replace("\r\n", "\n").replace('\r', '\n');
    // Text copied from a web page comes with no-break spaces, and sometimes in a Markdown fence.
    text = text.replace('\u00a0', ' ');
    if (text.stripLeading().startsWith("```")) {
      text = text.replaceAll("(?m)^```\\w*[ \t]*$", "");
    }
    checkLines(text, origin);
    if (text.indexOf('\t') < 0) {
      return TreeBuilder.build(text, origin, numbered);
    }
    try {
      return TreeBuilder.build(text, origin, numbered);
    } catch (TreeBuilder.BadSyntax withTabs) {
      // YAML forbids indenting with tabs, and editors do it all the same.
      BadInput first = null;
      for (int width : tabWidths(text)) {
        try {
          return TreeBuilder.build(expandTabs(text, width, origin), origin, numbered);
        } catch (TreeBuilder.BadSyntax e) {
          first = first == null ? e : first;
        }
      }
      throw first == null ? withTabs : first;
    }
  }

  private static void checkLines(String text, String origin) {
    int line = 1;
    int length = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c == '\n') {
        line++;
        length = 0;
      } else if (++length > LONGEST_LINE) {
        throw new BadInput(origin, line, "longer than the limit of 2,000,000 characters a line");
      } else if (c != '\t' && !isPrintable(c)) {
        throw new BadInput(
            origin,
            line,
            "holds the unprintable character U+%04X; a scenario is plain YAML text".formatted(c));
      }
    }
  }

  private static boolean isPrintable(int c) {
    return !Character.isISOControl(c) && (c < 0xd800 || c > 0xdfff) && c != 0xfffe && c != 0xffff;
  }

  /**
   * The widths that a tab may stand for, likeliest first. An editor that indents with tabs leaves
   * no run of spaces as wide as a tab.
   */
  private static List<Integer> tabWidths(String text) {
    int widest =
        text.lines()
            .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("#"))
            .mapToInt(YamlText::spacesInIndent)
            .max()
            .orElse(0);
    return Stream.of(2, 4, 8).sorted(Comparator.comparing(width -> width <= widest)).toList();
  }

  private static int spacesInIndent(String line) {
    int indent = line.length() - line.stripLeading().length();
    return indent - (line.lastIndexOf('\t', indent - 1) + 1);
  }

  private static String expandTabs(String text, int width, String origin) {
    StringBuilder expanded = new StringBuilder(text.length());
    int lineStart = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\t') {
        expanded.append(" ".repeat(width - (expanded.length() - lineStart) % width));
      } else {
        expanded.append(c);
        lineStart = c == '\n' ? expanded.length() : lineStart;
      }
      if (expanded.length() > MOST_BYTES) {
        throw new BadInput(origin, 0, "larger than the limit of 16 MiB once its tabs are spaces");
      }
    }
    return expanded.toString();
  }
}
