package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.PlacementRefused;

/**
 * What a gateway knows of one site's nodes: the kinds that it asserts, and the windows that it has
 * refused although its count of slots had room. Only events change it.
 */
final class NodeLimits {
  /**
   * An assertion outdates the refusals that are this old, even if it says nothing new. Each refusal
   * brings an assertion, so if it outdated them all, two demands could keep each other asking.
   */
  private static final long TRUSTED_MS = Times.MINUTE;

  private final Map<String, List<PlacementRefused>> refusals = new TreeMap<>();
  private final List<SlotProfile> coresOfKind = new ArrayList<>();
  private Assertion assertion = Assertion.getDefaultInstance();

  void register(Assertion next, long atMs) {
    List<SlotProfile> before = List.copyOf(coresOfKind);
    coresOfKind.clear();
    next.getKindsList().forEach(kind -> coresOfKind.add(SlotProfile.of(kind.getSlots())));
    if (!refusals.isEmpty()) {
      boolean same = before.size() == coresOfKind.size();
      for (int kind = 0; same && kind < before.size(); kind++) {
        same =
            before
                .get(kind)
                .steps(atMs, assertion.getEndMs())
                .equals(coresOfKind.get(kind).steps(atMs, assertion.getEndMs()));
      }
      long keptFromMs = same ? atMs - TRUSTED_MS : Times.NEVER;
      refusals
          .values()
          .removeIf(ofDemand -> ofDemand.get(ofDemand.size() - 1).getAtMs() < keptFromMs);
    }
    assertion = next;
  }

  void add(PlacementRefused refusal) {
    refusals.computeIfAbsent(refusal.getDemandId(), unused -> new ArrayList<>()).add(refusal);
  }

  /** Nodes have come free, so the site may now take what it refused. */
  void forgetRefusals() {
    refusals.clear();
  }

  /** The most slots that a demand could have over time, whatever is booked. */
  SlotProfile limit(Demand demand) {
    JobResources wanted = Needs.onNodes(demand.getNeeds(), assertion.getSlotType());
    SlotProfile suitable = new SlotProfile(0);
    for (int kind = 0; kind < coresOfKind.size(); kind++) {
      if (NodeFit.mostCores(assertion.getKinds(kind).getNode(), wanted) > 0) {
        suitable =
            SlotProfile.combine(suitable, coresOfKind.get(kind), Long.MIN_VALUE, Integer::sum);
      }
    }
    int most = PartitionRules.mostSlots(demand, assertion);
    SlotProfile ceiling = new SlotProfile(most);
    for (PlacementRefused refusal : refusals.getOrDefault(demand.getId(), List.of())) {
      SlotProfile refused = new SlotProfile(most);
      refused.add(Long.MIN_VALUE, refusal.getNotBeforeMs(), refusal.getMostSlots() - most);
      ceiling = SlotProfile.combine(ceiling, refused, Long.MIN_VALUE, Math::min);
    }
    return SlotProfile.combine(suitable, ceiling, Long.MIN_VALUE, Math::min);
  }

  void snapshot(GatewaySnapshot.Builder snapshot) {
    refusals.values().forEach(snapshot::addAllRefusals);
  }
}
