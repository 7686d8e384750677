package org.intergrid.sim.results;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.intergrid.broker.Jobs;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobState;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;

/** Jobs submitted to brokers, each counted once however many attempts it took. */
@PublicApi
public final class BrokerJobs {
  private static final int MOST_BROKERS = 6;

  private final Map<String, Long> byState = new TreeMap<>();
  private final Map<String, Long> doneBy = new TreeMap<>();
  private long submitted;
  private long resubmissions;
  private long measured;
  private long waitMs;

  @InternalApi
  public BrokerJobs() {}

  @InternalApi
  public void closed(JobClosed job, boolean measure) {
    submitted++;
    resubmissions += Math.max(0, job.getDves() - 1);
    byState.merge(Jobs.word(job.getState()), 1L, Long::sum);
    if (job.getState() == JobState.DONE) {
      doneBy.merge(job.getBroker(), 1L, Long::sum);
      measured += measure ? 1 : 0;
      waitMs += measure ? job.getStartMs() - job.getSubmitMs() : 0;
    }
  }

  /** The row in jobs.csv of a job that never came as far as a DVE. */
  @InternalApi
  public static JobEnded asRequest(String grid, JobClosed job, long atMs) {
    return JobEnded.newBuilder()
        .setId(job.getId())
        .setGrid(grid)
        .setUser(job.getUser())
        .setSubmitMs(job.getSubmitMs())
        .setEndMs(atMs)
        .setSlotsRequested(job.getSlots())
        .setOutcome(job.getState() == JobState.CANCELLED ? Outcome.CANCELLED : Outcome.REJECTED)
        .setReason(job.getReason())
        .build();
  }

  public long submitted() {
    return submitted;
  }

  /** How many ended as done, refused, aborted or cancelled. */
  public long count(String state) {
    return byState.getOrDefault(state, 0L);
  }

  /** DVEs beyond each job's first. */
  public long resubmissions() {
    return resubmissions;
  }

  /** How many each grid's broker saw done. */
  public Map<String, Long> doneBy() {
    return Collections.unmodifiableMap(doneBy);
  }

  /** From submission to the start of the attempt that was done. */
  public OptionalDouble meanWaitSeconds() {
    return measured == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.round((double) waitMs / measured) / 1e3);
  }

  /** For the terminal. Empty if there were none. */
  @InternalApi
  public String lines() {
    if (submitted == 0) {
      return "";
    }
    StringBuilder text = new StringBuilder("Broker jobs: ").append(Figures.grouped(submitted));
    text.append(", of which ").append(Figures.grouped(count("done"))).append(" done");
    if (!doneBy.isEmpty() && doneBy.size() <= MOST_BROKERS) {
      List<String> shares =
          doneBy.entrySet().stream()
              .map(by -> Figures.printable(by.getKey()) + " " + Figures.grouped(by.getValue()))
              .toList();
      text.append(" (").append(String.join(", ", shares)).append(')');
    }
    text.append(". Resubmissions: ").append(Figures.grouped(resubmissions)).append('.');
    meanWaitSeconds()
        .ifPresent(
            wait -> text.append(" Mean wait: ").append(Figures.roughDuration(wait)).append('.'));
    return text.append('\n').toString();
  }
}
