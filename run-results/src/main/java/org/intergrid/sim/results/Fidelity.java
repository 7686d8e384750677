package org.intergrid.sim.results;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * How near a site's simulated waits are to those in its log, over the measured jobs that completed
 * and have a logged wait.
 *
 * @param meanGapSeconds the mean, over jobs, of the distance between the two waits
 * @param userError the sum over users of the distance between their two total waits, over the total
 *     logged wait; empty if the log names no user or has no wait above zero
 * @param correlation Pearson's r over jobs; empty if either wait never varies
 * @param periodMs the length of each period of {@code byTime}
 * @param byUser the users whose total waits are furthest apart, the furthest first
 * @param usersPooled whether some users, past the most that are told apart, were counted as one
 * @param rejected how many jobs ran in the log and were rejected here, and so are in no score
 */
public record Fidelity(
    Waits all,
    double meanGapSeconds,
    OptionalDouble userError,
    OptionalDouble correlation,
    long periodMs,
    List<Period> byTime,
    List<User> byUser,
    boolean usersPooled,
    List<Widths> byWidth,
    long rejected) {
  // Slurm, given the same jobs twice, agrees with itself to about 7%, 19% and 0.81.
  private static final double FAR_MEAN_ERROR = 0.25;
  private static final double FAR_USER_ERROR = 0.4;
  private static final double FAR_CORRELATION = 0.6;
  private static final double FAR_REJECTED_SHARE = 0.05;

  /** A real scheduler takes some seconds to start a job on an idle machine. */
  private static final double SLIGHT_GAP_SECONDS = 10;

  /** The two mean waits of some jobs, in seconds. They are NaN for no jobs. */
  public record Waits(long jobs, double logged, double simulated) {}

  /** The jobs submitted in one period. */
  public record Period(long fromMs, Waits waits) {}

  /** One user's jobs. */
  public record User(String name, Waits waits) {}

  /** The jobs that asked for a number of slots in a range, both ends included. */
  public record Widths(long least, long most, Waits waits) {}

  /** The simulated mean wait less the logged one, over the logged one; empty if that is zero. */
  public OptionalDouble meanError() {
    return all.logged() > 0
        ? OptionalDouble.of(all.simulated() / all.logged() - 1)
        : OptionalDouble.empty();
  }

  /** A phrase for each score by which the waits are far apart. */
  public List<String> misses() {
    List<String> misses = new ArrayList<>();
    if (rejected > FAR_REJECTED_SHARE * (rejected + all.jobs())) {
      misses.add(
          percent((double) rejected / (rejected + all.jobs()))
              + " of the log's jobs were rejected");
    }
    if (all.jobs() == 0 || meanGapSeconds < SLIGHT_GAP_SECONDS) {
      return misses;
    }
    if (meanError().isEmpty()) {
      misses.add("no job waited in the log");
    } else if (Math.abs(meanError().getAsDouble()) > FAR_MEAN_ERROR) {
      double error = meanError().getAsDouble();
      misses.add("the mean is " + percent(Math.abs(error)) + (error < 0 ? " lower" : " higher"));
    }
    if (userError.orElse(0) > FAR_USER_ERROR) {
      misses.add("the error by user is " + percent(userError.getAsDouble()));
    }
    if (correlation.orElse(1) < FAR_CORRELATION) {
      misses.add("r is " + Figures.fixed(correlation.getAsDouble(), 2));
    }
    return misses;
  }

  /** A share as a whole percentage. */
  public static String percent(double share) {
    return Figures.fixed(100 * share, 0) + "%";
  }
}
