package org.intergrid.sim.audit;

import java.math.BigDecimal;

/** One breach of an invariant, and when it was seen. */
public record Violation(Invariant invariant, long atMs, String detail) {
  @Override
  public String toString() {
    return "invariant " + invariant.number() + " broken at " + seconds(atMs) + ": " + detail;
  }

  static String seconds(long ms) {
    return BigDecimal.valueOf(ms, 3).stripTrailingZeros().toPlainString() + " s";
  }
}
