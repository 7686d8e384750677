package org.intergrid.rma;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.Hostlists;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.HealthOrBuilder;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Outage;

/** Works out which cores of a site's nodes its outages take. */
final class NodeOutages {
  private NodeOutages() {}

  /** The cores that do not work in this state of health, in the order of their nodes. */
  static List<NodeShare> down(NodeTable table, HealthOrBuilder health) {
    int[] down = taken(table, health);
    int working = 0;
    for (ComputeNode node : table.all()) {
      // A driver that has fewer slots than the site lacks the last ones.
      int left = node.cores() - down[node.index()];
      int kept =
          health.getAbsent()
              ? 0
              : health.hasDriverSlots()
                  ? Math.max(0, Math.min(left, health.getDriverSlots() - working))
                  : left;
      down[node.index()] = node.cores() - kept;
      working += kept;
    }
    return IntStream.range(0, down.length)
        .filter(node -> down[node] > 0)
        .mapToObj(node -> cores(node, down[node]))
        .toList();
  }

  private static int[] taken(NodeTable table, HealthOrBuilder health) {
    int[] down = new int[table.size()];
    for (Outage outage : health.getOutagesList()) {
      if (outage.getSlots() == 0) {
        Arrays.setAll(down, node -> table.get(node).cores());
      }
      for (NodeShare share : outage.getCoresList()) {
        int node = share.getNode();
        down[node] = Math.min(table.get(node).cores(), down[node] + share.getCores());
      }
    }
    return down;
  }

  /** So many of the cores that work, or all of them, node by node from a drawn one on. */
  static List<NodeShare> strike(NodeTable table, HealthOrBuilder health, int slots, double draw) {
    int[] down = taken(table, health);
    List<NodeShare> struck = new ArrayList<>();
    int first = (int) (draw * table.size());
    int left = slots;
    for (int i = 0; i < table.size() && left > 0; i++) {
      int node = (first + i) % table.size();
      int cores = Math.min(left, table.get(node).cores() - down[node]);
      if (cores > 0) {
        struck.add(cores(node, cores));
        left -= cores;
      }
    }
    return struck;
  }

  /** All the cores of those of these nodes that the site has. */
  static List<NodeShare> named(NodeTable table, String names) {
    return Hostlists.expand(names).stream()
        .map(table::indexOf)
        .filter(node -> node >= 0)
        .distinct()
        .map(node -> cores(node, table.get(node).cores()))
        .toList();
  }

  private static NodeShare cores(int node, int cores) {
    return NodeShare.newBuilder().setNode(node).setCores(cores).build();
  }
}
