package org.intergrid.sim.results.metrics;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Fidelity;
import org.intergrid.sim.results.NameOrder;

/** Sets simulated waits beside logged ones, for each site whose jobs have both. */
final class FidelityTallies {
  private final Map<String, FidelityTally> bySite = new HashMap<>();

  /** Takes a job that is measured. */
  void ended(JobEnded job) {
    if (!job.hasLoggedWaitMs() || job.getHomeSite().isEmpty()) {
      return;
    }
    if (job.getOutcome() == Outcome.REJECTED) {
      tallyOf(job).reject();
    } else if (job.getOutcome() == Outcome.COMPLETED) {
      tallyOf(job)
          .add(
              job.getSubmitMs(),
              job.getUser(),
              job.getSlotsRequested(),
              job.getLoggedWaitMs(),
              WaitDistribution.waitMs(job));
    }
  }

  private FidelityTally tallyOf(JobEnded job) {
    return bySite.computeIfAbsent(job.getHomeSite(), unused -> new FidelityTally());
  }

  /** In the order of the sites' names. */
  Map<String, Fidelity> scores() {
    Map<String, Fidelity> scores = new LinkedHashMap<>();
    NameOrder.sorted(bySite).forEach((site, tally) -> scores.put(site, tally.fidelity()));
    return scores;
  }
}
