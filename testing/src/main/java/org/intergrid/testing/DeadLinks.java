package org.intergrid.testing;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the links of Markdown and HTML pages that lead to no file, or to no place in one. */
public final class DeadLinks {
  private static final Pattern MARKDOWN_LINK =
      Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern HTML_LINK =
      Pattern.compile("<a [^>]*?href=\"(?!https?:)([^\"#]*)(?:#([^\"]+)|#)?\"");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern ID = Pattern.compile(" id=\"([^\"]*)\"");
  private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");

  private final Map<Path, List<String>> anchors = new HashMap<>();

  /** The dead links of a page, as they are written. A link in a comment is none. */
  public List<String> in(Path page) throws IOException {
    String text = COMMENT.matcher(Files.readString(page)).replaceAll("");
    List<String> dead = new ArrayList<>();
    for (MatchResult link :
        (isHtml(page) ? HTML_LINK : MARKDOWN_LINK).matcher(text).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)).normalize();
      String anchor = link.group(2);
      if (!Files.exists(target)
          || (anchor != null && !anchorsOf(target).contains(decoded(anchor)))) {
        dead.add(link.group());
      }
    }
    return dead;
  }

  private List<String> anchorsOf(Path page) throws IOException {
    List<String> known = anchors.get(page);
    if (known == null) {
      known =
          (isHtml(page) ? ID : HEADING)
              .matcher(Files.readString(page))
              .results()
              .map(found -> isHtml(page) ? decoded(found.group(1)) : anchorOf(found.group(1)))
              .toList();
      anchors.put(page, known);
    }
    return known;
  }

  private static String anchorOf(String heading) {
    return heading
        .strip()
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9 _-]", "")
        .replace(' ', '-');
  }

  /** Javadoc escapes a constructor's name in one way in a link, and in another in its target. */
  private static String decoded(String anchor) {
    return URLDecoder.decode(anchor, StandardCharsets.UTF_8)
        .replace("&lt;", "<")
        .replace("&gt;", ">");
  }

  private static boolean isHtml(Path page) {
    return page.toString().endsWith(".html");
  }
}
