package org.intergrid.sim.results.recording;

import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.listening.ListenerFeed;
import org.intergrid.sim.results.metrics.Projection;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run's events, audits them, and gives its summary and its result folder. Closing it before
 * {@link #finish} discards everything, and leaves earlier results as they were.
 */
public final class RunRecorder implements EventSink, AutoCloseable {
  private final @Nullable FolderDraft folder;
  private final Auditor auditor = new Auditor();
  private final Projection projection;
  private final @Nullable BackgroundSink thread;
  private final @Nullable ListenerFeed listeners;
  private final EventSink entry;

  private RunRecorder(RunInfo info, @Nullable Path path, boolean secondThread) {
    // They come first, so that a listener that fails at once leaves nothing to clear away.
    listeners = info.listeners().isEmpty() ? null : new ListenerFeed(info);
    folder = path == null ? null : FolderDraft.open(info, path);
    projection = new Projection(info, folder == null ? List.of() : folder.sinks(), auditor);
    EventSink audited =
        (atMs, source, event) -> {
          auditor.accept(atMs, source, event);
          projection.accept(atMs, source, event);
        };
    thread =
        secondThread && folder != null ? new BackgroundSink(folder::readInputs, audited) : null;
    if (thread == null && folder != null) {
      folder.readInputs();
    }
    EventSink results = thread == null ? audited : thread;
    entry = listeners == null ? results : both(results, listeners);
  }

  private static EventSink both(EventSink first, EventSink second) {
    return (atMs, source, event) -> {
      first.accept(atMs, source, event);
      second.accept(atMs, source, event);
    };
  }

  /** Writes a result folder. A second thread changes nothing in it. */
  public static RunRecorder toFolder(RunInfo info, Path folder, boolean secondThread) {
    return new RunRecorder(info, folder, secondThread);
  }

  /** Writes no file, and starts no thread. */
  public static RunRecorder summaryOnly(RunInfo info) {
    return new RunRecorder(info, null, false);
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    entry.accept(atMs, source, event);
  }

  /** How many jobs and requests have ended so far. Any thread may ask. */
  public long ended() {
    return projection.ended.get();
  }

  /** Ends the audit and puts the files in place, whether or not the run passed. */
  public Summary finish(HostReport host) {
    if (thread != null) {
      thread.finish();
    }
    auditor.finish();
    Summary summary = projection.finish(host, listeners);
    if (folder != null) {
      folder.commit(summary);
    }
    return summary;
  }

  @Override
  public void close() {
    try {
      if (thread != null) {
        thread.close();
      }
    } finally {
      if (folder != null) {
        folder.discard();
      }
    }
  }
}
