package org.intergrid.sim.results;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** Orders names as people do: north-2 before north-10. Only equal names tie. */
public final class NameOrder implements Comparator<String> {
  public static final NameOrder NATURAL = new NameOrder();

  private NameOrder() {}

  public static <T> Map<String, T> sorted(Map<String, T> byName) {
    Map<String, T> sorted = new TreeMap<>(NATURAL);
    sorted.putAll(byName);
    return sorted;
  }

  @Override
  public int compare(String a, String b) {
    for (int i = 0; i < a.length() && i < b.length(); i++) {
      if (isDigit(a, i) && isDigit(b, i) && !isDigit(a, i - 1)) {
        int longer = Integer.compare(endOfDigits(a, i), endOfDigits(b, i));
        if (longer != 0) {
          return longer;
        }
      }
      if (a.charAt(i) != b.charAt(i)) {
        return Character.compare(a.charAt(i), b.charAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private static int endOfDigits(String name, int from) {
    int end = from;
    while (isDigit(name, end)) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(String name, int at) {
    return at >= 0 && at < name.length() && name.charAt(at) >= '0' && name.charAt(at) <= '9';
  }
}
