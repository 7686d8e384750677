package org.intergrid.sim.results.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;

/** Reads one of a run's CSV files, a row at a time. Every failure is a {@link BadInput}. */
public final class StoredRows<T> implements AutoCloseable {
  private final Path file;
  private final Function<NamedCsvRecord, T> parser;
  private final LongConsumer checkCount;
  private final CsvReader<NamedCsvRecord> reader;
  private final Iterator<NamedCsvRecord> rows;
  private long count;
  private long line;

  /** The last argument is given the number of rows, when the end is reached. */
  StoredRows(Path file, Function<NamedCsvRecord, T> parser, LongConsumer checkCount) {
    this.file = file;
    this.parser = parser;
    this.checkCount = checkCount;
    if (!Files.isRegularFile(file)) {
      throw new BadInput(file.toString(), 0, "this result file is missing; run the scenario again");
    }
    try {
      reader = CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(file);
    } catch (IOException e) {
      throw unreadable(e);
    }
    rows = reader.iterator();
  }

  /** Null after the last row. */
  public @Nullable T next() {
    NamedCsvRecord row = nextRecord();
    if (row == null) {
      checkCount.accept(count);
      return null;
    }
    count++;
    line = row.getStartingLineNumber();
    try {
      return parser.apply(row);
    } catch (IllegalArgumentException | NoSuchElementException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  private @Nullable NamedCsvRecord nextRecord() {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (CsvParseException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new BadInput(file.toString(), 0, "damaged: " + cause.getMessage());
    } catch (UncheckedIOException e) {
      throw unreadable(e);
    }
  }

  /** Gives a reader every row, and closes the file. */
  void readAll(Consumer<T> each) {
    try (this) {
      for (T row = next(); row != null; row = next()) {
        each.accept(row);
      }
    }
  }

  /** A fault in the row that was read last. */
  public BadInput damaged(String cause) {
    return new BadInput(file.toString(), line, "damaged: " + cause);
  }

  private BadInput unreadable(Exception e) {
    return new BadInput(file.toString(), 0, "could not be read: " + e.getMessage());
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
