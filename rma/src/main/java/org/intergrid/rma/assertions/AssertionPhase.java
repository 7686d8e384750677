package org.intergrid.rma.assertions;

import java.util.Set;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.wire.AssertionState;

/** Where a site's latest assertion stands with its gateway. */
enum AssertionPhase {
  /** The site has never asserted anything. */
  NONE,
  AWAITING_ANSWER,
  REGISTERED,
  /** The gateway rejected it or did not answer in time, and the site waits to try again. */
  FAILED;

  /** A new assertion replaces the latest at any time, even one that is not yet answered. */
  static final Transitions<AssertionPhase> TRANSITIONS =
      Transitions.of("the assertion of", AssertionPhase.class)
          .allow(NONE, Set.of(AWAITING_ANSWER))
          .allow(AWAITING_ANSWER, Set.of(AWAITING_ANSWER, REGISTERED, FAILED))
          .allow(REGISTERED, Set.of(AWAITING_ANSWER))
          .allow(FAILED, Set.of(AWAITING_ANSWER));

  /** The phase that a snapshot's fields stand for. */
  static AssertionPhase of(AssertionState state) {
    if (state.getAwaiting()) {
      return AWAITING_ANSWER;
    }
    if (state.hasRetryAtMs()) {
      return FAILED;
    }
    return state.hasLatest() ? REGISTERED : NONE;
  }
}
