package org.intergrid.rma.jobs;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.RandomAccess;

/** Waiting jobs in submit order. Most leave near the head, so a gap is closed from that side. */
final class JobQueue extends AbstractList<ActiveJob> implements RandomAccess {
  private static final Comparator<ActiveJob> SUBMIT_ORDER =
      Comparator.comparingLong(job -> job.submitOrder);

  private ActiveJob[] jobs = new ActiveJob[4];
  private int head;
  private int tail;

  @Override
  public ActiveJob get(int index) {
    return jobs[head + Objects.checkIndex(index, tail - head)];
  }

  @Override
  public int size() {
    return tail - head;
  }

  void enter(ActiveJob job) {
    if (tail == jobs.length) {
      int size = size();
      jobs = Arrays.copyOfRange(jobs, head, head + 2 * size + 8);
      head = 0;
      tail = size;
    }
    int at = tail++;
    for (; at > head && jobs[at - 1].submitOrder > job.submitOrder; at--) {
      jobs[at] = jobs[at - 1];
    }
    jobs[at] = job;
  }

  /** Takes the job out, if it is here. */
  void leave(ActiveJob job) {
    int at =
        head < tail && jobs[head] == job
            ? head
            : Arrays.binarySearch(jobs, head, tail, job, SUBMIT_ORDER);
    if (at >= 0) {
      System.arraycopy(jobs, head, jobs, head + 1, at - head);
      head++;
    }
  }
}
