package org.intergrid.cli.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.protocol.nodes.Hostlists;

/** Writes names as a list that {@link Hostlists} expands to the same names. */
final class NodeNames {
  private static final Pattern NUMBERED = Pattern.compile("(.*\\D|)(\\d{1,9})");

  private NodeNames() {}

  static String compress(Collection<String> names) {
    List<String> parts = new ArrayList<>();
    Map<String, List<String>> byStem = new LinkedHashMap<>();
    for (String name : names.stream().sorted(Hostlists::compare).toList()) {
      Matcher numbered = NUMBERED.matcher(name);
      if (numbered.matches()) {
        byStem.computeIfAbsent(numbered.group(1), stem -> new ArrayList<>()).add(numbered.group(2));
      } else {
        parts.add(name);
      }
    }
    byStem.forEach(
        (stem, numbers) ->
            parts.add(stem + (numbers.size() == 1 ? numbers.get(0) : "[" + ranges(numbers) + "]")));
    return String.join(",", parts);
  }

  private static String ranges(List<String> numbers) {
    List<String> ranges = new ArrayList<>();
    int first = 0;
    for (int last = 0; last < numbers.size(); last++) {
      String next = Integer.toString(Integer.parseInt(numbers.get(last)) + 1);
      String padded = "0".repeat(Math.max(0, numbers.get(first).length() - next.length())) + next;
      if (last + 1 == numbers.size() || !numbers.get(last + 1).equals(padded)) {
        ranges.add(numbers.get(first) + (last > first ? "-" + numbers.get(last) : ""));
        first = last + 1;
      }
    }
    return String.join(",", ranges);
  }
}
