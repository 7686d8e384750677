package org.intergrid.sim.audit;

import java.math.BigDecimal;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;

/** One breach of an invariant, and when it was seen. */
@PublicApi
public record Violation(Invariant invariant, long atMs, String detail) {
  @InternalApi
  public Violation {}

  @Override
  public String toString() {
    return "invariant " + invariant.number() + " broken at " + seconds(atMs) + ": " + detail;
  }

  static String seconds(long ms) {
    return BigDecimal.valueOf(ms, 3).stripTrailingZeros().toPlainString() + " s";
  }
}
