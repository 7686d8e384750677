package org.intergrid.sim.results.files;

import java.io.OutputStream;
import java.util.List;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;

/** Writes jobs.csv and leases.csv as the run goes. */
public final class RowFiles implements RowSink {
  private final CsvRows jobs;
  private final CsvRows leases;

  public RowFiles(OutputStream jobsFile, OutputStream leasesFile) {
    jobs =
        new CsvRows(jobsFile)
            .header(
                "id,kind,grid,submit,start,end,slots_requested,slots,outcome,reason,"
                    + "cost,user,retries,wasted_slot_seconds,estimate,logged_wait,home_site,"
                    + "kept_run,deadline");
    leases = new CsvRows(leasesFile).header("id,site,slots,start,end,via");
  }

  @Override
  public void job(JobEnded job) {
    jobs.text(job.getId())
        .text(job.getHomeSite().isEmpty() ? "request" : "local")
        .text(job.getGrid())
        .seconds(job.getSubmitMs());
    secondsIf(job.hasStartMs(), job.getStartMs());
    jobs.seconds(job.getEndMs())
        .number(job.getSlotsRequested())
        .number(job.getSlots())
        .text(Outcomes.word(job.getOutcome()))
        .text(job.getReason())
        .money(job.getCost())
        .text(job.getUser())
        .number(job.getRetries())
        .seconds(job.getWastedSlotMs());
    secondsIf(job.getEstimateMs() != Long.MAX_VALUE, job.getEstimateMs());
    secondsIf(job.hasLoggedWaitMs(), job.getLoggedWaitMs());
    jobs.text(job.getHomeSite()).seconds(job.getKeptRunMs());
    secondsIf(job.hasDeadlineMs(), job.getDeadlineMs());
    jobs.endRow();
  }

  private void secondsIf(boolean known, long ms) {
    if (known) {
      jobs.seconds(ms);
    } else {
      jobs.empty();
    }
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

  public void flush() {
    jobs.flush();
    leases.flush();
  }
}
