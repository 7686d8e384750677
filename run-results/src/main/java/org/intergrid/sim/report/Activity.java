package org.intergrid.sim.report;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.metrics.WaitDistribution;
import org.intergrid.sim.results.rows.LeaseRow;

/** The whole federation's slots, queues and waits over a run: the report's overview. */
final class Activity {
  /** The longest wait in each class of the histogram. One more class takes the rest. */
  static final long[] WAIT_BOUNDS_MS = {
    0,
    6 * Times.SECOND,
    Times.MINUTE,
    5 * Times.MINUTE,
    15 * Times.MINUTE,
    Times.HOUR,
    3 * Times.HOUR,
    8 * Times.HOUR,
    Times.DAY,
    3 * Times.DAY
  };

  private enum Count {
    WORKING("working"),
    LOCAL("local"),
    OWN_GRID("own_grid"),
    LENT("lent"),
    WAITING_LOCAL("waiting_local"),
    WAITING_REQUESTS("waiting_requests");

    final String key;

    Count(String key) {
      this.key = key;
    }
  }

  private record CapacityStep(long atMs, long by) {}

  // A site can fail or leave after the last job has ended, which is past the end of the charts. So
  // a step is drawn only once the run is known to reach it.
  private final Deque<CapacityStep> undrawn = new ArrayDeque<>();
  private final Timeline timeline;
  private final long[] localWaits = new long[WAIT_BOUNDS_MS.length + 1];
  private final long[] requestWaits = new long[WAIT_BOUNDS_MS.length + 1];

  Activity(long originMs) {
    timeline = new Timeline(Count.values().length, originMs);
  }

  /** Takes the time that the charts are known to reach so far. */
  void capacityChanged(long atMs, long by, long reachedMs) {
    undrawn.add(new CapacityStep(atMs, by));
    drawCapacity(reachedMs);
  }

  private void drawCapacity(long untilMs) {
    while (!undrawn.isEmpty() && undrawn.element().atMs <= untilMs) {
      CapacityStep step = undrawn.remove();
      timeline.change(Count.WORKING.ordinal(), step.atMs, step.by);
    }
  }

  void provided(LeaseRow lease) {
    Count use =
        lease.via().isEmpty() ? Count.LOCAL : lease.borrowed() ? Count.LENT : Count.OWN_GRID;
    timeline.add(use.ordinal(), lease.startMs(), lease.endMs(), lease.slots());
  }

  void ended(JobEnded job, List<QueueSpell> waits, boolean measured) {
    boolean request = job.getHomeSite().isEmpty();
    int queue = (request ? Count.WAITING_REQUESTS : Count.WAITING_LOCAL).ordinal();
    if (waits.isEmpty()) {
      timeline.add(
          queue, job.getSubmitMs(), job.hasStartMs() ? job.getStartMs() : job.getEndMs(), 1);
    } else {
      waits.forEach(wait -> timeline.add(queue, wait.startMs(), wait.endMs(), 1));
    }
    if (measured && job.getOutcomeValue() == Outcome.COMPLETED_VALUE) {
      long waitMs = WaitDistribution.waitMs(job);
      int bin = 0;
      while (bin < WAIT_BOUNDS_MS.length && waitMs > WAIT_BOUNDS_MS[bin]) {
        bin++;
      }
      (request ? requestWaits : localWaits)[bin]++;
    }
  }

  JsonObject data(long endMs) {
    drawCapacity(endMs);
    JsonObject data = new JsonObject();
    for (Count count : Count.values()) {
      data.put(
          count.key,
          Arrays.stream(timeline.means(count.ordinal(), endMs))
              .mapToObj(mean -> JsonObject.decimal(Math.rint(mean * 100) / 100, 2))
              .toList());
    }
    return data.with("bucket_ms", timeline.bucketMs())
        .with("local_waits", localWaits)
        .with("request_waits", requestWaits);
  }
}
