package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one request's messages, to see whether some kinds come in a certain order. */
final class MessageOrder {
  private static final int MOST_SHOWN = 60;

  private final List<String> expected;
  private final List<String> seen = new ArrayList<>();
  private String last = "";
  private long repeats;
  private long unshown;
  private int found;

  MessageOrder(List<String> expected) {
    this.expected = expected;
  }

  void sent(String kind) {
    if (found < expected.size() && expected.get(found).equals(kind)) {
      found++;
    }
    if (kind.equals(last) && unshown == 0) {
      seen.set(seen.size() - 1, kind + " (" + ++repeats + " times)");
    } else if (seen.size() < MOST_SHOWN) {
      seen.add(kind);
      last = kind;
      repeats = 1;
    } else {
      unshown++;
    }
  }

  /** What was expected and what was seen, or null if they all came. */
  @Nullable String miss() {
    if (found == expected.size()) {
      return null;
    }
    String start = "to have the messages " + expected + ", but ";
    if (seen.isEmpty()) {
      return start + "it had none";
    }
    return start
        + "no "
        + expected.get(found)
        + (found == 0 ? " was sent" : " followed " + expected.subList(0, found))
        + ": it had "
        + String.join(", ", seen)
        + (unshown > 0 ? " and " + unshown + " more" : "");
  }
}
