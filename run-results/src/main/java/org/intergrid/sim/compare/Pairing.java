package org.intergrid.sim.compare;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.StoredRows;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two runs by id. Both files are nearly in the order of their jobs' ends, so it
 * reads them side by side and holds only the jobs that have ended in one and not yet in the other.
 */
final class Pairing {
  private final Map<String, String> names = new HashMap<>();

  private final class RunRows {
    final StoredRows<JobEnded> rows;
    final Map<String, ComparedJob> unpaired = new LinkedHashMap<>();
    @Nullable ComparedJob next;

    RunRows(StoredRows<JobEnded> rows) {
      this.rows = rows;
      advance();
    }

    void advance() {
      JobEnded row = rows.next();
      next =
          row == null
              ? null
              : ComparedJob.of(row, name -> names.computeIfAbsent(name, first -> first));
    }

    /** The job's partner, or null if the other side has not come to it, and it must wait. */
    @Nullable ComparedJob partner(ComparedJob job, RunRows other) {
      ComparedJob partner = other.unpaired.remove(job.id());
      if (partner == null && unpaired.put(job.id(), job) != null) {
        throw rows.damaged("the id '" + Figures.printable(job.id()) + "' has a second row");
      }
      return partner;
    }
  }

  private Pairing() {}

  /** Gives each pair as its second row is read, and then the jobs that only one run has. */
  static void pair(ResultFolder before, ResultFolder after, Consumer<JobPair> pairs) {
    try (StoredRows<JobEnded> first = before.openJobs();
        StoredRows<JobEnded> second = after.openJobs()) {
      new Pairing().pair(first, second, pairs);
    }
  }

  private void pair(
      StoredRows<JobEnded> first, StoredRows<JobEnded> second, Consumer<JobPair> pairs) {
    RunRows before = new RunRows(first);
    RunRows after = new RunRows(second);
    while (before.next != null || after.next != null) {
      boolean beforeIsDue =
          after.next == null || (before.next != null && before.next.endMs() <= after.next.endMs());
      RunRows side = beforeIsDue ? before : after;
      ComparedJob job = Objects.requireNonNull(side.next);
      ComparedJob partner = side.partner(job, beforeIsDue ? after : before);
      if (partner != null) {
        pairs.accept(beforeIsDue ? new JobPair(job, partner) : new JobPair(partner, job));
      }
      side.advance();
    }
    before.unpaired.values().forEach(job -> pairs.accept(new JobPair(job, null)));
    after.unpaired.values().forEach(job -> pairs.accept(new JobPair(null, job)));
  }
}
