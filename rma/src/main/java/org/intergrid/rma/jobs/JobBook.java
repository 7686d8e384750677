package org.intergrid.rma.jobs;

import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.hosting.PolicyBook;
import org.intergrid.protocol.hosting.QueueOrders;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.LocalJobState;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.ReviewPlanned;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPassesPlanned;
import org.intergrid.protocol.wire.SlurmState;
import org.intergrid.rma.jobs.LocalJobLifeCycle.Phase;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.slurm.SlurmBook;
import org.jspecify.annotations.Nullable;

/** A site's local jobs, and their place in its plan. Only events change it. */
public final class JobBook {
  private static final Comparator<ActiveJob> END_ORDER =
      (a, b) ->
          a.endMs != b.endMs
              ? Long.compare(a.endMs, b.endMs)
              : Long.compare(a.planOrder, b.planOrder);
  private static final Comparator<ActiveJob> DUE_ORDER =
      (a, b) ->
          a.reservedMs != b.reservedMs
              ? Long.compare(a.reservedMs, b.reservedMs)
              : Long.compare(a.planOrder, b.planOrder);

  final JobQueue queue = new JobQueue();
  final WaitingGroups groups = new WaitingGroups();
  final PriorityQueue<ActiveJob> running = new PriorityQueue<>(END_ORDER);
  final TreeSet<ActiveJob> reserved = new TreeSet<>(DUE_ORDER);

  final WaitTimers timers = new WaitTimers();

  /** Null under any other scheduler. */
  @Nullable SlurmBook slurm;

  private final Map<String, ActiveJob> byId = new HashMap<>();
  private final CapacityBook capacity;
  private final PolicyBook policies;
  private String grid = "";
  private long nextOrder;
  private double speed;
  private long reviewMs = Times.NEVER;
  private long nextWakeMs = Times.NEVER;

  public JobBook(CapacityBook capacity, PolicyBook policies) {
    this.policies = policies;
    this.capacity = capacity;
  }

  public void configure(SiteConfig config) {
    grid = Address.gridOf(config.getName());
    queue.setFirstCome(QueueOrders.isFirstCome(config.getQueueOrder()));
    speed = config.getSlotType().getSpeed();
    timers.configure(config, queue);
    SlurmConfig local =
        config.hasSlurm()
            ? Objects.requireNonNull(capacity.nodes()).division().forLocalJobs(config.getSlurm())
            : null;
    if (local == null) {
      slurm = null;
    } else if (slurm == null || !slurm.config().equals(local)) {
      openSlurmBook(local, slurm == null ? SlurmState.getDefaultInstance() : slurm.snapshot());
    }
    deriveWake();
  }

  private void openSlurmBook(SlurmConfig config, SlurmState earlier) {
    slurm = new SlurmBook(config, Objects.requireNonNull(capacity.nodes()).table(), earlier);
    all().forEach(this::enterSlurmBook);
  }

  private void enterSlurmBook(ActiveJob job) {
    if (slurm != null && job.isRunning()) {
      slurm.start(job, job.submitOrder, job.partition, job.startMs);
    } else if (slurm != null && job.overflow() != Overflow.CLAIMED) {
      slurm.enqueue(job, job.submitOrder);
    }
  }

  /** What the running jobs and the reservations alone would leave of this many slots. */
  public SlotProfile planAlone(int slots) {
    SlotProfile plan = new SlotProfile(slots);
    for (ActiveJob job : running) {
      plan.add(job.startMs, Times.plus(job.startMs, job.estimateMs()), -job.slots());
    }
    for (ActiveJob job : reserved) {
      plan.add(job.reservedMs, Times.plus(job.reservedMs, job.estimateMs()), -job.slots());
    }
    return plan;
  }

  @Nullable ActiveJob find(String id) {
    return byId.get(id);
  }

  ActiveJob get(String id) {
    return Objects.requireNonNull(byId.get(id), id);
  }

  /** In submit order. */
  private List<ActiveJob> all() {
    return byId.values().stream().sorted(Comparator.comparingLong(job -> job.submitOrder)).toList();
  }

  public boolean hasWaiting() {
    return !queue.isEmpty();
  }

  public boolean isEmpty() {
    return byId.isEmpty();
  }

  public long nextWakeMs() {
    return nextWakeMs;
  }

  /** When the scheduler must look at the queue again, even if no job or lease ends. */
  long reviewMs() {
    return reviewMs;
  }

  private void deriveWake() {
    ActiveJob ending = running.peek();
    long dueMs = Math.min(ending == null ? Times.NEVER : ending.endMs, timers.nextMs());
    dueMs = Math.min(dueMs, reviewMs);
    dueMs = slurm == null ? dueMs : Math.min(dueMs, slurm.nextWakeMs());
    nextWakeMs = reserved.isEmpty() ? dueMs : Math.min(dueMs, reserved.first().reservedMs);
  }

  /** Returns whether the event was about a local job. */
  public boolean apply(Message event, long atMs) {
    if (slurm != null) {
      slurm.beginEvent(atMs);
    }
    if (event instanceof LocalJobQueued queued) {
      LocalJob job = queued.getJob();
      long runMs = Times.atSpeed(job.getRunMs(), speed);
      // Even a job that ends at once needs its slots for an instant.
      long estimateMs = Math.max(Math.max(runMs, 1), Times.atSpeed(job.getEstimateMs(), speed));
      ActiveJob entry = new ActiveJob(job, grid, atMs, nextOrder++, runMs, estimateMs);
      byId.put(job.getId(), entry);
      place(entry);
    } else if (event instanceof LocalJobStarted started) {
      ActiveJob job = displace(get(started.getId()));
      job.enter(Phase.RUNNING);
      job.startAt(atMs);
      job.shares = started.getSharesList();
      job.partition = started.getPartition();
      countUsage(job, 1, atMs);
      job.planOrder = nextOrder++;
      if (job.overflow() == Overflow.OFFERED) {
        job.enter(Overflow.RETURNED);
      }
      place(job);
    } else if (event instanceof JobEnded ended) {
      ActiveJob job = Objects.requireNonNull(byId.remove(ended.getId()));
      countUsage(job, -1, atMs);
      end(job);
    } else if (event instanceof LocalJobReserved reservation) {
      ActiveJob job = get(reservation.getId());
      unreserve(job);
      job.reservedMs = reservation.hasStartMs() ? reservation.getStartMs() : Times.NEVER;
      job.shares = reservation.getSharesList();
      job.planOrder = nextOrder++;
      reserve(job);
    } else if (event instanceof LocalJobInterrupted interrupted) {
      ActiveJob job = displace(get(interrupted.getId()));
      countUsage(job, -1, atMs);
      job.enter(Phase.WAITING);
      job.interruptions++;
      job.wastedSlotMs += job.slots() * (atMs - job.startMs);
      place(job);
    } else if (event instanceof OverflowChanged changed) {
      ActiveJob job = get(changed.getId());
      job.interruptions += changed.getLosses().getRetries();
      job.wastedSlotMs += changed.getLosses().getWastedSlotMs();
      job.cost += changed.getLosses().getCost();
      overflow(job, changed.getState());
    } else if (event instanceof QueueReordered reordered) {
      queue.rearrange(reordered);
    } else {
      return false;
    }
    deriveWake();
    return true;
  }

  private void countUsage(ActiveJob job, int sign, long atMs) {
    if (policies.tracksUsage() && job.isRunning()) {
      policies.changeUsage(grid, job.user(), sign * job.slots(), atMs);
    }
  }

  /** A review changes nothing in the plan, so it is apart from the events that do. */
  public void apply(ReviewPlanned review) {
    reviewMs = review.getAtMs();
    deriveWake();
  }

  /** Nor do these. */
  public void apply(SlurmPassesPlanned passes) {
    Objects.requireNonNull(slurm).apply(passes);
    deriveWake();
  }

  public void apply(OfferRenewalPlanned renewal) {
    ActiveJob job = get(renewal.getId());
    job.renewal = renewal;
    timers.timeOverflow(job);
    deriveWake();
  }

  private void overflow(ActiveJob job, Overflow state) {
    boolean wasClaimed = job.overflow() == Overflow.CLAIMED;
    job.enter(state);
    timers.timeOverflow(job);
    if (state == Overflow.CLAIMED) {
      displace(job);
    } else if (state == Overflow.ENDED_ELSEWHERE) {
      byId.remove(job.id());
      end(job);
    } else if (wasClaimed) {
      place(job);
    }
  }

  private void end(ActiveJob job) {
    displace(job).enter(Phase.ENDED);
  }

  /** Puts a job among the running or the waiting, and takes its slots from the plan. */
  private void place(ActiveJob job) {
    enterSlurmBook(job);
    if (job.isRunning()) {
      running.add(job);
      take(job, job.startMs);
    } else if (job.overflow() != Overflow.CLAIMED) {
      queue.enter(job);
      groups.enter(job);
      reserve(job);
      timers.enter(job);
    }
  }

  /** Undoes {@link #place}, so that the job can be changed. */
  private ActiveJob displace(ActiveJob job) {
    if (slurm != null) {
      slurm.remove(job);
    }
    if (job.isRunning()) {
      running.remove(job);
      giveBack(job, job.startMs);
    } else {
      queue.leave(job);
      groups.leave(job);
      unreserve(job);
      timers.leave(job);
    }
    return job;
  }

  private void reserve(ActiveJob job) {
    if (job.reservedMs != Times.NEVER) {
      reserved.add(job);
      take(job, job.reservedMs);
    }
  }

  private void unreserve(ActiveJob job) {
    if (job.reservedMs != Times.NEVER) {
      reserved.remove(job);
      giveBack(job, job.reservedMs);
      job.reservedMs = Times.NEVER;
    }
  }

  private void take(ActiveJob job, long startMs) {
    long endMs = Times.plus(startMs, job.estimateMs());
    capacity.add(startMs, endMs, -job.slots());
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      nodes.add(job.shares, startMs, endMs, -1);
    }
  }

  private void giveBack(ActiveJob job, long startMs) {
    long endMs = Times.plus(startMs, job.estimateMs());
    capacity.add(startMs, endMs, job.slots());
    NodeBook nodes = capacity.nodes();
    if (nodes != null) {
      nodes.add(job.shares, startMs, endMs, 1);
      job.shares = List.of();
    }
  }

  public void snapshot(SiteSnapshot.Builder snapshot) {
    all().forEach(job -> snapshot.addJobs(job.snapshot()));
    if (!queue.isFirstCome()) {
      queue.forEach(job -> snapshot.addQueue(job.submitOrder));
    }
    snapshot.setNextTurn(nextOrder).setReviewMs(reviewMs);
    if (slurm != null) {
      snapshot.setSlurm(slurm.snapshot());
    }
  }

  public void restore(SiteSnapshot snapshot) {
    nextOrder = snapshot.getNextTurn();
    reviewMs = snapshot.getReviewMs();
    if (slurm != null) {
      openSlurmBook(slurm.config(), snapshot.getSlurm());
    }
    for (LocalJobState state : snapshot.getJobsList()) {
      ActiveJob job = ActiveJob.of(state, grid);
      byId.put(job.id(), job);
      place(job);
    }
    if (!queue.isFirstCome()) {
      Map<Long, Integer> places = new HashMap<>();
      snapshot.getQueueList().forEach(number -> places.put(number, places.size()));
      queue.sort(
          Comparator.comparingInt(job -> Objects.requireNonNull(places.get(job.submitOrder))));
    }
    deriveWake();
  }
}
