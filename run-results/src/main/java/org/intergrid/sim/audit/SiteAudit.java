package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.UsageTracked;
import org.intergrid.sim.audit.tables.StringTable;
import org.intergrid.sim.audit.waste.SiteUse;
import org.jspecify.annotations.Nullable;

/** Counts the slots in use at one site, and follows its local jobs to their one end. */
final class SiteAudit implements SiteUse {
  private final String name;
  private final Audits audits;
  private final ViolationLog log;
  private final HoldAudit holds;

  private final boolean resumed;
  private final StringTable<AuditedJob> jobs = new StringTable<>();
  private @Nullable PartitionAudit partitions;
  private @Nullable NodeAudit nodes;

  /**
   * Null until a heterogeneous job comes. Parts that came under other settings are not followed.
   */
  private @Nullable GroupAudit groups;

  private boolean checksGroups;
  private int slots;
  private int usable;
  private long localSlots;
  private long submissions;
  private @Nullable SlurmAudit slurm;
  private boolean overfull;
  private double speed;

  /** Null under first come. */
  private @Nullable QueueAudit queue;

  /** One for each half-life that the site's policies have asked for. */
  private final List<AuditedUsage> usage = new ArrayList<>(0);

  SiteAudit(String name, Audits audits) {
    this.name = name;
    this.audits = audits;
    log = audits.log;
    resumed = audits.recalling;
    holds = new HoldAudit(name, audits);
  }

  void accept(Message event) {
    if (nodes != null) {
      nodes.accept(event);
    }
    if (event instanceof LocalJobQueued e) {
      queued(e.getJob());
    } else if (event instanceof LocalJobStarted e) {
      started(e.getId());
    } else if (event instanceof JobEnded e) {
      ended(e);
    } else if (event instanceof LocalJobInterrupted e) {
      AuditedJob job = jobs.get(e.getId());
      stop(e.getId(), job, e.getSlots(), e.getStartMs());
      if (queue != null && job != null) {
        queue.enter(job);
      }
    } else if (event instanceof LocalJobReserved e) {
      AuditedJob job = jobs.get(e.getId());
      if (job != null) {
        job.reservedMs = e.hasStartMs() ? e.getStartMs() : Times.NEVER;
        if (e.hasStartMs()) {
          scheduled(job);
        }
      }
    } else if (event instanceof QueueReordered e && queue != null) {
      queue.reordered(e);
    } else if (event instanceof UsageTracked e) {
      AuditedUsage book = new AuditedUsage(e.getHalfLifeMs());
      bySubmission().stream()
          .filter(job -> job.running)
          .forEach(job -> book.step(job.queued.getUser(), job.slots, log.nowMs));
      usage.add(book);
    } else if (event instanceof OverflowChanged e) {
      overflowed(e);
    } else if (event instanceof CapacityChanged e) {
      usable =
          Math.min(e.getUsable(), nodes != null ? nodes.workingCores() : spared(e.getHealth()));
      if (partitions != null) {
        partitions.resized();
      }
    } else if (event instanceof SiteConfigured e) {
      SiteConfig config = e.getConfig();
      slots = config.getSlots();
      speed = config.getSlotType().getSpeed();
      holds.configure(config);
      if (nodes == null && config.getNodesCount() > 0) {
        nodes = new NodeAudit(config, log);
      }
      followQueue(config);
      groups = null;
      checksGroups = GroupAudit.appliesTo(config);
      partitions = PartitionAudit.of(name, config, log);
      if (slurm == null && config.hasSlurm()) {
        slurm = new SlurmAudit(config, log);
      }
    } else {
      holds.accept(event);
    }
    if (slurm != null) {
      slurm.accept(event);
    }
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
    AuditedJob job = new AuditedJob(submitted, submissions++, speed);
    if (checksGroups && job.grouped) {
      groups = groups != null ? groups : new GroupAudit(name, log);
      groups.queued(submitted);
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
    if (groups != null) {
      groups.left(job.queued);
    }
  }

  private void countRunning(AuditedJob job, int sign) {
    localSlots += (long) sign * job.slots;
    for (int i = 0; i < usage.size(); i++) {
      usage.get(i).step(job.queued.getUser(), sign * job.slots, log.nowMs);
    }
  }

  private List<AuditedJob> bySubmission() {
    List<AuditedJob> ordered = jobs.values();
    ordered.sort(AuditedJob.BY_SUBMISSION);
    return ordered;
  }

  /** The slots that the site's outages leave, worked out without trusting the site's own figure. */
  private int spared(Health health) {
    int left = health.getAbsent() ? 0 : slots;
    for (Outage outage : health.getOutagesList()) {
      left = outage.getSlots() == 0 ? 0 : Math.max(0, left - outage.getSlots());
    }
    return left;
  }

  private void started(String id) {
    AuditedJob job = jobs.get(id);
    if (job == null || job.running) {
      log.report(Invariant.ONE_END, id + " started at " + name + " without being in its queue");
      return;
    }
    if (job.reservedMs != log.nowMs) {
      scheduled(job);
    }
    dequeue(job);
    if (partitions != null) {
      partitions.started(id, job.reservedMs != Times.NEVER, widestQueued(), workingSlots());
    }
    job.running = true;
    job.reservedMs = Times.NEVER;
    job.startMs = log.nowMs;
    if (groups != null) {
      groups.started(job.queued);
    }
    countRunning(job, 1);
  }

  private int widestQueued() {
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
      localSlots -= job.slots;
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
    AuditedJob job = jobs.get(id);
    if (job == null || job.running) {
      log.report(Invariant.ONE_END, id + " ended in the grid, though " + name + " took it too");
    } else {
      jobs.remove(id);
      leaveGroup(job);
    }
  }

  @Override
  public int workingSlots() {
    return Math.min(slots, usable);
  }

  @Override
  public long idleSlots() {
    return workingSlots() - localSlots - holds.slotsInUse();
  }

  @Override
  public long placeableSlots(SlotNeeds needs, long workMs) {
    return nodes == null ? Long.MAX_VALUE : nodes.surelyFreeSlots(needs, workMs);
  }

  @Override
  public List<LocalClaim> localClaims() {
    List<AuditedJob> ordered = bySubmission();
    if (queue != null) {
      ordered.removeIf(job -> !job.running);
      ordered.addAll(queue.inOrder());
    }
    return AuditedJob.claims(ordered);
  }

  /** Within an instant a site may start one job before it ends another, so counts are made here. */
  void endInstant() {
    long used = localSlots + holds.slotsInUse();
    int working = workingSlots();
    if (used > working && !overfull) {
      log.report(
          Invariant.CAPACITY,
          name + " runs " + used + " slots " + (working == 0 ? "while down" : "of " + working));
    }
    overfull = used > working;
    if (nodes != null) {
      nodes.endInstant();
    }
    if (partitions != null) {
      partitions.endInstant(working, localSlots, holds.slotsInUse());
    }
    if (slurm != null) {
      slurm.endInstant();
    }
  }

  void finish() {
    log.reportLeft(Invariant.ONE_END, jobs.keys(), "", " never ended at " + name);
    holds.finish();
  }
}
