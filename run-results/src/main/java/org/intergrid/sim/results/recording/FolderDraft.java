package org.intergrid.sim.results.recording;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.sim.report.RunCharts;
import org.intergrid.sim.report.RunReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.BrokerRows;
import org.intergrid.sim.results.files.PlacementRows;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.RowFiles;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.results.files.SummaryJson;
import org.intergrid.sim.results.rows.RowSink;

/** A result folder while its run is going on. */
final class FolderDraft {
  private final StagedFiles files;
  private final StoredProvenance provenance;
  private final RowFiles rows;
  private final RunCharts charts;
  private final BrokerRows brokerRows;
  private final PlacementRows placementRows;

  private FolderDraft(RunInfo info, StagedFiles files, StoredProvenance provenance) {
    charts = new RunCharts(info, files);
    this.files = files;
    this.provenance = provenance;
    brokerRows = new BrokerRows(files);
    placementRows = new PlacementRows(files);
    rows = new RowFiles(files.create(ResultFolder.JOBS), files.create(ResultFolder.LEASES));
  }

  static FolderDraft open(RunInfo info, Path folder) {
    StoredProvenance provenance = StoredProvenance.of(info.provenance(), folder);
    StagedFiles files = new StagedFiles(folder);
    try {
      return new FolderDraft(info, files, provenance);
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
  }

  List<RowSink> sinks() {
    return List.of(rows, brokerRows, placementRows, charts);
  }

  void commit(Summary summary) {
    rows.flush();
    brokerRows.flush();
    placementRows.flush();
    try {
      files
          .create(ResultFolder.SCENARIO)
          .write(summary.info().provenance().resolvedYaml().getBytes(StandardCharsets.UTF_8));
      RunReport.write(summary, charts, files.create(ResultFolder.REPORT));
      SummaryJson.write(summary, provenance, files.create(ResultFolder.SUMMARY));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.commit();
  }

  void discard() {
    files.close();
  }
}
