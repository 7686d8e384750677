package org.intergrid.sim.workload.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.intergrid.sim.workload.log.UnreadableRecord;

/** Slurm's expressions for the features that a job's nodes must have. */
public final class Constraints {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.:=+-]+");
  private static final int LONGEST = 1000;

  private Constraints() {}

  /**
   * The entries that must all hold, of which "a|b" is met by either. Throws {@link
   * UnreadableRecord} for what cannot be put so, such as counts of nodes.
   */
  public static List<String> features(String text) {
    if (text.isEmpty() || text.equals("(null)")) {
      return List.of();
    }
    List<String> terms = List.of(text.split("[&,]", -1));
    List<String> features = new ArrayList<>();
    for (String term : terms) {
      boolean enclosed =
          (term.startsWith("(") && term.endsWith(")"))
              || (term.startsWith("[") && term.endsWith("]"));
      String choice = enclosed ? term.substring(1, term.length() - 1) : term;
      if (text.length() > LONGEST
          || (!enclosed && terms.size() > 1 && choice.contains("|"))
          || !Arrays.stream(choice.split("\\|", -1))
              .allMatch(name -> NAME.matcher(name).matches())) {
        throw new UnreadableRecord("the constraint", text, "is not of the form a&b or (a|b)&c");
      }
      features.add(choice);
    }
    return List.copyOf(features);
  }
}
