package org.intergrid.sim.sweep;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sweep.
 *
 * @param sets each as {@code KEY=VALUE}
 */
public record SweepRun(@Nullable String alternative, List<String> sets, long seed) {
  SweepRun withSeed(long other) {
    return new SweepRun(alternative, sets, other);
  }

  public byte[] toBytes() {
    return SweepJson.MAPPER.writeValueAsBytes(this);
  }

  public static SweepRun fromBytes(byte[] bytes) {
    return SweepJson.MAPPER.readValue(bytes, SweepRun.class);
  }
}
