package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * One partition, as the site's scheduler sees it: its own queue, and the slots that it has or may
 * borrow. A job borrows only to start at once, or when it is at the head of the queue.
 */
final class PartitionView implements LocalScheduler.Site {
  private final String siteName;
  private final LocalScheduler.Site site;
  private final List<ActiveJob> queue;
  private final int size;
  private final SlotProfile own;
  private final SlotProfile room;

  /** For a head that is wider than the partition, and so borrows whatever the lenders' loads. */
  private final SlotProfile left;

  PartitionView(
      String siteName,
      LocalScheduler.Site site,
      List<ActiveJob> queue,
      PartitionPlan plan,
      int partition,
      int size) {
    this.siteName = siteName;
    this.site = site;
    this.queue = queue;
    this.size = size;
    own = plan.own(partition);
    room = plan.room(partition);
    left = plan.left();
    ActiveJob head = wideHead();
    if (head != null && head.reservedMs == Times.NEVER) {
      makeRoomFor(head);
    }
  }

  /** The job at the head of the queue, if it is wider than the partition. */
  private @Nullable ActiveJob wideHead() {
    return !queue.isEmpty() && queue.get(0).slots() > size ? queue.get(0) : null;
  }

  private void makeRoomFor(ActiveJob head) {
    long startMs = SchedulerView.earliestFrom(left, head, nowMs());
    long endMs = Times.plus(startMs, head.estimateMs());
    SlotProfile before = room.copy();
    for (long atMs = startMs; atMs < endMs; atMs = before.nextChange(atMs)) {
      int missing = Math.max(0, head.slots() - before.at(atMs));
      room.add(atMs, Math.min(endMs, before.nextChange(atMs)), missing);
    }
  }

  @Override
  public long nowMs() {
    return site.nowMs();
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return queue;
  }

  @Override
  public boolean isFirstCome() {
    return site.isFirstCome();
  }

  @Override
  public boolean isPartition() {
    return true;
  }

  @Override
  public Availability free() {
    return room;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    long startMs = SchedulerView.earliestFrom(borrowing(job), job, nowMs());
    return startMs == nowMs() || isHead(job)
        ? startMs
        : SchedulerView.earliestFrom(own, job, nowMs());
  }

  private boolean isHead(LocalScheduler.Job job) {
    return !queue.isEmpty() && queue.get(0).id().equals(job.id());
  }

  private SlotProfile borrowing(LocalScheduler.Job job) {
    return isHead(job) && job.slots() > size ? left : room;
  }

  @Override
  public void start(LocalScheduler.Job job) {
    move(job, nowMs());
    site.start(job);
    queue.removeIf(waiting -> waiting.id().equals(job.id()));
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    if (startMs != job.reservedMs()) {
      move(job, startMs);
      site.reserve(job, startMs);
    }
  }

  private void move(LocalScheduler.Job job, long startMs) {
    if (startMs != Times.NEVER
        && (startMs < nowMs()
            || SchedulerView.earliestFrom(borrowing(job), job, startMs) != startMs)) {
      throw new CouldNotFinish(
          "the scheduler of %s put %s at %d ms, where its partition has no room"
              .formatted(siteName, job.id(), startMs));
    }
    for (SlotProfile profile : List.of(own, room, left)) {
      profile.add(job.reservedMs(), Times.plus(job.reservedMs(), job.estimateMs()), job.slots());
      profile.add(startMs, Times.plus(startMs, job.estimateMs()), -job.slots());
    }
  }
}
