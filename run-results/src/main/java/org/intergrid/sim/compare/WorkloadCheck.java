package org.intergrid.sim.compare;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.results.Figures;

/** Looks for signs that two runs were not given the same jobs. */
final class WorkloadCheck {
  private static final String NOT_THE_SAME = "the runs do not have the same workload: ";

  private long paired;
  private long onlyBefore;
  private long onlyAfter;
  private long mismatched;
  private long otherEstimates;
  private String firstMismatch = "";

  void add(JobPair pair) {
    ComparedJob before = pair.before();
    ComparedJob after = pair.after();
    if (before == null) {
      onlyAfter++;
    } else if (after == null) {
      onlyBefore++;
    } else {
      paired++;
      if (pair.isMismatched()) {
        firstMismatch = mismatched++ == 0 ? before.id() : firstMismatch;
      } else if (before.estimateMs() != after.estimateMs()) {
        otherEstimates++;
      }
    }
  }

  List<String> warnings(long seedBefore, long seedAfter) {
    List<String> warnings = new ArrayList<>();
    if (onlyBefore + onlyAfter > 0) {
      warnings.add(
          NOT_THE_SAME
              + (paired == 0
                  ? "they have no id in common"
                  : "jobs only in the first: %s; only in the second: %s"
                      .formatted(Figures.grouped(onlyBefore), Figures.grouped(onlyAfter))));
    }
    if (mismatched > 0) {
      warnings.add(
          NOT_THE_SAME
              + "under %s of %s ids, such as %s, the jobs differ in submit time, slots, user or grid"
                  .formatted(Figures.grouped(mismatched), Figures.grouped(paired), firstMismatch)
              + (seedBefore == seedAfter ? "" : "; give both runs the same --seed"));
    }
    if (otherEstimates > 0) {
      warnings.add(
          "under %s of %s ids the jobs differ in their estimates, so they may not be the same work"
              .formatted(Figures.grouped(otherEstimates), Figures.grouped(paired)));
    }
    return warnings;
  }
}
