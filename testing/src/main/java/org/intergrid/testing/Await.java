package org.intergrid.testing;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Waits for what gives no signal when it happens, by looking again and again. */
public final class Await {
  /** Only a test that fails waits so long, so it can allow for the slowest machine. */
  public static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final long FIRST_PAUSE_MS = 10;
  private static final long LONGEST_PAUSE_MS = 100;

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) {
    until(PATIENCE, () -> what, condition);
  }

  /** What was awaited is put into words only on failure, so it may tell how things stand then. */
  public static void until(Duration patience, Supplier<String> what, Callable<Boolean> condition) {
    long startNs = System.nanoTime();
    long pauseMs = FIRST_PAUSE_MS;
    try {
      while (!condition.call()) {
        if (System.nanoTime() - startNs > patience.toNanos()) {
          throw new AssertionError("waited in vain until " + what.get());
        }
        Thread.sleep(pauseMs);
        pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
      }
    } catch (Exception e) {
      // An interrupt is the test's own timeout, which ends it in any case.
      throw new AssertionError("gave up waiting until " + what.get(), e);
    }
  }
}
