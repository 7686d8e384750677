package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.sim.audit.waste.SiteUse;
import org.jspecify.annotations.Nullable;

/**
 * Holds the slots in use at one site against those that work, and passes its events to the audits
 * of its parts.
 */
final class SiteAudit implements SiteUse {
  private final String name;
  private final ViolationLog log;
  private final HoldAudit holds;
  private final LocalJobAudit jobs;
  private @Nullable PartitionAudit partitions;
  private @Nullable NodeAudit nodes;
  private @Nullable SlurmAudit slurm;
  private int slots;
  private int usable;
  private boolean overfull;

  SiteAudit(String name, Audits audits) {
    this.name = name;
    log = audits.log;
    holds = new HoldAudit(name, audits);
    jobs = new LocalJobAudit(name, audits, holds);
  }

  void accept(Message event) {
    if (nodes != null) {
      nodes.accept(event);
    }
    if (partitions != null && event instanceof LocalJobStarted e) {
      starting(partitions, e.getId());
    }
    if (event instanceof CapacityChanged e) {
      capacityChanged(e);
    } else if (event instanceof SiteConfigured e) {
      configure(e.getConfig());
    } else if (!jobs.accept(event)) {
      holds.accept(event);
    }
    if (slurm != null) {
      slurm.accept(event);
    }
  }

  private void starting(PartitionAudit audit, String id) {
    AuditedJob job = jobs.waiting(id);
    if (job != null) {
      audit.started(id, job.reservedMs != Times.NEVER, jobs.widestQueued(), workingSlots());
    }
  }

  private void configure(SiteConfig config) {
    slots = config.getSlots();
    holds.configure(config);
    jobs.configure(config);
    partitions = PartitionAudit.of(name, config, log);
    if (nodes == null && config.getNodesCount() > 0) {
      nodes = new NodeAudit(config, log);
    }
    if (slurm == null && config.hasSlurm()) {
      slurm = new SlurmAudit(config, log);
    }
  }

  private void capacityChanged(CapacityChanged change) {
    usable =
        Math.min(
            change.getUsable(), nodes != null ? nodes.workingCores() : spared(change.getHealth()));
    if (partitions != null) {
      partitions.resized();
    }
  }

  /** The slots that the site's outages leave, worked out without trusting the site's own figure. */
  private int spared(Health health) {
    int left = health.getAbsent() ? 0 : slots;
    for (Outage outage : health.getOutagesList()) {
      left = outage.getSlots() == 0 ? 0 : Math.max(0, left - outage.getSlots());
    }
    return left;
  }

  /** The grid has ended a job that overflowed from here. */
  void endedElsewhere(String id) {
    jobs.endedElsewhere(id);
  }

  @Override
  public int workingSlots() {
    return Math.min(slots, usable);
  }

  @Override
  public long idleSlots() {
    return workingSlots() - jobs.slotsInUse() - holds.slotsInUse();
  }

  @Override
  public long placeableSlots(SlotNeeds needs, long workMs) {
    return nodes == null ? Long.MAX_VALUE : nodes.surelyFreeSlots(needs, workMs);
  }

  @Override
  public List<LocalClaim> localClaims() {
    return jobs.claims();
  }

  /** Within an instant a site may start one job before it ends another, so counts are made here. */
  void endInstant() {
    long used = jobs.slotsInUse() + holds.slotsInUse();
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
      partitions.endInstant(working, jobs.slotsInUse(), holds.slotsInUse());
    }
    if (slurm != null) {
      slurm.endInstant();
    }
  }

  void finish() {
    jobs.finish();
    holds.finish();
  }
}
