package org.intergrid.broker.matching;

import java.util.List;
import org.intergrid.broker.catalogue.QueueRoute;
import org.jspecify.annotations.Nullable;

/**
 * A queue that can take a job.
 *
 * @param id the route's, or the site's name if the catalogue does not list the site
 * @param rank the job's Rank here; negative infinity if that is no number
 * @param data the paths here of the job's input data
 * @param shunned whether it has lost this job before
 * @param free whether it has the slots now
 */
public record Match(
    String id,
    String site,
    @Nullable QueueRoute route,
    double rank,
    List<String> data,
    boolean shunned,
    boolean free) {

  /** Whether its queue lets a job run for so long. */
  boolean allows(long wallMs) {
    return route == null
        || route.queue().getMaxTimeMs() == 0
        || route.queue().getMaxTimeMs() >= wallMs;
  }
}
