package org.intergrid.cluster.stepped;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;

/**
 * The components' ranks and shards. A rank is a component's place in the model's list of addresses.
 * In a large run a grid stays whole, if there are grids enough for every node: its short links then
 * never cross the network, and steps are as long as the links between grids. A small run can afford
 * to spread each grid, and so puts the network to use even if no grid ever borrows.
 */
final class ShardLayout {
  // With two shards each, a dead node's components are spread over more than one other node.
  private static final int SHARDS_PER_NODE = 2;
  private static final int SMALL_COMPONENTS = 500;
  private static final int SMALL_WORKLOAD = 2_000;

  private final List<Address> addresses;
  private final Map<Address, Integer> ranks = new HashMap<>();
  private final int[] shards;
  private final int shardCount;
  private final boolean wholeGrids;

  ShardLayout(List<Address> addresses, int nodes, boolean spreadGrids) {
    this.addresses = addresses;
    // Numbered grids most often peer with their neighbours, so g-10 must come after g-9.
    Map<String, Integer> grids =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    addresses.forEach(address -> grids.put(address.grid(), 0));
    int number = 0;
    for (Map.Entry<String, Integer> grid : grids.entrySet()) {
      grid.setValue(number++);
    }
    wholeGrids = !spreadGrids && grids.size() >= nodes;
    int groups = wholeGrids ? grids.size() : addresses.size();
    shardCount = Math.min(groups, SHARDS_PER_NODE * nodes);
    shards = new int[addresses.size()];
    for (int rank = 0; rank < shards.length; rank++) {
      ranks.put(addresses.get(rank), rank);
      int group = wholeGrids ? grids.getOrDefault(addresses.get(rank).grid(), 0) : rank;
      shards[rank] = (int) ((long) group * shardCount / groups);
    }
  }

  /** Every node comes to the same layout. */
  static ShardLayout of(Model model, int nodes) {
    return new ShardLayout(model.addresses(), nodes, isSmall(model));
  }

  private static boolean isSmall(Model model) {
    if (model.addresses().size() > SMALL_COMPONENTS) {
      return false;
    }
    int workload = 0;
    for (Address address : model.addresses()) {
      for (Iterator<Feed> feed = model.feed(address); feed.hasNext(); ) {
        if (feed.next().atMs() >= 0 && ++workload > SMALL_WORKLOAD) {
          return false;
        }
      }
    }
    return true;
  }

  int size() {
    return shards.length;
  }

  Address address(int rank) {
    return addresses.get(rank);
  }

  /** Returns -1 for an address that is not a component's. */
  int rank(Address address) {
    return ranks.getOrDefault(address, -1);
  }

  int shard(int rank) {
    return shards[rank];
  }

  int shardCount() {
    return shardCount;
  }

  /** No message between shards arrives sooner after it is sent. */
  long lookaheadMs(Network network) {
    return wholeGrids ? network.shortestBetweenGridsMs() : network.shortestDelayMs();
  }

  Letter toWire(Envelope envelope) {
    return Letter.newBuilder()
        .setFrom(rank(envelope.from()))
        .setTo(rank(envelope.to()))
        .setAtMs(envelope.atMs())
        .setSequence(envelope.sequence())
        .setPayload(Wire.pack(envelope.payload()))
        .build();
  }

  Envelope envelope(Letter message) {
    return new Envelope(
        address(message.getFrom()),
        address(message.getTo()),
        message.getAtMs(),
        message.getSequence(),
        Wire.unpack(message.getPayload()));
  }
}
