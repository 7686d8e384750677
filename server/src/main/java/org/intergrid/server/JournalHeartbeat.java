package org.intergrid.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.cluster.journal.Journal;
import org.slf4j.LoggerFactory;

/**
 * Shows in a shared journal that a cluster is using it. A second cluster on one journal would
 * corrupt it, and silence on the network does not prove that there is no first. Akka's {@code
 * Lease} is only an interface, and Akka has no implementation of it for a database.
 */
final class JournalHeartbeat implements AutoCloseable {
  // Stored journals hold this name.
  private static final String NOTE = "live/pulse";
  private static final int BEATS_MISSED = 8;

  private final Journal journal;
  private final Duration period;
  private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();

  JournalHeartbeat(Journal journal, Duration period) {
    this.journal = journal;
    this.period = period;
  }

  /**
   * Whether this server may found a cluster. It leaves its own mark and waits: a running server
   * overwrites that, and so does one that starts meanwhile, so at most one goes ahead.
   */
  boolean isAlone() {
    int beats = journal.note(NOTE).isPresent() ? BEATS_MISSED : 2;
    byte[] mark = mark();
    long deadlineNs = System.nanoTime() + beats * period.toNanos();
    boolean alone = true;
    while (alone && System.nanoTime() < deadlineNs) {
      LockSupport.parkNanos(period.toNanos() / 4);
      alone = Arrays.equals(mark, journal.note(NOTE).orElse(null));
    }
    return alone;
  }

  /** Beats until this is closed. */
  void start() {
    scheduler.scheduleWithFixedDelay(this::beat, 0, period.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void beat() {
    try {
      mark();
    } catch (Journal.Unavailable e) {
      LoggerFactory.getLogger(JournalHeartbeat.class).debug("A beat was missed", e);
    }
  }

  private byte[] mark() {
    byte[] mark = UUID.randomUUID().toString().getBytes(UTF_8);
    journal.putNote(NOTE, mark);
    return mark;
  }

  @Override
  public void close() throws InterruptedException {
    scheduler.shutdown();
    scheduler.awaitTermination(period.toMillis() * BEATS_MISSED, TimeUnit.MILLISECONDS);
  }
}
