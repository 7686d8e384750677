package org.intergrid.sim.sweep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;
import org.intergrid.protocol.CouldNotFinish;

/** Makes runs on threads of this process. */
record ThreadWorkers(int count) implements Workers {
  @Override
  public void run(
      Experiment experiment, List<SweepRun> sweepRuns, ObjIntConsumer<RunResult> results) {
    ExecutorService pool = Executors.newFixedThreadPool(count, ThreadWorkers::daemon);
    try {
      CompletionService<RunResult> finished = new ExecutorCompletionService<>(pool);
      Map<Future<RunResult>, Integer> indexes = new HashMap<>();
      for (SweepRun sweepRun : sweepRuns) {
        indexes.put(finished.submit(() -> experiment.run(sweepRun)), indexes.size());
      }
      while (!indexes.isEmpty()) {
        Future<RunResult> next = finished.take();
        results.accept(resultOf(next), Objects.requireNonNull(indexes.remove(next)));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CouldNotFinish("the sweep was interrupted; --resume carries it on", e);
    } finally {
      pool.shutdownNow();
    }
  }

  private static RunResult resultOf(Future<RunResult> run) throws InterruptedException {
    try {
      return run.get();
    } catch (ExecutionException e) {
      return RunResult.error(String.valueOf(e.getCause()));
    }
  }

  /** A run does not heed interrupts, and must not keep a failed sweep's process alive. */
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "sweep");
    thread.setDaemon(true);
    return thread;
  }
}
