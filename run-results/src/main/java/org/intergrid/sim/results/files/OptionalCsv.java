package org.intergrid.sim.results.files;

import org.jspecify.annotations.Nullable;

/** A result file that only some runs have. */
final class OptionalCsv {
  private final StagedFiles files;
  private final String name;
  private final String header;
  private @Nullable CsvRows rows;

  OptionalCsv(StagedFiles files, String name, String header) {
    this.files = files;
    this.name = name;
    this.header = header;
  }

  /** The first call begins the file. */
  CsvRows open() {
    if (rows == null) {
      rows = new CsvRows(files.create(name)).header(header);
    }
    return rows;
  }

  /** If the file was never begun, an earlier run's must not stay among this run's results. */
  void flush() {
    if (rows == null) {
      files.omit(name);
    } else {
      rows.flush();
    }
  }
}
