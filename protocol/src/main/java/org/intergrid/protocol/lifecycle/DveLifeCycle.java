package org.intergrid.protocol.lifecycle;

import static org.intergrid.protocol.wire.DvePhase.ACQUIRING;
import static org.intergrid.protocol.wire.DvePhase.ENDED;
import static org.intergrid.protocol.wire.DvePhase.ENDING;
import static org.intergrid.protocol.wire.DvePhase.RUNNING;
import static org.intergrid.protocol.wire.DvePhase.STARTING;

import java.util.List;
import java.util.Set;
import org.intergrid.protocol.wire.DvePhase;

/**
 * The life of a DVE. It acquires permissions, starts on them and runs. An attempt that loses its
 * slots leads back to acquiring. Work that runs to its end leads straight to ENDED. Any other end
 * passes through ENDING, which lasts until every site has reported.
 */
public final class DveLifeCycle {
  /** Every phase, in the order of the wire numbers. */
  public static final List<DvePhase> PHASES = List.of(ACQUIRING, STARTING, RUNNING, ENDING, ENDED);

  public static final Transitions<DvePhase> TRANSITIONS =
      Transitions.of("DVE", DvePhase.class)
          .allow(ACQUIRING, Set.of(STARTING, ENDING))
          .allow(STARTING, Set.of(RUNNING, ACQUIRING, ENDING))
          .allow(RUNNING, Set.of(ACQUIRING, ENDING, ENDED))
          .allow(ENDING, Set.of(ENDED));

  private DveLifeCycle() {}

  /** Whether its outcome is still open, so that it can be resized, extended or destroyed. */
  public static boolean isActive(DvePhase phase) {
    return TRANSITIONS.allows(phase, ENDING);
  }
}
