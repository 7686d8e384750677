package org.intergrid.sim.results.files;

import org.intergrid.broker.Jobs;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Writes broker-jobs.csv, if the run has any such jobs. */
public final class BrokerRows implements RowSink {
  private static final String FILE = "broker-jobs.csv";

  private final StagedFiles files;
  private @Nullable CsvRows rows;

  public BrokerRows(StagedFiles files) {
    this.files = files;
  }

  @Override
  public void brokerJob(String grid, JobClosed job, long atMs) {
    if (rows == null) {
      rows =
          new CsvRows(files.create(FILE))
              .header("id,grid,user,submit,start,end,slots,state,reason,broker,site,attempts");
    }
    rows.text(job.getId()).text(grid).text(job.getUser()).seconds(job.getSubmitMs());
    (job.hasStartMs() ? rows.seconds(job.getStartMs()) : rows.empty())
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
  public void job(JobEnded job) {}

  @Override
  public void lease(LeaseRow lease) {}

  public void flush() {
    if (rows == null) {
      files.omit(FILE);
    } else {
      rows.flush();
    }
  }
}
