package org.intergrid.sim.results.files;

import org.intergrid.broker.Jobs;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;

/** Writes broker-jobs.csv, if the run has any such jobs. */
public final class BrokerRows implements RowSink {
  private final OptionalCsv file;

  public BrokerRows(StagedFiles files) {
    file =
        new OptionalCsv(
            files,
            "broker-jobs.csv",
            "id,grid,user,submit,start,end,slots,state,reason,broker,site,attempts");
  }

  @Override
  public void brokerJob(String grid, JobClosed job, long atMs) {
    CsvRows rows = file.open();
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
    file.flush();
  }
}
