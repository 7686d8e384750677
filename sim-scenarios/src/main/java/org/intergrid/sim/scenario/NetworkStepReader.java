package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.values.KnownNames;
import org.intergrid.sim.scenario.values.Section;

/** Reads the script's steps that act on the network, and keeps the faults that they come to. */
final class NetworkStepReader {
  private final KnownNames names;
  private final boolean central;
  private final List<NetworkFaults.Blackout> blackouts = new ArrayList<>();
  private final List<MessageStep> messageSteps = new ArrayList<>();

  NetworkStepReader(KnownNames names, boolean central) {
    this.names = names;
    this.central = central;
  }

  List<NetworkFaults.Blackout> blackouts() {
    return blackouts;
  }

  List<MessageStep> messageSteps() {
    return messageSteps;
  }

  void pick(MessageStep.Mishap mishap, Section keys, long atMs) {
    messageSteps.add(new MessageStepReader(names, central).read(mishap, keys, atMs));
  }

  void cut(Section cut, long atMs) {
    List<List<String>> sides = names.twoGroups(cut.get(ScriptKeys.CUT_BETWEEN));
    long endMs = atMs + cut.get(ScriptKeys.CUT_FOR);
    blackouts.add(
        new NetworkFaults.NetworkCut(
            new LinkedHashSet<>(sides.get(0)), new LinkedHashSet<>(sides.get(1)), atMs, endMs));
  }

  void outage(Section outage, long atMs) {
    long endMs = atMs + outage.get(ScriptKeys.OUTAGE_FOR);
    List<String> grids = names.group(outage.get(ScriptKeys.OUTAGE_GATEWAY));
    for (String grid : central ? List.of(Scenario.CENTRAL) : grids) {
      blackouts.add(new NetworkFaults.GatewayOutage(grid, atMs, endMs));
    }
    ScenarioLimits.check(blackouts.size(), ScenarioLimits.MESSAGES, "outages", outage.place());
  }
}
