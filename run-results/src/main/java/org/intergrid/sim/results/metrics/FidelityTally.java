package org.intergrid.sim.results.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Fidelity;
import org.intergrid.sim.results.WidthClasses;

/** The running sums behind one site's {@link Fidelity}. They do not grow with its jobs. */
final class FidelityTally {
  static final int MOST_PERIODS = 64;
  static final int MOST_USERS = 20_000;
  static final int LISTED_USERS = 30;

  /** Each divides the next, so that periods merge exactly. Past the last, they double. */
  private static final long[] PERIODS_S = {1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10800};

  private final Sums all = new Sums();
  private final Map<String, Sums> users = new TreeMap<>();
  private final Sums laterUsers = new Sums();
  private final NavigableMap<Integer, Sums> widths = new TreeMap<>();
  private NavigableMap<Long, Sums> periods = new TreeMap<>();
  private long periodMs = Times.SECOND;
  private double gapsMs;
  private long rejected;

  // Welford's sums, which stay accurate where waits are long and vary little.
  private double meanLogged;
  private double meanSimulated;
  private double loggedSquares;
  private double simulatedSquares;
  private double products;

  private static final class Sums {
    long jobs;
    double loggedMs;
    double simulatedMs;

    void add(long count, double logged, double simulated) {
      jobs += count;
      loggedMs += logged;
      simulatedMs += simulated;
    }

    double gapMs() {
      return Math.abs(simulatedMs - loggedMs);
    }

    Fidelity.Waits waits() {
      return new Fidelity.Waits(
          jobs, loggedMs / jobs / Times.SECOND, simulatedMs / jobs / Times.SECOND);
    }
  }

  void add(long submitMs, String user, int slots, long loggedMs, long simulatedMs) {
    all.add(1, loggedMs, simulatedMs);
    gapsMs += Math.abs((double) simulatedMs - loggedMs);
    correlate(loggedMs, simulatedMs);
    boolean apart = users.size() < MOST_USERS || users.containsKey(user);
    (apart ? sums(users, user) : laterUsers).add(1, loggedMs, simulatedMs);
    sums(widths, WidthClasses.classOf(slots)).add(1, loggedMs, simulatedMs);
    sums(periods, periodOf(submitMs)).add(1, loggedMs, simulatedMs);
    while ((periods.lastKey() - periods.firstKey()) / periodMs >= MOST_PERIODS) {
      lengthenPeriods();
    }
  }

  private static <K> Sums sums(Map<K, Sums> byKey, K key) {
    return byKey.computeIfAbsent(key, unused -> new Sums());
  }

  private void correlate(double logged, double simulated) {
    double loggedStep = logged - meanLogged;
    double simulatedStep = simulated - meanSimulated;
    meanLogged += loggedStep / all.jobs;
    meanSimulated += simulatedStep / all.jobs;
    loggedSquares += loggedStep * (logged - meanLogged);
    simulatedSquares += simulatedStep * (simulated - meanSimulated);
    products += loggedStep * (simulated - meanSimulated);
  }

  private long periodOf(long atMs) {
    return atMs - Math.floorMod(atMs, periodMs);
  }

  private void lengthenPeriods() {
    long next = 2 * periodMs;
    for (int i = PERIODS_S.length - 1; i >= 0 && PERIODS_S[i] * Times.SECOND > periodMs; i--) {
      next = PERIODS_S[i] * Times.SECOND;
    }
    periodMs = next;
    NavigableMap<Long, Sums> merged = new TreeMap<>();
    periods.forEach(
        (fromMs, old) ->
            sums(merged, periodOf(fromMs)).add(old.jobs, old.loggedMs, old.simulatedMs));
    periods = merged;
  }

  /** A job that ran in the log was rejected. */
  void reject() {
    rejected++;
  }

  Fidelity fidelity() {
    List<Fidelity.Period> byTime = new ArrayList<>();
    periods.forEach((fromMs, sums) -> byTime.add(new Fidelity.Period(fromMs, sums.waits())));
    List<Fidelity.Widths> byWidth = new ArrayList<>();
    widths.forEach(
        (power, sums) ->
            byWidth.add(
                new Fidelity.Widths(
                    WidthClasses.least(power), WidthClasses.most(power), sums.waits())));
    return new Fidelity(
        all.waits(),
        gapsMs / all.jobs / Times.SECOND,
        userError(),
        loggedSquares > 0 && simulatedSquares > 0
            ? OptionalDouble.of(products / Math.sqrt(loggedSquares * simulatedSquares))
            : OptionalDouble.empty(),
        periodMs,
        List.copyOf(byTime),
        furthestUsers(),
        laterUsers.jobs > 0,
        List.copyOf(byWidth),
        rejected);
  }

  private OptionalDouble userError() {
    if (all.loggedMs == 0 || users.keySet().stream().allMatch(String::isEmpty)) {
      return OptionalDouble.empty();
    }
    double gaps = laterUsers.gapMs();
    for (Sums user : users.values()) {
      gaps += user.gapMs();
    }
    return OptionalDouble.of(gaps / all.loggedMs);
  }

  private List<Fidelity.User> furthestUsers() {
    return users.entrySet().stream()
        .filter(user -> !user.getKey().isEmpty())
        .sorted(Comparator.comparingDouble(user -> -user.getValue().gapMs()))
        .limit(LISTED_USERS)
        .map(user -> new Fidelity.User(user.getKey(), user.getValue().waits()))
        .toList();
  }
}
