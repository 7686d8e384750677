package org.intergrid.sim.scenario;

import java.util.HashSet;
import java.util.Set;
import org.intergrid.protocol.nodes.Hostlists;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.sim.scenario.keys.NodeKeys;
import org.intergrid.sim.scenario.keys.ScenarioLimits;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.values.Section;

/** Reads a site's nodes. */
final class NodesReader {
  private NodesReader() {}

  /** Sets the nodes of a site that has them, and its slots, which are their cores. */
  static void read(Section site, SiteConfig.Builder config) {
    Set<String> names = new HashSet<>();
    long cores = 0;
    for (Section entry : site.get(SiteKeys.NODES)) {
      NodeKind kind = kind(entry);
      for (String name : entry.convert(NodeKeys.NAMES, Hostlists::expand).orElseThrow()) {
        if (!names.add(name)) {
          throw entry
              .field(NodeKeys.NAMES)
              .bad("the node '" + name + "' is listed twice; keep one");
        }
        cores += kind.getCores();
      }
      ScenarioLimits.check(names.size(), Hostlists.MOST_NAMES, "nodes at a site", entry.place());
      ScenarioLimits.check(cores, ScenarioLimits.SLOTS, "cores at a site", entry.place());
      config.addNodes(kind);
    }
    if (site.has(SiteKeys.SLOTS) && site.get(SiteKeys.SLOTS) != cores) {
      throw site.field(SiteKeys.SLOTS)
          .bad("the nodes have " + cores + " cores, and each is a slot; leave 'slots' out");
    }
    site.nested(SiteKeys.SLOT_TYPE)
        .refuse(
            "at a site with 'nodes' a slot is a core; give this for each kind of node",
            SlotTypeKeys.CORES,
            SlotTypeKeys.MEMORY);
    config.setSlots((int) cores);
  }

  private static NodeKind kind(Section entry) {
    return NodeKind.newBuilder()
        .setNames(entry.get(NodeKeys.NAMES))
        .setCores(entry.get(NodeKeys.CORES))
        .setMemoryBytes(entry.given(NodeKeys.MEMORY).orElse(0L))
        .setGpus(entry.get(NodeKeys.GPUS))
        .addAllFeatures(entry.items(NodeKeys.FEATURES))
        .setWeight(entry.get(NodeKeys.WEIGHT))
        .build();
  }

  /** The nodes that a step names as failing, or nothing if it names none. */
  static String failed(Section fail, Site site) {
    if (!fail.has(ScriptKeys.FAILED_NODES)) {
      return "";
    }
    fail.refuseBoth(ScriptKeys.FAILED_SLOTS, ScriptKeys.FAILED_NODES);
    NodeTable table = NodeTable.of(site.config().getNodesList());
    for (String name : fail.convert(ScriptKeys.FAILED_NODES, Hostlists::expand).orElseThrow()) {
      if (table.indexOf(name) < 0) {
        throw fail.field(ScriptKeys.FAILED_NODES).bad(site.name() + " has no node '" + name + "'");
      }
    }
    return fail.get(ScriptKeys.FAILED_NODES);
  }
}
