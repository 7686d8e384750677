package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;

/** A site's queue under an order other than first come, as the site's events tell of it. */
public final class FollowedQueue<T> {
  private List<T> jobs = new ArrayList<>();

  /** Whether a site's events give its order. Under first come, that is submit order. */
  public static boolean isNeededFor(SiteConfig config) {
    return !Set.of("", "first-come").contains(config.getQueueOrder().getName());
  }

  /** A job that is submitted, or comes back, enters at the tail. */
  public void enter(T job) {
    jobs.add(job);
  }

  /** Returns whether the job was in the queue. */
  public boolean leave(T job) {
    return jobs.remove(job);
  }

  public List<T> inOrder() {
    return Collections.unmodifiableList(jobs);
  }

  /** Returns false, and changes nothing, unless the event names each place exactly once. */
  public boolean rearrange(QueueReordered event) {
    if (event.getFromCount() != event.getLengthCount()) {
      return false;
    }
    BitSet named = new BitSet(jobs.size());
    List<T> next = new ArrayList<>(jobs.size());
    for (int i = 0; i < event.getFromCount(); i++) {
      int from = event.getFrom(i);
      int to = from + event.getLength(i);
      if (from < 0 || to <= from || to > jobs.size()) {
        return false;
      }
      named.set(from, to);
      next.addAll(jobs.subList(from, to));
    }
    if (next.size() != jobs.size() || named.cardinality() != jobs.size()) {
      return false;
    }
    jobs = next;
    return true;
  }
}
