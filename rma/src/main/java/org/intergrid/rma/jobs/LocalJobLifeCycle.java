package org.intergrid.rma.jobs;

import static org.intergrid.protocol.wire.Overflow.CLAIMED;
import static org.intergrid.protocol.wire.Overflow.ENDED_ELSEWHERE;
import static org.intergrid.protocol.wire.Overflow.NOT_OFFERED;
import static org.intergrid.protocol.wire.Overflow.OFFERED;
import static org.intergrid.protocol.wire.Overflow.RETURNED;

import java.util.Set;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.wire.Overflow;

/** The life of a local job, which has two sides: at its own site, and with the grid. */
final class LocalJobLifeCycle {
  /** Where a job stands at its own site. It goes on waiting there while the grid has it. */
  enum Phase {
    WAITING,
    RUNNING,
    ENDED
  }

  /** A running job waits again if its slots fail. */
  static final Transitions<Phase> AT_SITE =
      Transitions.of("local job", Phase.class)
          .allow(Phase.WAITING, Set.of(Phase.RUNNING, Phase.ENDED))
          .allow(Phase.RUNNING, Set.of(Phase.WAITING, Phase.ENDED));

  /**
   * A job that has come back from the grid may be offered again. One that is too wide for its site
   * is the grid's from the start, and an offered one that starts at its site counts as returned.
   */
  static final Transitions<Overflow> OVERFLOW =
      Transitions.of("the overflow of local job", Overflow.class)
          .allow(NOT_OFFERED, Set.of(OFFERED, CLAIMED))
          .allow(OFFERED, Set.of(CLAIMED, RETURNED, ENDED_ELSEWHERE))
          .allow(CLAIMED, Set.of(RETURNED, ENDED_ELSEWHERE))
          .allow(RETURNED, Set.of(OFFERED));

  private LocalJobLifeCycle() {}
}
