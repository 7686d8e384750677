package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.UsageTracked;
import org.intergrid.sim.audit.tables.ShortLists;
import org.intergrid.sim.audit.tables.StringTable;
import org.intergrid.sim.audit.waste.SiteUse;
import org.jspecify.annotations.Nullable;

/** Follows one site's local jobs through its queue to their one end. */
final class LocalJobAudit {
  private final String name;
  private final Audits audits;
  private final ViolationLog log;
  private final HoldAudit holds;
  private final boolean resumed;
  private final StringTable<AuditedJob> jobs = new StringTable<>();
  private long slotsInUse;
  private long submissions;
  private double speed;
  private boolean checksGroups;

  /**
   * Null until a heterogeneous job comes. Parts that came under other settings are not followed.
   */
  private @Nullable GroupAudit groups;

  /** Null under first come. */
  private @Nullable QueueAudit queue;

  /** One for each half-life that the site's policies have asked for. */
  private List<AuditedUsage> usage = List.of();

  LocalJobAudit(String name, Audits audits, HoldAudit holds) {
    this.name = name;
    this.audits = audits;
    this.holds = holds;
    log = audits.log;
    resumed = audits.recalling;
  }

  void configure(SiteConfig config) {
    speed = config.getSlotType().getSpeed();
    groups = null;
    checksGroups = GroupAudit.appliesTo(config);
    followQueue(config);
  }

  long slotsInUse() {
    return slotsInUse;
  }

  /** Returns whether the event is about local jobs. */
  boolean accept(Message event) {
    if (event instanceof LocalJobQueued e) {
      queued(e.getJob());
    } else if (event instanceof LocalJobStarted e) {
      started(e.getId());
    } else if (event instanceof JobEnded e) {
      ended(e);
    } else if (event instanceof LocalJobInterrupted e) {
      interrupted(e);
    } else if (event instanceof LocalJobReserved e) {
      reserved(e);
    } else if (event instanceof QueueReordered e && queue != null) {
      queue.reordered(e);
    } else if (event instanceof UsageTracked e) {
      trackUsage(e.getHalfLifeMs());
    } else if (event instanceof OverflowChanged e) {
      overflowed(e);
    } else {
      return false;
    }
    return true;
  }

  private void interrupted(LocalJobInterrupted event) {
    AuditedJob job = jobs.get(event.getId());
    stop(event.getId(), job, event.getSlots(), event.getStartMs());
    if (queue != null && job != null) {
      queue.enter(job);
    }
  }

  private void reserved(LocalJobReserved event) {
    AuditedJob job = jobs.get(event.getId());
    if (job != null) {
      job.reservedMs = event.hasStartMs() ? event.getStartMs() : Times.NEVER;
      if (event.hasStartMs()) {
        scheduled(job);
      }
    }
  }

  private void trackUsage(long halfLifeMs) {
    AuditedUsage book = new AuditedUsage(halfLifeMs);
    bySubmission().stream()
        .filter(job -> job.running)
        .forEach(job -> book.step(job.queued.getUser(), job.slots, log.nowMs));
    usage = ShortLists.plus(usage, book);
  }

  private void followQueue(SiteConfig config) {
    // The order of a queue and its users' usage follow from jobs that an opening leaves out.
    if (resumed || !FollowedQueue.isNeededFor(config)) {
      queue = null;
      return;
    }
    if (queue == null) {
      queue = new QueueAudit(name, log);
      bySubmission().stream().filter(job -> !job.running && !job.withGrid).forEach(queue::enter);
    }
    queue.configure(config);
  }

  private void queued(LocalJob submitted) {
    AuditedJob job = new AuditedJob(submitted, submissions++, log.nowMs, speed);
    if (checksGroups && job.group != null) {
      groups = groups != null ? groups : new GroupAudit(name, log);
      groups.queued(job.group, submitted);
    }
    if (jobs.putIfAbsent(submitted.getId(), job) != null) {
      log.report(Invariant.ONE_END, submitted.getId() + " was submitted twice");
    } else if (queue != null) {
      queue.enter(job);
    }
  }

  private void scheduled(AuditedJob job) {
    if (queue != null) {
      // With several half-lives, the events do not say which is the queue order's.
      queue.scheduled(job, usage.size() == 1 ? usage.get(0) : null);
    }
  }

  private void dequeue(AuditedJob job) {
    if (queue != null) {
      queue.leave(job);
    }
  }

  private void leaveGroup(AuditedJob job) {
    if (groups != null && job.group != null) {
      groups.left(job.group, job.queued);
    }
  }

  private void countRunning(AuditedJob job, int sign) {
    slotsInUse += (long) sign * job.slots;
    for (int i = 0; i < usage.size(); i++) {
      usage.get(i).step(job.queued.getUser(), sign * job.slots, log.nowMs);
    }
  }

  private List<AuditedJob> bySubmission() {
    List<AuditedJob> ordered = jobs.values();
    ordered.sort(AuditedJob.BY_SUBMISSION);
    return ordered;
  }

  /** The job, if it is here and does not run. */
  @Nullable AuditedJob waiting(String id) {
    AuditedJob job = jobs.get(id);
    return job == null || job.running ? null : job;
  }

  private void started(String id) {
    AuditedJob job = waiting(id);
    if (job == null) {
      log.report(Invariant.ONE_END, id + " started at " + name + " without being in its queue");
      return;
    }
    if (job.reservedMs != log.nowMs) {
      scheduled(job);
    }
    dequeue(job);

    job.running = true;
    job.reservedMs = Times.NEVER;
    job.startMs = log.nowMs;
    if (groups != null && job.group != null) {
      groups.started(job.group, job.queued);
    }
    countRunning(job, 1);
  }

  int widestQueued() {
    int widest = 0;
    for (AuditedJob job : jobs.values()) {
      widest = job.running ? widest : Math.max(widest, job.slots);
    }
    return widest;
  }

  private void overflowed(OverflowChanged change) {
    AuditedJob job = jobs.get(change.getId());
    if (job != null) {
      boolean returned = job.withGrid && change.getState() == Overflow.RETURNED;
      job.withGrid = change.getState() == Overflow.CLAIMED;
      if (job.withGrid || change.getState() == Overflow.ENDED_ELSEWHERE) {
        dequeue(job);
      } else if (returned && queue != null) {
        queue.enter(job);
      }
      job.reservedMs = job.withGrid ? Times.NEVER : job.reservedMs;
    }
  }

  // The results are made from the reported lease, so it must match the one that was audited.
  private void stop(String id, @Nullable AuditedJob job, int leased, long startMs) {
    if (job == null || !job.running || job.slots != leased || job.startMs != startMs) {
      log.report(Invariant.CAPACITY, name + " reports a lease of " + id + " that it never began");
    }
    if (job != null && job.running) {
      job.running = false;
      countRunning(job, -1);
    }
  }

  private void ended(JobEnded end) {
    AuditedJob job = jobs.remove(end.getId());
    audits.checkEnd(end, job != null);
    if (job == null) {
      return;
    }
    dequeue(job);
    leaveGroup(job);
    if (end.getRanAtHome()) {
      stop(end.getId(), job, end.getSlots(), end.getStartMs());
    } else if (job.running) {
      log.report(Invariant.CAPACITY, name + " reports no lease for " + end.getId() + ", which ran");
      slotsInUse -= job.slots;
    }
    if (end.getOutcome() == Outcome.COMPLETED) {
      String problem =
          end.getRanAtHome()
              ? RequestAudit.tooBrief(end, job.runMs, holds.topSpeed())
              : "without running";
      if (problem != null) {
        log.report(Invariant.FULL_RUN, end.getId() + " completed " + problem);
      }
    }
  }

  /** The grid has ended a job that overflowed from here. */
  void endedElsewhere(String id) {
    AuditedJob job = waiting(id);
    if (job == null) {
      log.report(Invariant.ONE_END, id + " ended in the grid, though " + name + " took it too");
    } else {
      jobs.remove(id);
      leaveGroup(job);
    }
  }

  /** Those that wait are in queue order. */
  List<SiteUse.LocalClaim> claims() {
    List<AuditedJob> ordered = bySubmission();
    if (queue != null) {
      ordered.removeIf(job -> !job.running);
      ordered.addAll(queue.inOrder());
    }
    return AuditedJob.claims(ordered);
  }

  void finish() {
    log.reportLeft(Invariant.ONE_END, jobs.keys(), "", " never ended at " + name);
  }
}
