package org.intergrid.gateway.permissions;

import java.util.Set;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.wire.Loan;

/** The life of a loan: slots that a gateway has asked of the next gateway on a path. */
enum LoanPhase {
  /** The lender has been asked. It may have promised the slots, but has sent no permission. */
  REQUESTED,
  GRANTED,
  /** A later end is reserved here, and the lender has yet to agree. */
  EXTENDING,
  REFUSED,
  /** The last of its slots were released, and paid for. */
  RELEASED;

  /** The lender may be another deployment, so its refusal or release is taken in every phase. */
  static final Transitions<LoanPhase> TRANSITIONS =
      Transitions.of("loan", LoanPhase.class)
          .allow(REQUESTED, Set.of(GRANTED, REFUSED, RELEASED))
          .allow(GRANTED, Set.of(EXTENDING, REFUSED, RELEASED))
          .allow(EXTENDING, Set.of(GRANTED, REFUSED, RELEASED));

  /** The phase of a loan in an event or a snapshot. */
  static LoanPhase of(Loan loan) {
    if (!loan.hasPermission()) {
      return REQUESTED;
    }
    return loan.hasEndBeforeMs() ? EXTENDING : GRANTED;
  }
}
