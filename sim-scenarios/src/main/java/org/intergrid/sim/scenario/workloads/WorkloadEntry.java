package org.intergrid.sim.scenario.workloads;

import java.nio.file.Path;
import java.util.OptionalLong;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.workload.TraceOptions;
import org.intergrid.sim.workload.models.WorkloadModel;

/**
 * A workload as a scenario gives it, before any log is read or job is drawn.
 *
 * @param request for a grid's workload, what all its requests have in common
 * @param minShare if positive, each request's {@code min-slots} is this share of its slots
 * @param deadlineFactor if positive, each job is due so many times its estimate after its
 *     submission
 */
public record WorkloadEntry(
    Place place, Source source, RequestSpec request, double minShare, double deadlineFactor) {
  /** Where the jobs come from. */
  public sealed interface Source {}

  /** A log to replay. */
  public record Replay(Path file, TraceOptions options) implements Source {}

  /**
   * A model to draw from.
   *
   * @param jobs how many, or {@code WorkloadTarget.UNLIMITED}
   */
  public record Draw(String name, WorkloadModel model, long jobs) implements Source {}

  /** How long after its submission a job with this estimate is due, if jobs have deadlines. */
  OptionalLong dueWithinMs(long estimateMs) {
    return deadlineFactor > 0
        ? OptionalLong.of(Math.min(Times.LONGEST, Math.round(deadlineFactor * estimateMs)))
        : OptionalLong.empty();
  }

  /** The fewest slots that a job of this size takes as a request. */
  public int minSlots(int slots) {
    if (minShare > 0) {
      return Math.max(1, Quantities.shareOf(minShare, slots));
    }
    return request.getMinSlots() == 0 ? slots : Math.min(request.getMinSlots(), slots);
  }
}
