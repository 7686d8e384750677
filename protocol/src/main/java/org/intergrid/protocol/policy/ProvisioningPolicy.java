package org.intergrid.protocol.policy;

import java.util.Optional;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.wire.Steps;

/** Decides which of a site's slots are at its grid's disposal. */
public interface ProvisioningPolicy extends Policy<ProvisioningPolicy> {
  String DEFAULT = "estimates";

  /** Whether the site sets aside what it asserts. If not, each use needs its confirmation. */
  boolean firm();

  /** How far ahead an assertion reaches. */
  long horizonMs();

  /** How often the local plan is published, or zero if only renewals are. */
  long periodMs();

  /** The most that the grid may ever have, out of this many slots. */
  int capacity(int slots);

  /** The slots that are the grid's at all times, so that local jobs never have them. */
  default int standingShare(int slots) {
    return 0;
  }

  /**
   * The slots to assert for a window. The site never asserts more than is idle.
   *
   * @param slots how many of the site's slots work
   * @param idle what the local plan leaves, the grid's present slots included
   */
  default Steps offer(long startMs, long endMs, int slots, Availability idle) {
    return idle.steps(startMs, endMs);
  }

  /**
   * Whether the site tells of its slots only when its gateway asks. It is ignored if the policy is
   * firm, and the period should then be zero.
   */
  default boolean onRequest() {
    return false;
  }

  /**
   * How the site's slots are divided, if they are. It is ignored if the policy is firm, and at a
   * site with preemption.
   */
  default Optional<Partitioning> partitioning() {
    return Optional.empty();
  }
}
