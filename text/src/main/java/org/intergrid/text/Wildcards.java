package org.intergrid.text;

/** Patterns of file names, in which * stands for any run of characters and ? for one, but not /. */
public final class Wildcards {
  private Wildcards() {}

  public static boolean isPattern(String text) {
    return text.contains("*") || text.contains("?");
  }

  /** Takes time in proportion to the two lengths' product at worst, unlike a regular expression. */
  public static boolean matches(String pattern, String path) {
    String[] patterns = pattern.split("/", -1);
    String[] parts = path.split("/", -1);
    boolean matches = patterns.length == parts.length;
    for (int i = 0; matches && i < parts.length; i++) {
      matches = matchesPart(patterns[i], parts[i]);
    }
    return matches;
  }

  private static boolean matchesPart(String pattern, String name) {
    int inPattern = 0;
    int inName = 0;
    int star = -1;
    int afterStar = 0;
    while (inName < name.length()) {
      char wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : '/';
      if (wanted == '*') {
        star = inPattern++;
        afterStar = inName;
      } else if (wanted == '?' || wanted == name.charAt(inName)) {
        inPattern++;
        inName++;
      } else if (star >= 0) {
        inPattern = star + 1;
        inName = ++afterStar;
      } else {
        return false;
      }
    }
    return pattern.chars().skip(inPattern).allMatch(left -> left == '*');
  }
}
