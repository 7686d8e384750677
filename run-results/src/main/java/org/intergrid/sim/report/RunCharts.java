package org.intergrid.sim.report;

import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.ReportedSpan;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;

/**
 * Gathers what a run's charts need, in memory that does not grow with its jobs. The page draws from
 * the detail, which has every job and lease. The overview stands in while that is not at hand.
 */
public final class RunCharts implements RowSink {
  private static final int PART_BYTES = 1_000_000;

  /** With so many, the page is about 10 MB, which most mail servers take. */
  private static final int MOST_EMBEDDED_PARTS = 6;

  private final RunInfo info;
  private final DetailParts parts;
  private final PartBuffer buffer;
  private final DetailRecords detail;
  private final QueueSpells queueSpells = new QueueSpells();
  private final Map<String, Integer> usableSlots = new HashMap<>();
  private Activity overview = new Activity(0);
  private long originMs;
  private long endMs;

  public RunCharts(RunInfo info, StagedFiles files) {
    this(info, new DetailParts(files, MOST_EMBEDDED_PARTS), PART_BYTES);
  }

  RunCharts(RunInfo info, DetailParts parts, int partBytes) {
    this.info = info;
    this.parts = parts;
    buffer = new PartBuffer(parts, partBytes);
    detail = new DetailRecords(buffer);
    ReportedSpan span = info.conditions().span();
    if (span != null) {
      originMs = span.fromMs();
      endMs = span.toMs();
      overview = new Activity(originMs);
    }
  }

  @Override
  public void begin(long atMs) {
    if (info.conditions().span() != null) {
      return;
    }
    originMs = atMs;
    endMs = atMs;
    overview = new Activity(atMs);
    for (int slots : usableSlots.values()) {
      overview.capacityChanged(atMs, slots, endMs);
    }
  }

  @Override
  public void capacity(String site, long atMs, CapacityChanged change) {
    Integer before = usableSlots.put(site, change.getUsable());
    overview.capacityChanged(atMs, change.getUsable() - (before == null ? 0 : before), endMs);
    detail.capacity(site, atMs, change);
  }

  @Override
  public void job(JobEnded job) {
    endMs = Math.max(endMs, job.getEndMs());
    List<QueueSpell> waits = queueSpells.take(job);
    overview.ended(job, waits, info.measures(job.getSubmitMs()));
    detail.job(job, waits);
  }

  @Override
  public void lease(LeaseRow lease) {
    provided(lease);
    if (!lease.via().isEmpty()) {
      detail.lease(lease, "");
    }
  }

  @Override
  public void unfinishedLease(LeaseRow lease) {
    provided(lease);
    detail.lease(lease, "");
  }

  @Override
  public void takenLease(LeaseRow lease, Cause cause) {
    provided(lease);
    queueSpells.leaseLost(lease);
    detail.lease(lease, lossOf(cause));
  }

  /** The charts set leases against the slots of their sites, and this one's are unknown. */
  @Override
  public void foreignLease(LeaseRow lease) {}

  private static String lossOf(Cause cause) {
    return switch (cause) {
      case SITE_FAILED -> "site down";
      case PREEMPTED -> "preempted";
      case SETUP_FAILED -> "fetch, boot or deployment failed";
      case EXPIRED -> "not renewed";
      case TOO_LATE_TO_RUN -> "too late to run";
      default -> "permission not honoured";
    };
  }

  private void provided(LeaseRow lease) {
    endMs = Math.max(endMs, lease.endMs());
    overview.provided(lease);
  }

  @Override
  public void attemptStarted(String id, long atMs) {
    queueSpells.attemptStarted(id, atMs);
  }

  @Override
  public void attemptLost(String id, long atMs) {
    queueSpells.attemptLost(id, atMs);
  }

  @Override
  public void brokerJob(String grid, JobClosed job, long atMs) {
    detail.brokerJob(grid, job, atMs);
  }

  /** Writes the report's data: what is given, the overview, and the detail or where it is. */
  void writeWith(JsonObject run, OutputStream page) {
    buffer.flush();
    run.with("origin_ms", originMs)
        .with("end_ms", endMs)
        .with("wait_bounds_ms", Activity.WAIT_BOUNDS_MS)
        .with("overview", overview.data(endMs));
    parts.writeWith(run, page);
  }
}
