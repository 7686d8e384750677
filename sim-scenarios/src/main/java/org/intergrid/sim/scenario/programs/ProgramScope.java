package org.intergrid.sim.scenario.programs;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a run that stays on one thread processes of its own, and ends them with the run. They start
 * only when a program is called.
 */
public final class ProgramScope {
  private static final ThreadLocal<Map<ProgramCaller, ProcessPair>> OWN = new ThreadLocal<>();

  private ProgramScope() {}

  /** Does some work in a scope of its own. */
  public static <T> T around(Supplier<T> run) {
    Map<ProgramCaller, ProcessPair> outer = OWN.get();
    Map<ProgramCaller, ProcessPair> own = new HashMap<>();
    OWN.set(own);
    try {
      return run.get();
    } finally {
      OWN.set(outer);
      for (ProcessPair pair : own.values()) {
        pair.close();
      }
    }
  }

  /** Null outside a scope. */
  static @Nullable ProcessPair pairOf(ProgramCaller caller) {
    Map<ProgramCaller, ProcessPair> own = OWN.get();
    return own == null ? null : own.computeIfAbsent(caller, ProgramCaller::newPair);
  }
}
