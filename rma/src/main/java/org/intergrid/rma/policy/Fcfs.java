package org.intergrid.rma.policy;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.LocalScheduler.Site;

/** First come, first served. */
public final class Fcfs implements LocalScheduler {
  @Override
  public String name() {
    return "fcfs";
  }

  @Override
  public String summary() {
    return "Starts jobs strictly in queue order.";
  }

  @Override
  public void onChange(Site site) {
    startFromHead(site);
  }

  /** Starts the head of the queue for as long as it fits. */
  static void startFromHead(Site site) {
    List<? extends Job> queue = site.queue();
    while (!queue.isEmpty() && site.fitsNow(queue.get(0))) {
      site.start(queue.get(0));
    }
  }
}
