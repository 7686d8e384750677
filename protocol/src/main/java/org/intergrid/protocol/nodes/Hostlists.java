package org.intergrid.protocol.nodes;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists of node names as Slurm writes them, such as {@code cn[01-16,20],rack[1-2]n[1-4]}. */
public final class Hostlists {
  /** The most names in one list. */
  public static final int MOST_NAMES = 200_000;

  private static final int LONGEST_NAME = 255;
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");

  private Hostlists() {}

  /**
   * The names, in the order written. A range keeps the leading zeros of its first number.
   *
   * @throws IllegalArgumentException with the cause, if the list is malformed or too long
   */
  public static List<String> expand(String list) {
    List<String> names = new ArrayList<>();
    List<String> stems = List.of("");
    int at = 0;
    while (at <= list.length()) {
      char next = at < list.length() ? list.charAt(at) : ',';
      if (next == ',' || Character.isWhitespace(next)) {
        stems.stream().filter(stem -> !stem.isEmpty()).forEach(names::add);
        checkCount(names.size());
        stems = List.of("");
        at++;
      } else if (next == '[') {
        int close = list.indexOf(']', at);
        if (close < 0) {
          throw new IllegalArgumentException("a '[' is never closed");
        }
        stems = joined(stems, numbers(list.substring(at + 1, close)));
        at = close + 1;
      } else if (next == ']') {
        throw new IllegalArgumentException("a ']' has no '['");
      } else {
        stems = joined(stems, List.of(String.valueOf(next)));
        at++;
      }
    }
    if (names.isEmpty()) {
      throw new IllegalArgumentException("it names no node");
    }
    return names;
  }

  private static List<String> numbers(String ranges) {
    List<String> numbers = new ArrayList<>();
    for (String range : ranges.split(",", -1)) {
      Matcher bounds = RANGE.matcher(range.strip());
      if (!bounds.matches()) {
        throw new IllegalArgumentException("'" + range + "' is not a number or a range like 01-16");
      }
      int width = bounds.group(1).length();
      int first = Integer.parseInt(bounds.group(1));
      int last = bounds.group(2) == null ? first : Integer.parseInt(bounds.group(2));
      if (last < first) {
        throw new IllegalArgumentException("the range '" + range + "' runs backwards");
      }
      checkCount(numbers.size() + 1L + last - first);
      for (int number = first; number <= last; number++) {
        String digits = Integer.toString(number);
        numbers.add("0".repeat(Math.max(0, width - digits.length())) + digits);
      }
    }
    return numbers;
  }

  private static List<String> joined(List<String> stems, List<String> endings) {
    checkCount((long) stems.size() * endings.size());
    if (stems.get(0).length() + endings.get(0).length() > LONGEST_NAME) {
      throw new IllegalArgumentException("a name has over " + LONGEST_NAME + " characters");
    }
    List<String> names = new ArrayList<>();
    stems.forEach(stem -> endings.forEach(ending -> names.add(stem + ending)));
    return names;
  }

  private static void checkCount(long names) {
    if (names > MOST_NAMES) {
      throw new IllegalArgumentException("it names over " + MOST_NAMES + " nodes");
    }
  }

  /** The order of nodes: by name, with each run of digits as a number, so n2 is before n10. */
  public static int compare(String a, String b) {
    int inA = 0;
    int inB = 0;
    while (inA < a.length() && inB < b.length()) {
      int endA = digitsEnd(a, inA);
      int endB = digitsEnd(b, inB);
      boolean numbers = endA > inA && endB > inB;
      int order =
          numbers
              ? new BigInteger(a.substring(inA, endA))
                  .compareTo(new BigInteger(b.substring(inB, endB)))
              : Character.compare(a.charAt(inA), b.charAt(inB));
      if (order != 0) {
        return order;
      }
      inA = numbers ? endA : inA + 1;
      inB = numbers ? endB : inB + 1;
    }
    int order = Integer.compare(a.length() - inA, b.length() - inB);
    return order != 0 ? order : a.compareTo(b);
  }

  private static int digitsEnd(String name, int from) {
    int end = from;
    while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
