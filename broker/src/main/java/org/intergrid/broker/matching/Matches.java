package org.intergrid.broker.matching;

import java.util.List;

/**
 * What matching a job came to.
 *
 * @param queues the best first
 * @param ruledOut a sentence for each of the others
 * @param temporary whether a site that is down may yet take the job
 */
public record Matches(List<Match> queues, List<String> ruledOut, boolean temporary) {
  private static final int MOST_REASONS = 4;

  /** The best queue, with any that are as good and need no preparing. There must be one. */
  public List<Match> chosen() {
    Match best = queues.get(0);
    return !best.isPlain()
        ? List.of(best)
        : queues.stream()
            .filter(each -> each.isPlain() && Matchmaker.MERIT.compare(each, best) == 0)
            .toList();
  }

  /** Why no queue matches, in one sentence of bounded length. */
  public String refusal() {
    int more = ruledOut.size() - MOST_REASONS;
    return ruledOut.isEmpty()
        ? "no site is within its reach"
        : "no queue matches ("
            + String.join("; ", ruledOut.subList(0, Math.min(MOST_REASONS, ruledOut.size())))
            + (more > 0 ? "; and " + more + " more)" : ")");
  }
}
