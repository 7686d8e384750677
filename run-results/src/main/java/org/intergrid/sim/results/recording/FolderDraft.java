package org.intergrid.sim.results.recording;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.intergrid.sim.report.RunCharts;
import org.intergrid.sim.report.RunReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.RowFiles;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.results.files.SummaryJson;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** A result folder while its run is going on. */
final class FolderDraft {
  private final StagedFiles files;
  private final RunInfo info;
  private final Path folder;
  private final RowFiles rows;
  private final RunCharts charts;
  private @Nullable StoredProvenance provenance;

  private FolderDraft(RunInfo info, Path folder, StagedFiles files) {
    this.info = info;
    this.folder = folder;
    this.files = files;
    charts = new RunCharts(info, files);
    rows = new RowFiles(files, files.create(ResultFolder.JOBS), files.create(ResultFolder.LEASES));
  }

  static FolderDraft open(RunInfo info, Path folder) {
    StagedFiles files = new StagedFiles(folder);
    try {
      return new FolderDraft(info, folder, files);
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
  }

  /** Takes the checksums of the run's inputs. Call it as the run begins, since files may change. */
  void readInputs() {
    provenance = StoredProvenance.of(info.provenance(), folder);
  }

  List<RowSink> sinks() {
    return List.of(rows, charts);
  }

  void commit(Summary summary) {
    // With thousands of groups this takes as long as the report, and another core is idle by now.
    CompletableFuture<byte[]> json = CompletableFuture.supplyAsync(() -> json(summary));
    rows.flush();
    try {
      files
          .create(ResultFolder.SCENARIO)
          .write(summary.info().provenance().resolvedYaml().getBytes(StandardCharsets.UTF_8));
      RunReport.write(summary, charts, files.create(ResultFolder.REPORT));
      files.create(ResultFolder.SUMMARY).write(json.join());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.commit();
  }

  private byte[] json(Summary summary) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      SummaryJson.write(summary, Objects.requireNonNull(provenance), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  void discard() {
    files.close();
  }
}
