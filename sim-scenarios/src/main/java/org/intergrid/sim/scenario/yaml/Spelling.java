package org.intergrid.sim.scenario.yaml;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Suggests what a user may have meant. */
public final class Spelling {
  private static final int MOST_LISTED = 24;
  private static final int MOST_COMPARED = 80;

  private Spelling() {}

  /** The end of an error message: the nearest known word, or else the words to choose from. */
  public static String hint(String word, Collection<String> known) {
    String nearest = nearest(word, known);
    if (nearest != null) {
      return "did you mean '" + nearest + "'?";
    }
    if (known.isEmpty()) {
      return "there is none";
    }
    return "choose from "
        + String.join(", ", known.stream().limit(MOST_LISTED).toList())
        + (known.size() > MOST_LISTED ? ", ..." : "");
  }

  /** The known word that this one is, or may be a slip for. */
  public static @Nullable String nearest(String word, Collection<String> known) {
    String nearest = null;
    int least = Integer.MAX_VALUE;
    String typed = plain(word);
    for (String candidate : known) {
      String meant = plain(candidate);
      int distance = distance(typed, meant);
      int allowed = Math.max(1, (Math.max(typed.length(), meant.length()) + 1) / 3);
      boolean part = typed.length() > 2 && (meant.contains(typed) || typed.startsWith(meant + "-"));
      if ((distance <= allowed || part) && distance < least) {
        nearest = candidate;
        least = distance;
      }
    }
    return nearest;
  }

  private static String plain(String word) {
    return word.substring(0, Math.min(word.length(), MOST_COMPARED))
        .toLowerCase(Locale.ROOT)
        .replace('_', '-')
        .replace(' ', '-');
  }

  /** The edits from one word to the other, where swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
