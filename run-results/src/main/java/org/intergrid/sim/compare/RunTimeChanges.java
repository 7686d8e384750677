package org.intergrid.sim.compare;

import java.util.List;
import org.intergrid.sim.results.Figures;

/** Gains and losses go by the wait. This tells when that misleads, as on a slower site. */
final class RunTimeChanges {
  private long changed;
  private long endedSooner;
  private long endedLater;

  /** Takes a job that completed in both runs. */
  void add(JobPair pair) {
    long diffMs = pair.responseDiffMs();
    changed += Math.abs(diffMs - pair.waitDiffMs()) >= JobPair.LEAST_CHANGE_MS ? 1 : 0;
    endedSooner += diffMs <= -JobPair.LEAST_CHANGE_MS ? 1 : 0;
    endedLater += diffMs >= JobPair.LEAST_CHANGE_MS ? 1 : 0;
  }

  /** No lines if the waits tell all. Takes the same jobs as a group. */
  List<String> lines(GroupChange all) {
    if (changed == 0) {
      return List.of();
    }
    return List.of(
        "Waits do not tell all: "
            + Figures.grouped(changed)
            + " ran for a longer or a shorter time.",
        "From submission to end, %s took less and %s took longer, and the mean went from %s to %s."
            .formatted(
                Figures.grouped(endedSooner),
                Figures.grouped(endedLater),
                Figures.roughDuration(all.before.meanResponse()),
                Figures.roughDuration(all.after.meanResponse())));
  }
}
