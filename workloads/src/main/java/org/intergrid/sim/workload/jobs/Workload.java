package org.intergrid.sim.workload.jobs;

import java.util.List;
import java.util.Map;

/** Jobs in order of submission. Every iteration gives the same jobs. */
public interface Workload extends Iterable<WorkloadJob> {
  /** How many records of its log were passed over, by reason. */
  default Map<String, Long> skipped() {
    return Map.of();
  }

  /** What in its log is likely to mislead. */
  default List<String> warnings() {
    return List.of();
  }

  /** How many jobs of its log were kept with a value changed, by reason. */
  default Map<String, Long> adjusted() {
    return Map.of();
  }
}
