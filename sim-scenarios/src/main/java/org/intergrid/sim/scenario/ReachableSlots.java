package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.hosting.IdleSite;
import org.intergrid.protocol.nodes.NodeFit;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.sim.scenario.workloads.Arrivals;

/**
 * The most slots that a job or request could ever get, in an idle federation. It errs on the large
 * side, so that a warning is never false.
 */
final class ReachableSlots {
  private final Scenario scenario;
  private final Map<String, Grid> grids = new LinkedHashMap<>();
  private final Map<String, Site> sites = new HashMap<>();
  private final Map<String, List<Contract>> lenders = new HashMap<>();
  private final Map<String, Integer> capacities = new HashMap<>();
  private final Map<List<Object>, Long> answers = new HashMap<>();

  ReachableSlots(Scenario scenario) {
    this.scenario = scenario;
    scenario.grids().forEach(grid -> grids.put(grid.name(), grid));
    scenario.sites().forEach(site -> sites.put(site.name(), site));
    scenario.contracts().forEach(this::addContract);
    for (Script.Step step : scenario.script().steps()) {
      if (step.message() instanceof Contract contract) {
        addContract(contract);
      }
    }
  }

  private void addContract(Contract contract) {
    lenders.computeIfAbsent(contract.getBorrower(), grid -> new ArrayList<>()).add(contract);
  }

  long of(Arrivals arrivals) {
    String name = arrivals.owner().name();
    if (!arrivals.local()) {
      return forRequest(name, arrivals.entry().request());
    }
    SiteConfig site = Objects.requireNonNull(sites.get(name)).config();
    int atHome = LocalSlots.widestJob(site, site.hasProvisioning() ? provisioning(site) : null);
    return site.hasOverflowAfterMs()
        ? Math.max(atHome, forRequest(Address.gridOf(name), RequestSpec.getDefaultInstance()))
        : atHome;
  }

  long forRequest(String origin, RequestSpec spec) {
    // The needs stand as bytes, since hashing a protobuf message loads every
    // descriptor, which slows the start of a run.
    List<Object> question =
        List.of(origin, spec.getPlacementValue(), spec.getNeeds().toByteString());
    return answers.computeIfAbsent(question, unused -> mostSlots(origin, spec));
  }

  private long mostSlots(String origin, RequestSpec spec) {
    long most = 0;
    for (Map.Entry<String, Long> reached : reach(origin).entrySet()) {
      long largest = 0;
      long total = 0;
      for (Site site : grid(reached.getKey()).sites()) {
        int suitable = suitableSlots(spec.getNeeds(), site.config());
        if (suitable > 0) {
          int capacity =
              Math.min(
                  suitable,
                  capacities.computeIfAbsent(site.name(), unused -> capacity(site.config())));
          largest = Math.max(largest, capacity);
          total += capacity;
        }
      }
      most =
          switch (spec.getPlacement()) {
            case ANYWHERE -> most + total;
            case SINGLE_GRID -> Math.max(most, total);
            default -> Math.max(most, Math.min(largest, reached.getValue()));
          };
    }
    return most;
  }

  private static int suitableSlots(SlotNeeds needs, SiteConfig site) {
    SlotType type = site.getSlotType();
    if (site.getNodesCount() == 0) {
      return Needs.met(needs, site.getName(), type) ? Integer.MAX_VALUE : 0;
    }
    return Needs.mostSlots(
        needs, site.getName(), type, NodeFit.asserted(NodeTable.of(site.getNodesList()), type));
  }

  private int capacity(SiteConfig site) {
    return site.hasProvisioning() ? provisioning(site).capacity(site.getSlots()) : 0;
  }

  /** The grids within reach, each with the most that any one path to it lets through. */
  private Map<String, Long> reach(String origin) {
    Map<String, Long> reached = new HashMap<>(Map.of(origin, Long.MAX_VALUE));
    if (scenario.central() != null) {
      grids.keySet().forEach(grid -> reached.put(grid, Long.MAX_VALUE));
    }
    Map<String, Long> frontier = Map.of(origin, Long.MAX_VALUE);
    for (int hop = 0; hop < grid(origin).gateway().getMaxHops(); hop++) {
      Map<String, Long> next = new HashMap<>();
      for (Map.Entry<String, Long> from : frontier.entrySet()) {
        for (Contract contract : lenders.getOrDefault(from.getKey(), List.of())) {
          long limit = contract.hasMaxSlots() ? contract.getMaxSlots() : Long.MAX_VALUE;
          long through = Math.min(from.getValue(), limit);
          if (through > reached.getOrDefault(contract.getLender(), 0L)) {
            reached.put(contract.getLender(), through);
            next.put(contract.getLender(), through);
          }
        }
      }
      frontier = next;
    }
    return reached;
  }

  private Grid grid(String name) {
    return Objects.requireNonNull(grids.get(name));
  }

  private ProvisioningPolicy provisioning(SiteConfig site) {
    return IdleSite.provisioning(scenario.policies(), site);
  }
}
