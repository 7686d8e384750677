package org.intergrid.sim.workload;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.log.DateReader;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFile;
import org.intergrid.sim.workload.log.ReadOptions;
import org.intergrid.sim.workload.log.TraceLog;

/**
 * The logs of one run or sweep. Each is read and checked once, however many sites replay it, and
 * all of them together take a bounded share of the heap. A fault in a log is {@link BadInput}.
 */
public final class Traces {
  private static final long HEAP_BYTES = 24 << 20;

  private record LogToRead(Path file, ReadOptions reading) {}

  private record View(Path file, TraceOptions options, long slots) {}

  private final Map<Path, Path> copies;
  private final Arena arena;
  private final Map<LogToRead, TraceLog> logs = new HashMap<>();
  private final Map<View, Workload> views = new HashMap<>();

  public Traces() {
    this(Map.of());
  }

  /** For a host that has been sent copies of the logs, by the absolute paths of the originals. */
  public Traces(Map<Path, Path> copies) {
    this(copies, HEAP_BYTES);
  }

  Traces(Map<Path, Path> copies, long heapBytes) {
    this.copies = Map.copyOf(copies);
    arena = new Arena(heapBytes);
  }

  /**
   * A log's jobs.
   *
   * @param slots what {@link TraceOptions#load} is relative to
   * @throws IllegalArgumentException if the options do not fit the log
   */
  public synchronized Workload workload(Path file, TraceOptions options, long slots) {
    return views.computeIfAbsent(
        new View(file, options, options.load() > 0 ? slots : 0),
        view -> new TraceWorkload(log(file, options.reading()), options, slots));
  }

  /** What a log holds, and what would be skipped. */
  public synchronized TraceSummary summary(Path file, ReadOptions reading) {
    return TraceSummary.of(log(file, reading));
  }

  /** Where a log is on this host. */
  public Path locate(Path file) {
    return copies.getOrDefault(file.toAbsolutePath(), file);
  }

  private TraceLog log(Path file, ReadOptions reading) {
    return logs.computeIfAbsent(
        new LogToRead(file.toAbsolutePath(), reading),
        source -> read(locate(file), reading, reading.dateOrder()));
  }

  private TraceLog read(Path path, ReadOptions reading, DateOrder order) {
    String name = path.toString();
    if (Files.isDirectory(path)) {
      throw new BadInput(name, 0, "is a folder; name a log in it");
    }
    try (LogFile file = new LogFile(path)) {
      file.unwrap();
      Lines lines = new Lines(name, file);
      DateReader dates = new DateReader(reading.timeZone(), order);
      LogBuilder log = new LogBuilder(name, reading.lenient(), dates, arena);
      TraceLog read = new FormatDetector(name, reading).detect(lines, log).read(lines, log);
      DateOrder shown = dates.orderToReadAgainIn(name, Files.isRegularFile(path));
      return shown == DateOrder.AUTO ? read : read(path, reading, shown);
    } catch (NoSuchFileException e) {
      throw new BadInput(name, 0, "there is no such file");
    } catch (AccessDeniedException | FileNotFoundException e) {
      throw new BadInput(name, 0, "cannot be opened; check its permissions");
    } catch (EOFException e) {
      throw new BadInput(
          name, 0, "is cut short in the middle of its compressed data; copy it again");
    } catch (IOException e) {
      throw new BadInput(name, 0, "is damaged or cannot be read: " + e.getMessage());
    }
  }
}
