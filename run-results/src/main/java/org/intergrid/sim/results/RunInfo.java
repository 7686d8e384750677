package org.intergrid.sim.results;

import java.util.List;
import java.util.function.Supplier;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.events.RunListener;

/**
 * What the results need to know of a scenario, beyond its events.
 *
 * @param measureFromMs metrics count the jobs submitted from this time
 * @param measureToMs and before this one
 * @param listeners each makes a listener for one run
 */
public record RunInfo(
    String scenario,
    long seed,
    long measureFromMs,
    long measureToMs,
    List<Expectation> expectations,
    Provenance provenance,
    List<Supplier<? extends RunListener>> listeners,
    RunConditions conditions) {
  public RunInfo {
    expectations = List.copyOf(expectations);
    listeners = List.copyOf(listeners);
  }

  /** A run of a scenario as it stands, on a sound network. */
  public RunInfo(
      String scenario,
      long seed,
      long measureFromMs,
      long measureToMs,
      List<Expectation> expectations,
      Provenance provenance,
      List<Supplier<? extends RunListener>> listeners) {
    this(
        scenario,
        seed,
        measureFromMs,
        measureToMs,
        expectations,
        provenance,
        listeners,
        RunConditions.PLAIN);
  }

  /** A run that nobody listens to. */
  public RunInfo(
      String scenario,
      long seed,
      long measureFromMs,
      long measureToMs,
      List<Expectation> expectations,
      Provenance provenance) {
    this(scenario, seed, measureFromMs, measureToMs, expectations, provenance, List.of());
  }

  /** A run that measures everything and expects nothing. */
  public static RunInfo of(String scenario, long seed) {
    return new RunInfo(scenario, seed, 0, Times.NEVER, List.of(), Provenance.NONE);
  }

  public boolean measuresAll() {
    return measureFromMs <= 0 && measureToMs == Times.NEVER;
  }

  public boolean measures(long submitMs) {
    return submitMs >= measureFromMs && submitMs < measureToMs;
  }
}
