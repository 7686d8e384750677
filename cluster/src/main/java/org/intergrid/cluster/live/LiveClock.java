package org.intergrid.cluster.live;

import java.time.Duration;

/**
 * The time of a deployment: Unix time or, under {@code --speed}, a clock that runs faster.
 *
 * @param wallMs a moment on the wall clock
 * @param shownMs what this clock showed then
 */
public record LiveClock(long wallMs, long shownMs, double speed) {
  public static final LiveClock WALL = new LiveClock(0, 0, 1);

  public long nowMs() {
    return shownMs + span(System.currentTimeMillis() - wallMs);
  }

  /** How far this clock moves in a span of wall time. */
  public long span(long wallSpanMs) {
    return (long) (wallSpanMs * speed);
  }

  /** A clock that goes on from this one's present at another speed. */
  public LiveClock at(double newSpeed) {
    return newSpeed == speed ? this : new LiveClock(System.currentTimeMillis(), nowMs(), newSpeed);
  }

  /** The wall time until a moment, but at most a minute, in case the wall clock is changed. */
  Duration until(long atMs) {
    double waitMs = Math.ceil((atMs - (double) nowMs()) / speed);
    return Duration.ofMillis((long) Math.max(0, Math.min(60_000, waitMs)));
  }
}
