package org.intergrid.rma.jobs;

import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.Losses;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.ReviewPlanned;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Decides what becomes of a site's own jobs: queued, started, ended or offered to the grid. */
public final class LocalJobs {
  private static final int OVERFLOW_RETRIES = 3;
  private static final String TOO_WIDE = "needs more slots than the site has for local jobs";
  private static final String NO_NODES = "no set of the site's nodes has what it asks for";
  private static final String TOO_LATE = "could not start within the site's max-wait";
  private static final String ABSENT = "the site is not in the federation";

  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;
  private final WaitingPlan waitingPlan;
  private final QueueSorting sorting;
  private final GroupScheduling groups;
  private final PartitionedQueues partitions;
  private final SlurmJobs slurm;

  public LocalJobs(
      SiteSettings settings, SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
    waitingPlan = new WaitingPlan(settings, capacity, jobs);
    groups = new GroupScheduling(settings, policies, capacity, jobs);
    sorting = new QueueSorting(policies, jobs.queue);
    partitions = new PartitionedQueues(settings, policies, capacity, jobs);
    slurm =
        new SlurmJobs(
            settings,
            capacity,
            jobs,
            (job, reason, context) -> end(job, Outcome.REJECTED, reason, context));
  }

  /** The queue order may be another now. */
  public void onConfigured(Context context) {
    sorting.sortAfresh(context);
  }

  public void onArrival(LocalJob job, Context context) {
    if (jobs.find(job.getId()) != null) {
      return;
    }
    context.record(LocalJobQueued.newBuilder().setJob(job).build());
    ActiveJob entry = jobs.get(job.getId());
    if (isAbsent()) {
      end(entry, Outcome.REJECTED, ABSENT, context);
    } else if (canEverRun(entry)) {
      sorting.onEntered(context);
      Partitioning partitioning = policies.partitioning();
      if (jobs.slurm != null) {
        slurm.onArrival(entry, context);
      } else if (groups.applies()) {
        groups
            .onArrival(entry, view(context))
            .forEach(part -> end(part, Outcome.REJECTED, TOO_WIDE, context));
      } else if (partitioning == null) {
        policies.scheduler().onArrival(entry, view(context));
      } else {
        partitions.onArrival(entry, partitioning, view(context));
      }
      planReview(context);
    } else if (settings.config().hasOverflowAfterMs()) {
      // It would block the queue for ever, so it goes to the grid at once.
      offer(entry, Overflow.CLAIMED, context);
    } else {
      rejectUnfit(entry, context);
    }
  }

  private boolean canEverRun(ActiveJob job) {
    NodeBook nodes = capacity.nodes();
    return job.slots() <= policies.localSlots()
        && (nodes == null || nodes.table().canEverRun(job.slots(), job.resources(), null));
  }

  private void rejectUnfit(ActiveJob job, Context context) {
    end(job, Outcome.REJECTED, job.slots() > policies.localSlots() ? TOO_WIDE : NO_NODES, context);
  }

  /** Ends the jobs that are done, scheduling after each. */
  public void endDue(Context context) {
    for (ActiveJob job = jobs.running.peek();
        job != null && job.endMs <= context.nowMs();
        job = jobs.running.peek()) {
      end(job, Outcome.COMPLETED, "", context);
      schedule(context);
    }
  }

  public void onWake(Context context) {
    long nowMs = context.nowMs();
    endDue(context);
    if (jobs.reviewMs() <= nowMs) {
      schedule(context);
    }
    while (!jobs.reserved.isEmpty() && jobs.reserved.first().reservedMs <= nowMs) {
      view(context).start(jobs.reserved.first());
    }
    slurm.runDuePasses(context);
    if (!jobs.queue.isFirstCome() && jobs.overflows.nextMs() <= nowMs) {
      // The grid serves first what it is offered first.
      for (ActiveJob job : waitingPlan.plannedJobs()) {
        if (jobs.overflowMs(job) <= nowMs) {
          offer(job, Overflow.OFFERED, context);
        }
      }
    }
    for (String id = jobs.expiries.due(nowMs); id != null; id = jobs.expiries.due(nowMs)) {
      end(jobs.get(id), Outcome.REJECTED, TOO_LATE, context);
      schedule(context);
    }
    for (String id = jobs.overflows.due(nowMs); id != null; id = jobs.overflows.due(nowMs)) {
      offer(jobs.get(id), Overflow.OFFERED, context);
    }
  }

  /** Call it when all that was due has been decided. */
  public void requireProgress(long nowMs) {
    StalledQueue.check(
        settings.config().getName(), jobs, capacity.localPlan(), policies.localSlots(), nowMs);
  }

  /** Lets the scheduler start or move waiting jobs. */
  public void schedule(Context context) {
    if (!jobs.queue.isEmpty()) {
      sorting.refresh(context);
      Partitioning partitioning = policies.partitioning();
      if (jobs.slurm != null) {
        slurm.onChange(context);
      } else if (groups.applies()) {
        groups.onChange(view(context));
      } else if (partitioning == null) {
        policies.scheduler().onChange(view(context));
      } else {
        partitions.onChange(partitioning, view(context));
      }
    }
    planReview(context);
  }

  /**
   * Plans a look at the queue for when the grid's share next changes, because a window that closes
   * frees slots without any job or lease ending.
   */
  public void planReview(Context context) {
    long reviewMs =
        jobs.queue.isEmpty() || settings.config().getPreemption()
            ? Times.NEVER
            : capacity.gridShare().nextChange(context.nowMs());
    if (groups.awaitsParts(context.nowMs())) {
      reviewMs = context.nowMs() + 1;
    }
    if (reviewMs != jobs.reviewMs()) {
      context.record(ReviewPlanned.newBuilder().setAtMs(reviewMs).build());
    }
  }

  /** Lets the scheduler have slots that the grid has given back, unless it never missed them. */
  public void onSlotsReturned(Context context) {
    if (!settings.config().getPreemption()) {
      schedule(context);
    }
  }

  public int runningSlots() {
    int slots = 0;
    for (ActiveJob job : jobs.running) {
      slots += job.slots();
    }
    return slots;
  }

  public void dropReservations(Context context) {
    List.copyOf(jobs.reserved).forEach(job -> view(context).reserve(job, Times.NEVER));
  }

  /**
   * Queues running jobs again, the last in queue order first, for as long as too many run. At a
   * site with nodes, only jobs on a node that is short are taken.
   */
  public void interruptWhile(BooleanSupplier overbooked, Context context) {
    if (!overbooked.getAsBoolean()) {
      return;
    }
    Iterator<ActiveJob> victims = sorting.lastFirst(jobs.running).iterator();
    do {
      ActiveJob job = victims.next();
      NodeBook nodes = capacity.nodes();
      if (nodes == null
          || nodes.localPlan().isOverbooked(job.shares, context.nowMs(), context.nowMs() + 1)) {
        context.record(
            LocalJobInterrupted.newBuilder()
                .setId(job.id())
                .setSlots(job.slots())
                .setStartMs(job.startMs)
                .build());
      }
    } while (overbooked.getAsBoolean());
    sorting.sortAfresh(context);
  }

  /**
   * A copy of the free slots in which the waiting jobs have a place too. The grid is offered only
   * this, so that it cannot starve them.
   */
  public SlotProfile slotsLeft(long nowMs) {
    Partitioning partitioning = policies.partitioning();
    if (partitioning != null) {
      return partitions.leftForGrid(partitioning, nowMs);
    }
    SlotProfile left = waitingPlan.slotsLeft(nowMs);
    return settings.config().getPreemption() ? capacity.lessGrid(left, nowMs) : left;
  }

  /** Under preemption: what the local jobs leave, running or waiting, whatever the grid holds. */
  public SlotProfile idleWithoutGrid(long nowMs) {
    return waitingPlan.slotsLeft(nowMs);
  }

  /** A fresh forecast of where the waiting jobs will run. */
  public NodeForecast forecastOn(NodeBook nodes, long nowMs) {
    return waitingPlan.forecastOn(nodes, nowMs);
  }

  private SchedulerView view(Context context) {
    return new SchedulerView(settings, jobs, capacity, context);
  }

  private void offer(ActiveJob entry, Overflow state, Context context) {
    LocalJob job = entry.job;
    change(entry, state, context);
    SubmitDve.Builder dve =
        SubmitDve.newBuilder()
            .setId(job.getId())
            .setHomeSite(settings.config().getName())
            .setHomeSubmitMs(entry.submitMs)
            .setHomeLosses(
                Losses.newBuilder()
                    .setRetries(entry.interruptions)
                    .setWastedSlotMs(entry.wastedSlotMs)
                    .setCost(entry.cost))
            .setSpec(
                RequestSpec.newBuilder()
                    .setSlots(job.getSlots())
                    .setDurationMs(Math.max(job.getEstimateMs(), job.getRunMs()))
                    .setRunMs(job.getRunMs())
                    .setRetries(OVERFLOW_RETRIES)
                    .setUser(job.getUser()));
    if (state == Overflow.OFFERED) {
      dve.getSpecBuilder().setNeeds(needsElsewhere(entry, context.nowMs()));
    }
    if (capacity.nodes() != null && job.hasResources()) {
      dve.getSpecBuilder().getNeedsBuilder().setResources(job.getResources());
    }
    if (job.hasDueWithinMs()) {
      dve.setHomeDeadlineMs(entry.submitMs + job.getDueWithinMs());
    }
    if (job.hasLoggedWaitMs()) {
      dve.setLoggedWaitMs(job.getLoggedWaitMs());
    }
    context.send(Address.manager(settings.grid()), dve.build());
  }

  /** Where a job that has a place in the queue may go instead. */
  private SlotNeeds needsElsewhere(ActiveJob job, long nowMs) {
    SlotNeeds.Builder needs = SlotNeeds.newBuilder();
    // As a guest here the job would stand in its own way, and jump the local queue. Only a share
    // that local jobs cannot have is worth asking the grid for.
    if (!LocalSlots.yieldToShare(settings.config(), policies.provisioning())) {
      needs.addExcludedSites(settings.config().getName());
    }
    // A job that is evicted after its turn here has passed is worse off than if it had stayed.
    long turnMs = waitingPlan.startOf(job, nowMs);
    return needs.setNotPreemptible(turnMs < Times.plus(nowMs, job.estimateMs())).build();
  }

  /** An offered job could start both here and in the grid, so the grid must ask the site first. */
  public void onClaim(Address manager, ClaimJob claim, Context context) {
    ActiveJob job = jobs.find(claim.getId());
    context.send(
        manager,
        ClaimAnswer.newBuilder()
            .setId(claim.getId())
            .setGranted(job != null && job.isWithGrid())
            .build());
    if (job != null && job.overflow() == Overflow.OFFERED) {
      change(job, Overflow.CLAIMED, context);
      schedule(context);
    }
  }

  public void onOverflowClosed(OverflowClosed closed, Context context) {
    ActiveJob job = jobs.find(closed.getId());
    if (job == null || !job.isWithGrid()) {
      return;
    }
    boolean leftQueue = job.overflow() == Overflow.CLAIMED;
    context.record(
        OverflowChanged.newBuilder()
            .setId(job.id())
            .setState(closed.getEnded() ? Overflow.ENDED_ELSEWHERE : Overflow.RETURNED)
            .setLosses(closed.getLosses())
            .build());
    // A job that was only offered kept its place, and a needless pass could change others' starts.
    if (leftQueue && !closed.getEnded()) {
      sorting.onEntered(context);
      endIfUnrunnable(job, context);
      schedule(context);
    }
  }

  /** Ends the waiting jobs that the site, as it now is, will never run. */
  public void endUnrunnable(Context context) {
    List.copyOf(jobs.queue).forEach(job -> endIfUnrunnable(job, context));
  }

  private void endIfUnrunnable(ActiveJob job, Context context) {
    if (isAbsent()) {
      end(job, Outcome.FAILED, ABSENT, context);
    } else if (!canEverRun(job)) {
      rejectUnfit(job, context);
    } else if (jobs.lastStartMs(job) < context.nowMs()) {
      end(job, Outcome.REJECTED, TOO_LATE, context);
    } else {
      slurm.rejectIfRefused(job, context);
    }
  }

  private boolean isAbsent() {
    return capacity.health().getAbsent();
  }

  private static void change(ActiveJob job, Overflow state, Context context) {
    context.record(OverflowChanged.newBuilder().setId(job.id()).setState(state).build());
  }

  private void end(ActiveJob job, Outcome outcome, String reason, Context context) {
    if (job.overflow() == Overflow.OFFERED) {
      context.send(
          Address.manager(settings.grid()), DestroyDve.newBuilder().setId(job.id()).build());
    }
    JobEnded.Builder end =
        JobEnded.newBuilder()
            .setId(job.id())
            .setGrid(settings.grid())
            .setHomeSite(settings.config().getName())
            .setSubmitMs(job.submitMs)
            .setEndMs(context.nowMs())
            .setSlotsRequested(job.slots())
            .setOutcome(outcome)
            .setReason(reason)
            .setUser(job.user())
            .setRetries(job.interruptions)
            .setWastedSlotMs(job.wastedSlotMs)
            .setCost(job.cost)
            .setEstimateMs(job.job.getEstimateMs())
            .setRanAtHome(job.isRunning());
    if (job.startMs != Times.NEVER) {
      end.setStartMs(job.startMs).setSlots(job.slots());
    }
    if (job.job.hasDueWithinMs()) {
      end.setDeadlineMs(job.submitMs + job.job.getDueWithinMs());
    }
    if (job.job.hasLoggedWaitMs()) {
      end.setLoggedWaitMs(job.job.getLoggedWaitMs());
    }
    context.record(end.build());
  }
}
