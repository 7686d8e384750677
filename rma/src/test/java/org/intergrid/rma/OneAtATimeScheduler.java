package org.intergrid.rma;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;

/**
 * A plug-in that starts at most one job each time that it is asked, so that one call more or less
 * changes its starts.
 */
final class OneAtATimeScheduler implements LocalScheduler {
  static final String NAME = "one-at-a-time";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Starts the newest job that fits.";
  }

  @Override
  public void onChange(Site site) {
    List<? extends Job> queue = site.queue();
    for (int i = queue.size() - 1; i >= 0; i--) {
      Job job = queue.get(i);
      if (site.free().fits(site.nowMs(), Times.plus(site.nowMs(), job.estimateMs()), job.slots())) {
        site.start(job);
        return;
      }
    }
  }
}
