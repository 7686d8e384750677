package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Reason;

/** Counts the jobs that did not complete, by a bounded set of reasons. */
final class Reasons {
  private static final int MOST_PER_OUTCOME = 50;

  private final List<Map<String, Long>> byOutcome = new ArrayList<>();

  Reasons() {
    for (int i = 0; i < Outcomes.ALL.size(); i++) {
      byOutcome.add(new LinkedHashMap<>());
    }
  }

  void count(JobEnded job) {
    if (job.getOutcomeValue() != Outcome.COMPLETED_VALUE) {
      Map<String, Long> counts = byOutcome.get(job.getOutcomeValue());
      String kind = withoutNumbers(job.getReason());
      boolean withinLimit = counts.size() < MOST_PER_OUTCOME || counts.containsKey(kind);
      counts.merge(withinLimit ? kind : "other reasons", 1L, Long::sum);
    }
  }

  private static String withoutNumbers(String reason) {
    StringBuilder kind = new StringBuilder(reason.length());
    boolean inNumber = false;
    for (int i = 0; i < reason.length(); i++) {
      char c = reason.charAt(i);
      boolean digit = c >= '0' && c <= '9';
      if (!digit || !inNumber) {
        kind.append(digit ? 'N' : c);
      }
      inNumber = digit;
    }
    return kind.toString();
  }

  /** The commonest first. */
  List<Reason> list() {
    List<Reason> reasons = new ArrayList<>();
    for (Outcome outcome : Outcomes.ALL) {
      for (Map.Entry<String, Long> count : byOutcome.get(outcome.getNumber()).entrySet()) {
        reasons.add(new Reason(outcome, count.getKey(), count.getValue()));
      }
    }
    reasons.sort((a, b) -> Long.compare(b.count(), a.count()));
    return reasons;
  }
}
