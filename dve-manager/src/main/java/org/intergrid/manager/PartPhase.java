package org.intergrid.manager;

import java.util.Set;
import org.intergrid.protocol.lifecycle.Transitions;

/** The life of one part of an attempt: one permission, and the lease that it is redeemed for. */
enum PartPhase {
  /** The permission is here, and has not been redeemed. */
  GRANTED,
  /** It has been sent to its site, which waits for the window and sets up the machines. */
  PRESENTED,
  /** The site has said that the work has begun. */
  READY,
  /** The site's last report is in. The part is kept until the other parts have theirs. */
  REPORTED,
  /** The DVE has shed it, or has lost its attempt. It is kept only until its site reports. */
  GIVEN_UP;

  /**
   * A site may belong to another deployment, so its word is taken even before the permission is
   * presented. A lost attempt gives up all its parts, including those that were given up before.
   */
  static final Transitions<PartPhase> TRANSITIONS =
      Transitions.of("part", PartPhase.class)
          .allow(GRANTED, Set.of(PRESENTED, READY, REPORTED, GIVEN_UP))
          .allow(PRESENTED, Set.of(READY, REPORTED, GIVEN_UP))
          .allow(READY, Set.of(REPORTED, GIVEN_UP))
          .allow(REPORTED, Set.of(GIVEN_UP))
          .allow(GIVEN_UP, Set.of(GIVEN_UP));
}
