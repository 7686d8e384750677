package org.intergrid.rma.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.nodes.NodeAllocation;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SiteSettings;
import org.jspecify.annotations.Nullable;

/** What a local scheduler sees of its site during one decision. It checks what the policy asks. */
final class SchedulerView implements LocalScheduler.Site {
  private final SiteSettings settings;
  private final JobBook jobs;
  private final SlotProfile free;
  private final Context context;

  /** Null at a site without nodes. */
  private final @Nullable JobPlacement placement;

  SchedulerView(SiteSettings settings, JobBook jobs, CapacityBook capacity, Context context) {
    this.settings = settings;
    this.jobs = jobs;
    free = capacity.localPlan();
    NodeBook nodes = capacity.nodes();
    placement = nodes == null ? null : new JobPlacement(nodes);
    this.context = context;
  }

  @Override
  public long nowMs() {
    return context.nowMs();
  }

  @Override
  public List<? extends LocalScheduler.Job> queue() {
    return jobs.queue;
  }

  @Override
  public boolean isFirstCome() {
    return jobs.queue.isFirstCome();
  }

  @Override
  public List<? extends LocalScheduler.Job> reserved() {
    return List.copyOf(jobs.reserved);
  }

  @Override
  public Availability free() {
    return free;
  }

  @Override
  public long earliestStart(LocalScheduler.Job job) {
    long byCountMs = earliestFrom(free, job, context.nowMs());
    return placement == null ? byCountMs : placement.earliestFrom(job, byCountMs);
  }

  @Override
  public boolean fitsNow(LocalScheduler.Job job) {
    long nowMs = context.nowMs();
    return free.fits(nowMs, Times.plus(nowMs, job.estimateMs()), job.slots())
        && (placement == null || !placement.at(job, nowMs).isEmpty());
  }

  @Override
  public Optional<LocalScheduler.SiteNodes> nodes() {
    return placement == null ? Optional.empty() : Optional.of(new NodesView(placement.nodes()));
  }

  /** A job's earliest start in a plan that has its own reservation, if it has one. */
  static long earliestFrom(SlotProfile free, LocalScheduler.Job job, long fromMs) {
    long reservedMs = job.reservedMs();
    if (reservedMs == Times.NEVER) {
      return free.earliestFit(fromMs, job.estimateMs(), job.slots());
    }
    if (fromMs <= reservedMs) {
      return free.earliestMove(fromMs, reservedMs, job.estimateMs(), job.slots());
    }
    SlotProfile without = free.copy();
    without.add(reservedMs, Times.plus(reservedMs, job.estimateMs()), job.slots());
    return without.earliestFit(fromMs, job.estimateMs(), job.slots());
  }

  @Override
  public void start(LocalScheduler.Job job) {
    startOn(job, placed(job, context.nowMs()));
  }

  private List<NodeShare> placed(LocalScheduler.Job job, long startMs) {
    return placement == null || startMs == Times.NEVER
        ? List.of()
        : placement.at(job, Math.max(startMs, context.nowMs()));
  }

  private void startOn(LocalScheduler.Job job, List<NodeShare> shares) {
    startIn(job, "", shares);
  }

  void startIn(LocalScheduler.Job job, String partition, List<NodeShare> shares) {
    ActiveJob entry = checked(job, context.nowMs(), shares);
    if (entry.overflow() == Overflow.OFFERED) {
      // The job starts here after all, so the grid must stop seeking slots for it.
      context.send(
          Address.manager(settings.grid()),
          DestroyDve.newBuilder().setId(jobs.groups.offerIdOf(entry)).build());
    }
    LocalJobStarted.Builder started =
        LocalJobStarted.newBuilder().setId(job.id()).setPartition(partition);
    context.record((shares.isEmpty() ? started : started.addAllShares(shares)).build());
  }

  @Override
  public void reserve(LocalScheduler.Job job, long startMs) {
    if (startMs != job.reservedMs()) {
      reserveOn(job, startMs, placed(job, startMs));
    }
  }

  private void reserveOn(LocalScheduler.Job job, long startMs, List<NodeShare> shares) {
    LocalJobReserved.Builder reservation = LocalJobReserved.newBuilder().setId(job.id());
    if (startMs != Times.NEVER) {
      checked(job, startMs, shares);
      reservation.setStartMs(startMs).addAllShares(shares);
    }
    context.record(reservation.build());
  }

  private ActiveJob checked(LocalScheduler.Job job, long startMs, List<NodeShare> shares) {
    if (job instanceof ActiveJob entry
        && entry.phase() == LocalJobLifeCycle.Phase.WAITING
        && startMs >= context.nowMs()
        && (placement == null
            ? earliestFrom(free, job, startMs) == startMs
            : placement.allows(job, startMs, shares))) {
      return entry;
    }
    throw new CouldNotFinish(
        "the scheduler of %s put %s at %d ms, where it does not fit%s"
            .formatted(
                settings.config().getName(),
                job.id(),
                startMs,
                placement == null ? "" : " the nodes; ask fitsNow or earliestStart first"));
  }

  private final class NodesView implements LocalScheduler.SiteNodes {
    private final NodeBook nodes;

    NodesView(NodeBook nodes) {
      this.nodes = nodes;
    }

    @Override
    public NodeTable table() {
      return nodes.table();
    }

    @Override
    public NodePlan plan() {
      return nodes.division().withoutAside(nodes.localPlan().copy());
    }

    @Override
    public List<NodeAllocation> allocations() {
      List<NodeAllocation> all = new ArrayList<>(nodes.holdsInLocalPlan());
      jobs.running.forEach(
          job -> all.add(allocation(job, NodeAllocation.Kind.RUNNING, job.startMs)));
      jobs.reserved.forEach(
          job -> all.add(allocation(job, NodeAllocation.Kind.RESERVED, job.reservedMs)));
      all.sort(Comparator.comparingLong(NodeAllocation::endMs).thenComparing(NodeAllocation::id));
      return all;
    }

    private NodeAllocation allocation(ActiveJob job, NodeAllocation.Kind kind, long startMs) {
      return new NodeAllocation(
          job.id(), kind, startMs, Times.plus(startMs, job.estimateMs()), job.shares);
    }

    @Override
    public void start(LocalScheduler.Job job, List<NodeShare> shares) {
      startOn(job, shares);
    }

    @Override
    public void reserve(LocalScheduler.Job job, long startMs, List<NodeShare> shares) {
      if (startMs != job.reservedMs() || !shares.equals(job.shares())) {
        reserveOn(job, startMs, shares);
      }
    }
  }
}
