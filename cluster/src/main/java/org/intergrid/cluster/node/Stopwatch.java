package org.intergrid.cluster.node;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Wall time since something last happened, for the loops that watch over nodes. */
public final class Stopwatch {
  private static final Duration POLL = Duration.ofMillis(50);

  private long startNanos = System.nanoTime();

  /** Waits between two polls. */
  public static void pause() {
    LockSupport.parkNanos(POLL.toNanos());
  }

  public void reset() {
    startNanos = System.nanoTime();
  }

  public boolean exceeds(Duration span) {
    return Duration.ofNanos(System.nanoTime() - startNanos).compareTo(span) > 0;
  }
}
