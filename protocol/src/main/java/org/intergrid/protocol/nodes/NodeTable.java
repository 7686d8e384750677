package org.intergrid.protocol.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.jspecify.annotations.Nullable;

/** A site's nodes. It never changes. */
@PublicApi
public final class NodeTable {
  private final List<NodeKind> kinds;
  private final List<ComputeNode> nodes = new ArrayList<>();
  private final Map<String, Integer> byName = new HashMap<>();

  /** The kinds, lightest first. */
  final int[] kindsByWeight;

  /** The nodes of each kind, in order. */
  final int[][] nodesOfKind;

  final int mostCores;

  private NodeTable(List<NodeKind> kinds) {
    this.kinds = List.copyOf(kinds);
    Map<String, Integer> kindByName = new TreeMap<>(Hostlists::compare);
    nodesOfKind = new int[kinds.size()][];
    for (int kind = 0; kind < kinds.size(); kind++) {
      List<String> names = Hostlists.expand(kinds.get(kind).getNames());
      nodesOfKind[kind] = new int[names.size()];
      for (String name : names) {
        if (kindByName.put(name, kind) != null) {
          throw new IllegalArgumentException("the node '" + name + "' is listed twice");
        }
      }
    }
    int[] counts = new int[kinds.size()];
    kindByName.forEach(
        (name, kind) -> {
          NodeKind like = kinds.get(kind);
          int index = nodes.size();
          nodesOfKind[kind][counts[kind]++] = index;
          byName.put(name, index);
          nodes.add(
              new ComputeNode(
                  index,
                  name,
                  kind,
                  like.getCores(),
                  like.getMemoryBytes(),
                  like.getGpus(),
                  like.getFeaturesList(),
                  like.getWeight()));
        });
    kindsByWeight =
        IntStream.range(0, kinds.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(kind -> kinds.get(kind).getWeight())
                    .thenComparingInt(kind -> nodesOfKind[kind][0]))
            .mapToInt(Integer::intValue)
            .toArray();
    mostCores = kinds.stream().mapToInt(NodeKind::getCores).max().orElse(0);
  }

  /**
   * The nodes of these kinds.
   *
   * @throws IllegalArgumentException if a list of names is malformed, or a name is there twice
   */
  public static NodeTable of(List<NodeKind> kinds) {
    return new NodeTable(kinds);
  }

  /** In the order of their names. */
  public List<ComputeNode> all() {
    return Collections.unmodifiableList(nodes);
  }

  public ComputeNode get(int index) {
    return nodes.get(index);
  }

  public int size() {
    return nodes.size();
  }

  public List<NodeKind> kinds() {
    return kinds;
  }

  /** How many nodes are of a kind. */
  public int count(int kind) {
    return nodesOfKind[kind].length;
  }

  /** The kind that has this place, from zero, when the lightest go first. */
  public int kindByWeight(int rank) {
    return kindsByWeight[rank];
  }

  /** A node's index, or -1 if the site has no such node. */
  public int indexOf(String name) {
    return byName.getOrDefault(name, -1);
  }

  /** A new set of the nodes that have the features, GPUs and memory for at least one core. */
  public BitSet eligible(JobResources wanted) {
    BitSet eligible = new BitSet(nodes.size());
    for (int kind = 0; kind < kinds.size(); kind++) {
      if (NodeFit.mostCores(kinds.get(kind), wanted) > 0) {
        Arrays.stream(nodesOfKind[kind]).forEach(eligible::set);
      }
    }
    return eligible;
  }

  /** Whether work would fit on some of these nodes, or of all if null, were they idle. */
  public boolean canEverRun(int slots, JobResources wanted, @Nullable BitSet among) {
    if (!NodeFit.fitsByCores(wanted)) {
      return !new NodePlan(this).place(slots, wanted, among, 0, 1).isEmpty();
    }
    CoreOffers offers = new CoreOffers(slots, wanted, mostCores);
    for (int kind = 0; kind < kinds.size(); kind++) {
      int count =
          among == null
              ? count(kind)
              : (int) Arrays.stream(nodesOfKind[kind]).filter(among::get).count();
      offers.add(NodeFit.mostCores(kinds.get(kind), wanted), count);
    }
    return offers.suffice();
  }

  /** Whether these shares give work all that it asks for. They may give more. */
  public boolean satisfies(List<NodeShare> shares, int slots, JobResources wanted) {
    BitSet seen = new BitSet();
    long usable = 0;
    for (NodeShare share : shares) {
      if (share.getNode() < 0 || share.getNode() >= size() || seen.get(share.getNode())) {
        return false;
      }
      seen.set(share.getNode());
      NodeKind kind = kinds.get(get(share.getNode()).kind());
      int cores =
          NodeFit.usableCores(
              kind, share.getCores(), share.getMemoryBytes(), share.getGpus(), wanted);
      if (cores == 0 || !NodeFit.hasFeatures(kind.getFeaturesList(), wanted)) {
        return false;
      }
      usable += cores;
    }
    int count = NodeFit.nodeCount(slots, wanted);
    return usable >= slots
        && (count == 0 || count == shares.size())
        && (!NodeFit.hasTotals(wanted) || meetsTotals(shares, wanted));
  }

  private static boolean meetsTotals(List<NodeShare> shares, JobResources wanted) {
    return shares.stream().mapToLong(NodeShare::getGpus).sum() >= wanted.getTotalGpus()
        && shares.stream().mapToLong(NodeShare::getMemoryBytes).sum()
            >= wanted.getTotalMemoryBytes();
  }
}
