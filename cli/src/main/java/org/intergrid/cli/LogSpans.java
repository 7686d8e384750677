package org.intergrid.cli;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.UnequalLogs;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.log.ReadOptions;

/** How long the logs of one scenario last, and how to cut them to the shortest. */
final class LogSpans {
  private final Traces traces;
  private final ReadOptions reading;
  private final List<Path> files;
  private final List<Long> spansMs;
  private final long shortestMs;

  LogSpans(Traces traces, ReadOptions reading, List<Path> files) {
    this.traces = traces;
    this.reading = reading;
    this.files = files;
    spansMs = files.stream().map(file -> traces.summary(file, reading).spanMs()).toList();
    shortestMs = Collections.min(spansMs);
  }

  Optional<String> warning() {
    long longestMs = Collections.max(spansMs);
    if (!UnequalLogs.differ(shortestMs, longestMs)) {
      return Optional.empty();
    }
    return Optional.of(
        ("the logs have unequal spans, from %s (%s) to %s (%s). A centre whose log has ended looks"
                + " like free capacity, which flatters lending. Add --common-span to cut them to"
                + " the shortest.")
            .formatted(
                Figures.roughDuration(shortestMs / 1000.0),
                files.get(spansMs.indexOf(shortestMs)).getFileName(),
                Figures.roughDuration(longestMs / 1000.0),
                files.get(spansMs.indexOf(longestMs)).getFileName()));
  }

  /** How long a job waits before it looks elsewhere: half an hour, or less in logs under a day. */
  long patienceMs() {
    long seconds = Math.min(Collections.max(spansMs), Times.DAY) / 48 / Times.SECOND;
    return Math.max(10, seconds) * Times.SECOND;
  }

  /** The keys of a workload that keep the common span, from the log's first job. */
  List<String> cut(Path file) {
    long firstMs = traces.summary(file, reading).leadMs();
    // The end of a window is not in it, and the shortest log must keep its last job.
    String to = "to: " + Figures.duration(firstMs + shortestMs + 1000);
    return firstMs > 0 ? List.of("from: " + Figures.duration(firstMs), to) : List.of(to);
  }
}
