package org.intergrid.broker;

import static org.intergrid.broker.wire.JobState.ABORTED;
import static org.intergrid.broker.wire.JobState.CANCELLED;
import static org.intergrid.broker.wire.JobState.DONE;
import static org.intergrid.broker.wire.JobState.READY;
import static org.intergrid.broker.wire.JobState.REFUSED;
import static org.intergrid.broker.wire.JobState.RUNNING;
import static org.intergrid.broker.wire.JobState.SCHEDULED;
import static org.intergrid.broker.wire.JobState.WAITING;

import java.util.Set;
import org.intergrid.broker.wire.JobState;
import org.intergrid.protocol.lifecycle.Transitions;

/** The life of a job in its home's registry. It begins as WAITING. */
final class JobLifeCycle {
  /**
   * An attempt that fails always leads back to WAITING, where the home decides between another
   * attempt and the job's end. A notice from outside can finish a job that was never seen to run.
   */
  static final Transitions<JobState> TRANSITIONS =
      Transitions.of("job", JobState.class)
          .allow(WAITING, Set.of(READY, REFUSED, ABORTED, CANCELLED))
          .allow(READY, Set.of(SCHEDULED, WAITING, DONE, CANCELLED))
          .allow(SCHEDULED, Set.of(RUNNING, WAITING, DONE, CANCELLED))
          .allow(RUNNING, Set.of(WAITING, DONE, CANCELLED));

  private JobLifeCycle() {}

  static boolean hasEnded(JobState state) {
    return TRANSITIONS.isFinal(state);
  }

  /** Whether some broker has an attempt of the job. */
  static boolean hasAttempt(JobState state) {
    return state != WAITING && !hasEnded(state);
  }
}
