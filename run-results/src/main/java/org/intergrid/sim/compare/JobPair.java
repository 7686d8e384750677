package org.intergrid.sim.compare;

import java.util.Locale;
import java.util.Objects;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/** One id's rows in the two runs. At least one run has it. */
record JobPair(@Nullable ComparedJob before, @Nullable ComparedJob after) {
  /** Messages alone move a start by milliseconds, which is no gain or loss to anyone. */
  static final long LEAST_CHANGE_MS = Times.SECOND;

  /** What became of a job. Only one that completed in both runs can gain or lose. */
  enum JobChange {
    GAINED,
    LOST,
    UNCHANGED,
    NEWLY_COMPLETED,
    NO_LONGER_COMPLETED,
    NEVER_COMPLETED,
    ONLY_BEFORE,
    ONLY_AFTER;

    /** As the name of a column. */
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The row that says which groups it is in: the first run's, if there is one. */
  ComparedJob job() {
    return before != null ? before : Objects.requireNonNull(after);
  }

  JobChange change() {
    if (before == null || after == null) {
      return before == null ? JobChange.ONLY_AFTER : JobChange.ONLY_BEFORE;
    } else if (!before.completed()) {
      return after.completed() ? JobChange.NEWLY_COMPLETED : JobChange.NEVER_COMPLETED;
    } else if (!after.completed()) {
      return JobChange.NO_LONGER_COMPLETED;
    } else if (Math.abs(waitDiffMs()) < LEAST_CHANGE_MS) {
      return JobChange.UNCHANGED;
    }
    return waitDiffMs() < 0 ? JobChange.GAINED : JobChange.LOST;
  }

  boolean completedInBoth() {
    return before != null && after != null && before.completed() && after.completed();
  }

  /** The second wait less the first, of a job that completed in both runs. */
  long waitDiffMs() {
    return Objects.requireNonNull(after).waitMs() - Objects.requireNonNull(before).waitMs();
  }

  /** Likewise for the response. It differs from the wait's if the job ran faster or slower. */
  long responseDiffMs() {
    return Objects.requireNonNull(after).responseMs() - Objects.requireNonNull(before).responseMs();
  }

  /** Whether both runs have the id, but not for the same job, as with another seed. */
  boolean isMismatched() {
    return before != null
        && after != null
        && (before.submitMs() != after.submitMs()
            || before.slots() != after.slots()
            || !before.user().equals(after.user())
            || !before.grid().equals(after.grid()));
  }
}
