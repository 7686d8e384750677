package org.intergrid.rma.jobs;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.intergrid.protocol.wire.QueueReordered;
import org.jspecify.annotations.Nullable;

/**
 * Waiting jobs in queue order. Most leave near the head, so a gap is closed from that side.
 *
 * <p>Under first come the queue keeps itself in submit order. Under any other order a job enters at
 * the tail, and only {@link #rearrange} moves it, so that replay needs no policy.
 */
final class JobQueue extends AbstractList<ActiveJob> implements RandomAccess {
  private static final Comparator<ActiveJob> SUBMIT_ORDER =
      Comparator.comparingLong(job -> job.submitOrder);

  private ActiveJob[] jobs = new ActiveJob[4];
  private int head;
  private int tail;

  /** Each user's waiting jobs in submit order. Null under first come, which has no need of them. */
  private @Nullable Map<String, JobQueue> byUser;

  private long rearrangements;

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
    if (byUser != null) {
      jobs[at] = job;
      byUser.computeIfAbsent(job.user(), unused -> new JobQueue()).enter(job);
      return;
    }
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
            : byUser != null ? scan(job) : Arrays.binarySearch(jobs, head, tail, job, SUBMIT_ORDER);
    if (at >= 0) {
      System.arraycopy(jobs, head, jobs, head + 1, at - head);
      head++;
      if (byUser != null) {
        JobQueue own = Objects.requireNonNull(byUser.get(job.user()));
        own.leave(job);
        if (own.isEmpty()) {
          byUser.remove(job.user());
        }
      }
    }
  }

  private int scan(ActiveJob job) {
    for (int at = head; at < tail; at++) {
      if (jobs[at] == job) {
        return at;
      }
    }
    return -1;
  }

  boolean isFirstCome() {
    return byUser == null;
  }

  /** Changes between first come and another order. */
  void setFirstCome(boolean firstCome) {
    if (firstCome != isFirstCome()) {
      byUser = firstCome ? null : new TreeMap<>();
      sort(SUBMIT_ORDER);
    }
  }

  @Override
  public void sort(Comparator<? super ActiveJob> order) {
    ActiveJob[] waiting = Arrays.copyOfRange(jobs, head, tail);
    Arrays.sort(waiting, order);
    tail = head;
    if (byUser != null) {
      byUser.clear();
    }
    Arrays.stream(waiting).forEach(this::enter);
    rearrangements++;
  }

  /** The waiting jobs of each user who has any, by the user's name. Empty under first come. */
  Collection<JobQueue> byUser() {
    return byUser == null ? List.of() : byUser.values();
  }

  /** Rises whenever jobs change places. No snapshot has it. */
  long rearrangements() {
    return rearrangements;
  }

  void rearrange(QueueReordered event) {
    // A long head that stays where it is need not be copied.
    int kept = event.getFrom(0) == 0 ? event.getLength(0) : 0;
    ActiveJob[] old = Arrays.copyOfRange(jobs, head + kept, tail);
    int to = head + kept;
    for (int i = kept == 0 ? 0 : 1; i < event.getFromCount(); i++) {
      System.arraycopy(old, event.getFrom(i) - kept, jobs, to, event.getLength(i));
      to += event.getLength(i);
    }
    rearrangements++;
  }
}
