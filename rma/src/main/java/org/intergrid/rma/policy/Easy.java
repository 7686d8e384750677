package org.intergrid.rma.policy;

import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.LocalScheduler.Site;
import org.intergrid.protocol.policy.LocalScheduler.SiteNodes;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.Times;

/** EASY backfilling: only the head of the queue has a promised start. */
public final class Easy implements LocalScheduler {
  @Override
  public String name() {
    return "easy";
  }

  @Override
  public String summary() {
    return "Lets a job jump the queue if that does not delay the job at its head.";
  }

  @Override
  public void onChange(Site site) {
    Fcfs.startFromHead(site);
    List<? extends Job> queue = site.queue();
    Availability free = site.free();
    long nowMs = site.nowMs();
    int freeNow = free.at(nowMs);
    if (queue.size() < 2 || freeNow <= 0) {
      return;
    }
    Optional<SiteNodes> nodes = site.nodes();
    if (nodes.isPresent()) {
      new NodeBackfill(site, nodes.get(), queue.get(0)).startWhatFits(1);
      return;
    }
    Job head = queue.get(0);
    long headStartMs = site.earliestStart(head);
    long headEndMs = Times.plus(headStartMs, head.estimateMs());
    long longestMs = Times.minus(headStartMs, nowMs);
    // A backlog can be long, so most of it must be ruled out without a look at the plan.
    int spare = free.at(headStartMs) - head.slots();
    int i = 1;
    while (i < queue.size() && freeNow > 0) {
      Job job = queue.get(i);
      if (job.slots() <= freeNow
          && (job.estimateMs() <= longestMs
              || (job.slots() <= spare
                  && free.fits(
                      headStartMs,
                      Math.min(Times.plus(nowMs, job.estimateMs()), headEndMs),
                      head.slots() + job.slots())))
          && site.fitsNow(job)) {
        site.start(job);
        freeNow -= job.slots();
      } else {
        i++;
      }
    }
  }
}
