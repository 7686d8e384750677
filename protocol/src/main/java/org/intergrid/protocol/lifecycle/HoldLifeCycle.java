package org.intergrid.protocol.lifecycle;

import static org.intergrid.protocol.wire.HoldPhase.AWAITING_SERVICES;
import static org.intergrid.protocol.wire.HoldPhase.BOOTING;
import static org.intergrid.protocol.wire.HoldPhase.CHECKING;
import static org.intergrid.protocol.wire.HoldPhase.CONFIRMED;
import static org.intergrid.protocol.wire.HoldPhase.DEPLOYING;
import static org.intergrid.protocol.wire.HoldPhase.FETCHING;
import static org.intergrid.protocol.wire.HoldPhase.PERMITTED;
import static org.intergrid.protocol.wire.HoldPhase.READY;
import static org.intergrid.protocol.wire.HoldPhase.REDEEMED;
import static org.intergrid.protocol.wire.HoldPhase.WORKING;

import java.util.Set;
import org.intergrid.protocol.wire.HoldPhase;

/**
 * The life of the slots that a site holds for its grid. A hold begins as CONFIRMED if it rests on
 * an estimate, and as PERMITTED if it rests on a firm assertion. From FETCHING on it is a lease. It
 * can be released in any phase.
 */
public final class HoldLifeCycle {
  /**
   * Steps that take no time are skipped. A phase is entered again when a confirmed window moves, or
   * when an order to a real driver is repeated.
   */
  public static final Transitions<HoldPhase> TRANSITIONS =
      Transitions.of("hold", HoldPhase.class)
          .allow(CONFIRMED, Set.of(CONFIRMED, PERMITTED))
          .allow(PERMITTED, Set.of(REDEEMED))
          .allow(REDEEMED, Set.of(FETCHING))
          .allow(FETCHING, Set.of(FETCHING, BOOTING, AWAITING_SERVICES, READY, WORKING))
          .allow(BOOTING, Set.of(BOOTING, AWAITING_SERVICES, READY, WORKING))
          .allow(AWAITING_SERVICES, Set.of(DEPLOYING))
          .allow(DEPLOYING, Set.of(DEPLOYING, READY, WORKING))
          .allow(READY, Set.of(WORKING))
          .allow(WORKING, Set.of(CHECKING))
          // Only older journals go back to WORKING, where a real driver was switched off.
          .allow(CHECKING, Set.of(CHECKING, WORKING));

  private static final Set<HoldPhase> LEASE = TRANSITIONS.onwardFrom(FETCHING);
  private static final Set<HoldPhase> BOOTED = TRANSITIONS.onwardFrom(AWAITING_SERVICES);
  private static final Set<HoldPhase> MAY_RUN_SERVICES = TRANSITIONS.onwardFrom(DEPLOYING);
  private static final Set<HoldPhase> SET_UP = TRANSITIONS.onwardFrom(READY);
  private static final Set<HoldPhase> WORK_BEGUN = TRANSITIONS.onwardFrom(WORKING);

  private HoldLifeCycle() {}

  /** Whether the slots are in use, and so are paid for. */
  public static boolean isLease(HoldPhase phase) {
    return LEASE.contains(phase);
  }

  public static boolean hasBooted(HoldPhase phase) {
    return BOOTED.contains(phase);
  }

  /** Whether the machines have been given their services, if there are any. */
  public static boolean mayRunServices(HoldPhase phase) {
    return MAY_RUN_SERVICES.contains(phase);
  }

  /** Whether image fetch, boot and service deployment are all done. */
  public static boolean isSetUp(HoldPhase phase) {
    return SET_UP.contains(phase);
  }

  public static boolean hasBegunWork(HoldPhase phase) {
    return WORK_BEGUN.contains(phase);
  }
}
