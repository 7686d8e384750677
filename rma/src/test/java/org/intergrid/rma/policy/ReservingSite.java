package org.intergrid.rma.policy;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;

/**
 * A bare site for a scheduler that reserves. It records no events, so it can take a backlog that is
 * too long for an RMA whose replay is checked at every turn. It fails if a promise is broken.
 */
final class ReservingSite implements LocalScheduler.Site {
  record Work(long submitMs, int slots, long runMs, long estimateMs) {}

  private static final class Entry implements LocalScheduler.Job {
    private final int number;
    private final Work work;
    private long reservedMs = Times.NEVER;

    Entry(int number, Work work) {
      this.number = number;
      this.work = work;
    }

    long endMs() {
      return reservedMs + work.runMs;
    }

    @Override
    public String id() {
      return "j" + number;
    }

    @Override
    public String user() {
      return "";
    }

    @Override
    public int slots() {
      return work.slots;
    }

    @Override
    public long estimateMs() {
      return work.estimateMs;
    }

    @Override
    public long submitMs() {
      return work.submitMs;
    }

    @Override
    public long reservedMs() {
      return reservedMs;
    }
  }

  private final SlotProfile free;
  private final List<Entry> queue = new ArrayList<>();
  private final TreeSet<Entry> reserved =
      new TreeSet<>(comparingLong(Entry::reservedMs).thenComparingInt(job -> job.number));
  private final PriorityQueue<Entry> running =
      new PriorityQueue<>(comparingLong(Entry::endMs).thenComparingInt(job -> job.number));
  private long nowMs;

  /** When each job started, in submit order. */
  final long[] startsMs;

  long searches;
  int longestQueue;
  long furthestPromiseMs;

  /** Runs all the work, which must be in submit order. */
  ReservingSite(LocalScheduler scheduler, int slots, List<Work> work) {
    free = new SlotProfile(slots);
    startsMs = new long[work.size()];
    int next = 0;
    while (next < work.size() || !queue.isEmpty()) {
      long arrivalMs = next < work.size() ? work.get(next).submitMs : Times.NEVER;
      long endMs = running.isEmpty() ? Times.NEVER : running.peek().endMs();
      long dueMs = reserved.isEmpty() ? Times.NEVER : reserved.first().reservedMs;
      nowMs = Math.min(arrivalMs, Math.min(endMs, dueMs));
      free.forget(nowMs);
      if (nowMs == arrivalMs) {
        Entry job = new Entry(next, work.get(next++));
        queue.add(job);
        longestQueue = Math.max(longestQueue, queue.size());
        scheduler.onArrival(job, this);
      } else if (nowMs == endMs) {
        add(running.remove(), 1);
        scheduler.onChange(this);
      } else {
        Entry job = reserved.pollFirst();
        queue.remove(job);
        running.add(job);
        startsMs[job.number] = nowMs;
      }
    }
  }

  private void add(Entry job, int sign) {
    free.add(job.reservedMs, Times.plus(job.reservedMs, job.estimateMs()), sign * job.slots());
  }

  @Override
  public long nowMs() {
    return nowMs;
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return queue;
  }

  @Override
  public Availability free() {
    return free;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    searches++;
    return free.earliestMove(nowMs, job.reservedMs(), job.estimateMs(), job.slots());
  }

  @Override
  public void start(LocalScheduler.Job job) {
    reserve(job, nowMs);
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    Entry entry = (Entry) job;
    if (startMs == entry.reservedMs) {
      return;
    }
    assertThat(startMs).isBetween(nowMs, entry.reservedMs);
    if (reserved.remove(entry)) {
      add(entry, 1);
    }
    assertThat(free.fits(startMs, startMs + job.estimateMs(), job.slots())).isTrue();
    entry.reservedMs = startMs;
    add(entry, -1);
    reserved.add(entry);
    furthestPromiseMs = Math.max(furthestPromiseMs, startMs - nowMs);
  }
}
