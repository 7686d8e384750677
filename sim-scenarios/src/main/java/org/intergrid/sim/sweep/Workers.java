package org.intergrid.sim.sweep;

import java.util.List;
import java.util.function.ObjIntConsumer;

/** Whatever carries out a sweep's runs. */
public interface Workers {
  /** Reports each run's result with its index: once, on the calling thread, in any order. */
  void run(Experiment experiment, List<SweepRun> sweepRuns, ObjIntConsumer<RunResult> results);

  /** So many threads of this process. */
  static Workers threads(int count) {
    return new ThreadWorkers(count);
  }
}
