package org.intergrid.sim.compare;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.intergrid.sim.results.NameOrder;

/** The few jobs whose waits changed most in one direction. */
final class Movers {
  static final int MOST = 5;

  private final NavigableSet<JobPair> largestFirst =
      new TreeSet<>(
          Comparator.comparingLong((JobPair pair) -> -Math.abs(pair.waitDiffMs()))
              .thenComparing(pair -> pair.job().id(), NameOrder.NATURAL));

  void add(JobPair pair) {
    largestFirst.add(pair);
    if (largestFirst.size() > MOST) {
      largestFirst.pollLast();
    }
  }

  List<JobPair> list() {
    return List.copyOf(largestFirst);
  }
}
