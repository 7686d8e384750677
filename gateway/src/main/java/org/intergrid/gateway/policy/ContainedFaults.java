package org.intergrid.gateway.policy;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/**
 * What a gateway's policies are not to be asked, while it takes a decision again after a fault. It
 * is no part of the state: after a recovery the faults are simply met again.
 */
final class ContainedFaults {
  private final Map<String, Shortfall> byDemand = new HashMap<>();
  private final Set<String> deaf = new HashSet<>();
  private final Map<String, Shortfall> suspended = new TreeMap<>();
  private final Map<String, Shortfall> unmade = new TreeMap<>();

  /**
   * A first fault is put down to its demand or, if it has none, to the news of a start or an end. A
   * policy that fails twice in one decision is left out of it altogether.
   */
  void add(List<FaultOccurred> faults) {
    Set<String> failedBefore = new HashSet<>();
    for (FaultOccurred fault : faults) {
      Shortfall shortfall = ShortfallReason.FAULT.saying(fault.getCause());
      String policy = fault.getPolicy();
      if (fault.getLasting()) {
        unmade.put(policy, shortfall);
      } else if (!policy.isEmpty() && !failedBefore.add(policy)) {
        suspended.put(policy, shortfall);
      }
      if (fault.getDemandId().isEmpty()) {
        deaf.add(policy);
      } else {
        byDemand.put(fault.getDemandId(), shortfall);
      }
    }
  }

  /** A policy that could not be made stays out, or every decision would fail on it first. */
  void endDecision() {
    byDemand.clear();
    deaf.clear();
    suspended.clear();
  }

  void forgetUnmade() {
    unmade.clear();
  }

  boolean anyUnmade() {
    return !unmade.isEmpty();
  }

  /** Whether the default of its kind stands in for a policy. */
  boolean leavesOut(String policy) {
    return unmade.containsKey(policy) || suspended.containsKey(policy);
  }

  /** The policies that are not to hear of starts and ends. */
  Set<String> deaf() {
    return deaf;
  }

  /** Whether a policy is not to be asked about this demand, which is being refused. */
  boolean isFailing(Demand demand) {
    return !byDemand.isEmpty() && byDemand.containsKey(demand.getId());
  }

  /** No demand is admitted by a stand-in, which might let in what the policy would not. */
  @Nullable Shortfall refusal(Demand demand) {
    if (isFailing(demand)) {
      return byDemand.get(demand.getId());
    }
    Map<String, Shortfall> missing = unmade.isEmpty() ? suspended : unmade;
    return missing.isEmpty() ? null : missing.values().iterator().next();
  }
}
