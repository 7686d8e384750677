package org.intergrid.sim.report;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.audit.tables.StringTable;
import org.intergrid.sim.results.rows.LeaseRow;

/**
 * Works out when a job that lost attempts was waiting, which its row does not say. It remembers
 * only live jobs.
 */
final class QueueSpells {
  private final StringTable<RunningAttempt> running = new StringTable<>();
  private final StringTable<List<LostRun>> lostRuns = new StringTable<>();

  private record LostRun(long startMs, long endMs) {}

  private static final class RunningAttempt {
    final long startMs;
    long killedMs = Long.MAX_VALUE;

    RunningAttempt(long startMs) {
      this.startMs = startMs;
    }
  }

  void attemptStarted(String id, long atMs) {
    running.put(id, new RunningAttempt(atMs));
  }

  void leaseLost(LeaseRow lease) {
    if (lease.via().isEmpty()) {
      lost(lease.id(), lease.startMs(), lease.endMs());
      return;
    }
    RunningAttempt attempt = running.get(lease.id());
    if (attempt != null) {
      attempt.killedMs = lease.endMs();
    }
  }

  void attemptLost(String id, long heardMs) {
    RunningAttempt attempt = running.remove(id);
    if (attempt != null) {
      // Across a cut, the DVE Manager hears of the loss long after the work stopped.
      lost(id, attempt.startMs, Math.min(attempt.killedMs, heardMs));
    }
  }

  private void lost(String id, long startMs, long endMs) {
    lostRuns.computeIfAbsent(id, unused -> new ArrayList<>()).add(new LostRun(startMs, endMs));
  }

  /** The job's waits, or none if it lost no running attempt, and so waited only once. */
  List<QueueSpell> take(JobEnded job) {
    running.remove(job.getId());
    List<LostRun> runs = lostRuns.remove(job.getId());
    if (runs == null) {
      return List.of();
    }
    List<QueueSpell> waits = new ArrayList<>();
    long sinceMs = job.getSubmitMs();
    for (LostRun run : runs) {
      waits.add(new QueueSpell(sinceMs, run.startMs()));
      sinceMs = run.endMs();
    }
    boolean ranAgain = job.hasStartMs() && job.getStartMs() > runs.get(runs.size() - 1).startMs();
    waits.add(new QueueSpell(sinceMs, ranAgain ? job.getStartMs() : job.getEndMs()));
    return waits;
  }
}
