package org.intergrid.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.LiveClock;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.time.Times;
import org.slf4j.LoggerFactory;

/**
 * The clock of a load experiment. It stands just before the scenario's time zero while the cluster
 * forms, and the launcher then starts it for all nodes with a note in the journal.
 */
final class ExperimentClock implements AutoCloseable {
  private static final String START = "live/start";

  /** Early enough for the components to be set up, as in a simulation. */
  private static final long HELD_MS = -Times.SECOND;

  private static final Duration POLL = Duration.ofMillis(100);

  /** Long enough for each node to read the note, and then for each of its timers to look. */
  private static final Duration NOTICE = LiveClock.HELD_POLL.multipliedBy(3);

  private final Journal journal;
  private final LiveClock clock;
  private volatile boolean closed;

  ExperimentClock(Journal journal, double speed) {
    this.journal = journal;
    clock = LiveClock.held(HELD_MS, speed);
  }

  /** For the launcher. */
  LiveClock start() {
    long startWallMs = System.currentTimeMillis() + NOTICE.toMillis();
    journal.putNote(START, Long.toString(startWallMs).getBytes(UTF_8));
    clock.startAt(startWallMs);
    return clock;
  }

  /** For a node. One that replaces another finds the clock running. */
  LiveClock follow() {
    new DeploymentRecord(journal).zeroMs(0);
    if (!readStart()) {
      Daemons.start("experiment-clock", this::await);
    }
    return clock;
  }

  private void await() {
    boolean started = false;
    while (!closed && !started) {
      LockSupport.parkNanos(POLL.toNanos());
      try {
        started = readStart();
      } catch (Journal.Unavailable e) {
        LoggerFactory.getLogger(ExperimentClock.class).debug("The start could not be read", e);
      }
    }
  }

  private boolean readStart() {
    Optional<byte[]> note = journal.note(START);
    note.ifPresent(text -> clock.startAt(Long.parseLong(new String(text, UTF_8))));
    return note.isPresent();
  }

  @Override
  public void close() {
    closed = true;
  }
}
