package org.intergrid.sim.results.files;

import java.util.Objects;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.PlacementRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Writes placements.csv, if any site has nodes. */
public final class PlacementRows implements RowSink {
  private static final String FILE = "placements.csv";

  private final StagedFiles files;
  private @Nullable CsvRows rows;

  public PlacementRows(StagedFiles files) {
    this.files = files;
  }

  @Override
  public void hasNodes(String site) {
    if (rows == null) {
      rows = new CsvRows(files.create(FILE)).header("id,site,node,cores,memory,gpus,start,end");
    }
  }

  @Override
  public void placement(PlacementRow row) {
    Objects.requireNonNull(rows)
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
    if (rows == null) {
      files.omit(FILE);
    } else {
      rows.flush();
    }
  }
}
