package org.intergrid.sim.torture;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.programs.ProgramScope;

/** Builds a random federation from each seed, and tries it. */
public final class Torture {
  // A seed takes milliseconds. Only an endless loop that records no event reaches this timeout.
  private static final long TIMEOUT_MINUTES = 5;
  private static final int SEEDS_AHEAD = 256;

  private final Policies policies;

  /** Federations draw on all of these policies. */
  public Torture(Policies policies) {
    this.policies = policies;
  }

  /** The text of a seed's scenario. */
  public String yaml(long seed) {
    return RandomScenario.yaml(seed, policies);
  }

  Scenario scenario(long seed) {
    return ScenarioBuilder.fromText(yaml(seed), "torture-" + seed + ".yaml", Path.of(""))
        .policies(policies)
        .build();
  }

  /**
   * Tries any scenario. Its seed decides the restarts too, so a saved failing scenario fails again.
   */
  public static Verdict trial(Scenario scenario) {
    return ProgramScope.around(() -> Trial.run(Federation.simulated(scenario), scenario.faults()));
  }

  private Verdict trial(long seed) {
    try {
      return trial(scenario(seed));
    } catch (BadInput e) {
      return new Verdict(seed, "its scenario was refused: " + e.getMessage(), 0, 0, 0);
    }
  }

  /** Tries seeds on all cores, and gives their verdicts in order, on this thread. */
  public void run(long firstSeed, long seeds, Consumer<Verdict> verdicts) {
    ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Torture::daemon);
    try {
      Deque<Future<Verdict>> ahead = new ArrayDeque<>();
      for (long done = 0; done < seeds; done++) {
        while (ahead.size() < Math.min(SEEDS_AHEAD, seeds - done)) {
          long seed = firstSeed + done + ahead.size();
          ahead.add(workers.submit(() -> trial(seed)));
        }
        verdicts.accept(await(ahead.remove(), firstSeed + done));
      }
    } finally {
      workers.shutdownNow();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "intergrid-torture");
    thread.setDaemon(true);
    return thread;
  }

  private static Verdict await(Future<Verdict> verdict, long seed) {
    try {
      return verdict.get(TIMEOUT_MINUTES, TimeUnit.MINUTES);
    } catch (TimeoutException e) {
      return new Verdict(seed, "it was still running after " + TIMEOUT_MINUTES + "m", 0, 0, 0);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      return new Verdict(seed, Trial.describe(cause == null ? e : cause), 0, 0, 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CouldNotFinish("torture was interrupted", e);
    }
  }
}
