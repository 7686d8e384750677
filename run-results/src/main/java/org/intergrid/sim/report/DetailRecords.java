package org.intergrid.sim.report;

import java.util.List;
import org.intergrid.broker.Jobs;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;

/**
 * Writes every job, lease and change of capacity for the report, in about 15 bytes each. A record
 * begins with its kind and flags. run/records.js reads them, field for field.
 */
final class DetailRecords {
  private static final int JOB = 0;
  private static final int LEASE = 1;
  private static final int CAPACITY = 2;
  private static final int BROKER_JOB = 3;

  private static final int STARTED = 4;
  private static final int LOCAL = 8;
  private static final int RAN_AT_HOME = 16;
  private static final int UNUSUAL = 32;
  private static final int DUE = 64;

  private static final int LOST = 4;

  private static final int FAILED = 4;
  private static final int AWAY = 8;

  private final PartBuffer out;

  DetailRecords(PartBuffer out) {
    this.out = out;
  }

  /** The record of a job that ran at home stands for its lease too. */
  void job(JobEnded job, List<QueueSpell> waits) {
    String homeSite = job.getHomeSite();
    boolean unusual =
        job.getOutcomeValue() != Outcome.COMPLETED_VALUE
            || job.getSlots() != job.getSlotsRequested()
            || (job.getCost() | job.getRetries() | job.getWastedSlotMs() | job.getKeptRunMs()) != 0
            || !waits.isEmpty();
    out.number(
        JOB
            | flag(job.hasStartMs(), STARTED)
            | flag(!homeSite.isEmpty(), LOCAL)
            | flag(job.getRanAtHome(), RAN_AT_HOME)
            | flag(unusual, UNUSUAL)
            | flag(job.hasDeadlineMs(), DUE));
    String owner = homeSite.isEmpty() ? job.getGrid() : homeSite;
    out.text(owner);
    out.id(job.getId(), owner);
    out.text(job.getUser());
    out.number(job.getSlotsRequested());
    out.time(job.getEndMs());
    out.signed(job.getEndMs() - job.getSubmitMs());
    if (job.hasStartMs()) {
      out.signed(job.getStartMs() - job.getSubmitMs());
    }
    if (job.hasDeadlineMs()) {
      out.signed(job.getDeadlineMs() - job.getSubmitMs());
    }
    if (unusual) {
      unusualFields(job, waits);
    }
    out.endRecord();
  }

  private void unusualFields(JobEnded job, List<QueueSpell> waits) {
    out.text(Outcomes.word(job.getOutcome()));
    out.text(job.getReason());
    out.number(job.getSlots());
    out.number(job.getCost());
    out.number(job.getRetries());
    out.number(job.getWastedSlotMs());
    out.number(job.getKeptRunMs());
    out.number(waits.size());
    for (QueueSpell wait : waits) {
      out.signed(wait.startMs() - job.getSubmitMs());
      out.signed(wait.endMs() - job.getSubmitMs());
    }
  }

  /** The loss says why the site took the slots back, and is empty if it did not. */
  void lease(LeaseRow lease, String loss) {
    List<String> via = lease.via();
    out.number(LEASE | flag(!loss.isEmpty(), LOST));
    out.text(lease.site());
    out.number(via.size());
    for (int i = 0; i < via.size(); i++) {
      out.text(via.get(i));
    }
    out.id(lease.id(), via.isEmpty() ? lease.site() : via.get(0));
    out.number(lease.slots());
    out.time(lease.endMs());
    out.signed(lease.endMs() - lease.startMs());
    if (!loss.isEmpty()) {
      out.text(loss);
    }
    out.endRecord();
  }

  void capacity(String site, long atMs, CapacityChanged change) {
    Health health = change.getHealth();
    out.number(
        CAPACITY | flag(health.getOutagesCount() > 0, FAILED) | flag(health.getAbsent(), AWAY));
    out.text(site);
    out.time(atMs);
    out.number(change.getUsable());
    out.endRecord();
  }

  void brokerJob(String grid, JobClosed job, long atMs) {
    out.number(BROKER_JOB | flag(job.hasStartMs(), STARTED));
    out.text(grid);
    out.text(job.getId());
    out.text(job.getUser());
    out.text(Jobs.word(job.getState()));
    out.text(job.getReason());
    out.text(job.getBroker());
    out.text(job.getSite());
    out.number(job.getSlots());
    out.number(job.getDves());
    out.time(atMs);
    out.signed(atMs - job.getSubmitMs());
    if (job.hasStartMs()) {
      out.signed(job.getStartMs() - job.getSubmitMs());
    }
    out.endRecord();
  }

  private static int flag(boolean set, int bit) {
    return set ? bit : 0;
  }
}
