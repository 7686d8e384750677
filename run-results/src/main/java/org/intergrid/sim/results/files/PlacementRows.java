package org.intergrid.sim.results.files;

import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.PlacementRow;
import org.intergrid.sim.results.rows.RowSink;

/** Writes placements.csv, if any site has nodes. */
public final class PlacementRows implements RowSink {
  private final OptionalCsv file;

  public PlacementRows(StagedFiles files) {
    file = new OptionalCsv(files, "placements.csv", "id,site,node,cores,memory,gpus,start,end");
  }

  @Override
  public void hasNodes(String site) {
    file.open();
  }

  @Override
  public void placement(PlacementRow row) {
    file.open()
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

  @Override
  public void job(JobEnded job) {}

  @Override
  public void lease(LeaseRow lease) {}

  public void flush() {
    file.flush();
  }
}
