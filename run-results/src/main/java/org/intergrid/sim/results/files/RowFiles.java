package org.intergrid.sim.results.files;

import java.io.OutputStream;
import java.util.List;
import org.intergrid.broker.Jobs;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.PlacementRow;
import org.intergrid.sim.results.rows.RowSink;

/** Writes the CSV files as the run goes. */
public final class RowFiles implements RowSink {
  private final CsvRows jobs;
  private final CsvRows leases;
  private final OptionalCsv brokerJobs;
  private final OptionalCsv placements;

  /** The files that only some runs have are created when they are needed. */
  public RowFiles(StagedFiles files, OutputStream jobsFile, OutputStream leasesFile) {
    jobs =
        new CsvRows(jobsFile)
            .header(
                "id,kind,grid,submit,start,end,slots_requested,slots,outcome,reason,"
                    + "cost,user,retries,wasted_slot_seconds,estimate,logged_wait,home_site,"
                    + "kept_run,deadline");
    leases = new CsvRows(leasesFile).header("id,site,slots,start,end,via");
    brokerJobs =
        new OptionalCsv(
            files,
            "broker-jobs.csv",
            "id,grid,user,submit,start,end,slots,state,reason,broker,site,attempts");
    placements =
        new OptionalCsv(files, "placements.csv", "id,site,node,cores,memory,gpus,start,end");
  }

  @Override
  public void job(JobEnded job) {
    jobs.text(job.getId())
        .text(job.getHomeSite().isEmpty() ? "request" : "local")
        .text(job.getGrid())
        .seconds(job.getSubmitMs())
        .secondsIf(job.hasStartMs(), job.getStartMs())
        .seconds(job.getEndMs())
        .number(job.getSlotsRequested())
        .number(job.getSlots())
        .text(Outcomes.word(job.getOutcome()))
        .text(job.getReason())
        .money(job.getCost())
        .text(job.getUser())
        .number(job.getRetries())
        .seconds(job.getWastedSlotMs())
        .secondsIf(job.getEstimateMs() != Times.NEVER, job.getEstimateMs())
        .secondsIf(job.hasLoggedWaitMs(), job.getLoggedWaitMs())
        .text(job.getHomeSite())
        .seconds(job.getKeptRunMs())
        .secondsIf(job.hasDeadlineMs(), job.getDeadlineMs())
        .endRow();
  }

  @Override
  public void lease(LeaseRow lease) {
    leases
        .text(lease.id())
        .text(lease.site())
        .number(lease.slots())
        .seconds(lease.startMs())
        .seconds(lease.endMs())
        .text(via(lease.via()))
        .endRow();
  }

  private static String via(List<String> grids) {
    return switch (grids.size()) {
      case 0 -> "";
      case 1 -> grids.get(0);
      default -> String.join(">", grids);
    };
  }

  @Override
  public void brokerJob(String grid, JobClosed job, long atMs) {
    brokerJobs
        .open()
        .text(job.getId())
        .text(grid)
        .text(job.getUser())
        .seconds(job.getSubmitMs())
        .secondsIf(job.hasStartMs(), job.getStartMs())
        .seconds(atMs)
        .number(job.getSlots())
        .text(Jobs.word(job.getState()))
        .text(job.getReason())
        .text(job.getBroker())
        .text(job.getSite())
        .number(job.getDves())
        .endRow();
  }

  @Override
  public void hasNodes(String site) {
    placements.open();
  }

  @Override
  public void placement(PlacementRow row) {
    placements
        .open()
        .text(row.lease().id())
        .text(row.lease().site())
        .text(row.node())
        .number(row.share().getCores())
        .number(row.share().getMemoryBytes())
        .number(row.share().getGpus())
        .seconds(row.lease().startMs())
        .seconds(row.lease().endMs())
        .endRow();
  }

  public void flush() {
    jobs.flush();
    leases.flush();
    brokerJobs.flush();
    placements.flush();
  }
}
