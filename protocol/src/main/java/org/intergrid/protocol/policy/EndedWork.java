package org.intergrid.protocol.policy;

import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;

/** How and when an attempt ended. Work that lost its slots may begin again, with the same id. */
public record EndedWork(Work work, long endMs, Ending ending) {
  /** The ways in which an attempt ends. */
  public enum Ending {
    /** It ran to its end. */
    COMPLETED,
    /** Its holder gave the slots back, or let them lapse. */
    RELEASED,
    /** The site's own jobs took its slots. */
    PREEMPTED,
    /** The site failed, could not set it up, or did not honour its permission. */
    FAILED;

    /** What a site's cause for releasing slots comes to. */
    @InternalApi
    public static Ending of(Cause cause) {
      return switch (cause) {
        case FINISHED -> COMPLETED;
        case HANDED_BACK, LAPSED, EXPIRED, TOO_LATE_TO_RUN -> RELEASED;
        case PREEMPTED -> PREEMPTED;
        default -> FAILED;
      };
    }
  }

  @InternalApi
  public EndedWork {}

  /** How long it really ran, which is zero if it did not begin. */
  public long runMs() {
    return work.startMs() == Times.NEVER ? 0 : endMs - work.startMs();
  }
}
