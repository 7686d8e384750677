package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.SiteConfig;

/** One node of a site, as the auditor reads it from the site's configuration. */
record AuditedNode(String name, int kind, NodeKind like) {
  private static final Pattern ITEM =
      Pattern.compile("(?:[^,\\[\\p{javaWhitespace}]++|\\[[^\\]]*+\\])++");
  private static final Pattern NUMBER = Pattern.compile("0*([0-9]+)");

  /** In the order in which events number them: by name, with digits read as numbers. */
  static List<AuditedNode> of(SiteConfig site) {
    Map<String, AuditedNode> sorted = new TreeMap<>();
    for (int kind = 0; kind < site.getNodesCount(); kind++) {
      List<String> names = new ArrayList<>();
      ITEM.matcher(site.getNodes(kind).getNames())
          .results()
          .forEach(item -> expand(item.group(), names));
      for (String name : names) {
        sorted.put(sortKey(name), new AuditedNode(name, kind, site.getNodes(kind)));
      }
    }
    return List.copyOf(sorted.values());
  }

  private static void expand(String item, List<String> names) {
    int open = item.indexOf('[');
    if (open < 0) {
      names.add(item);
      return;
    }
    int close = item.indexOf(']');
    for (String range : item.substring(open + 1, close).split(",", -1)) {
      String[] bounds = range.strip().split("-", -1);
      for (int number = Integer.parseInt(bounds[0]);
          number <= Integer.parseInt(bounds[bounds.length - 1]);
          number++) {
        String digits = String.format(Locale.ROOT, "%0" + bounds[0].length() + "d", number);
        expand(item.substring(0, open) + digits + item.substring(close + 1), names);
      }
    }
  }

  /** A number sorts by its length first. */
  private static String sortKey(String name) {
    return NUMBER
            .matcher(name)
            .replaceAll(
                number ->
                    String.format(Locale.ROOT, "%03d", number.group(1).length()) + number.group(1))
        + '\0'
        + name;
  }

  int cores() {
    return like.getCores();
  }
}
