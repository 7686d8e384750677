package org.intergrid.protocol.nodes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/**
 * Picks nodes for work that asks for GPUs or memory in all, so that its nodes may give unequal
 * parts. It takes the first node that gives an even part of all that is left, or else the one that
 * gives most. That finds a place whenever only one of cores, GPUs and memory is scarce.
 */
public final class UnevenChoice {
  private record NodeOffer(ComputeNode node, int cores, long memoryBytes, int gpus) {}

  private final int slots;
  private final JobResources wanted;
  private final List<NodeOffer> offers = new ArrayList<>();
  private long coresLeft;
  private long bytesLeft;
  private long gpusLeft;

  public UnevenChoice(int slots, JobResources wanted) {
    this.slots = slots;
    this.wanted = wanted;
  }

  /** Adds a candidate, with the cores that the work could use of it and what else is free. */
  public void add(ComputeNode node, int cores, long memoryBytes, int gpus) {
    if (cores > 0) {
      offers.add(
          new NodeOffer(
              node,
              cores,
              node.memoryBytes() == 0 ? wanted.getTotalMemoryBytes() : memoryBytes,
              gpus));
    }
  }

  /** The shares, in the order of their nodes, or nothing if the candidates do not suffice. */
  public List<NodeShare> shares() {
    int count = NodeFit.nodeCount(slots, wanted);
    if (offers.size() < count) {
      return List.of();
    }
    coresLeft = slots;
    bytesLeft = wanted.getTotalMemoryBytes();
    gpusLeft = wanted.getTotalGpus();
    List<NodeOffer> open = new ArrayList<>(offers);
    open.sort(Comparator.comparingInt(offer -> offer.node.weight()));
    List<NodeOffer> taken = new ArrayList<>();
    while (!open.isEmpty()
        && (count == 0 ? !isMet() && taken.size() < slots : taken.size() < count)) {
      NodeOffer next = open.remove(best(open, Math.max(1, count - taken.size())));
      taken.add(next);
      coresLeft = Math.max(0, coresLeft - next.cores);
      bytesLeft = Math.max(0, bytesLeft - next.memoryBytes);
      gpusLeft = Math.max(0, gpusLeft - next.gpus);
    }
    taken.sort(Comparator.comparingInt(offer -> offer.node.index()));
    return isMet() ? divide(taken) : List.of();
  }

  private boolean isMet() {
    return coresLeft == 0 && bytesLeft == 0 && gpusLeft == 0;
  }

  private int best(List<NodeOffer> open, int nodesLeft) {
    int best = 0;
    double bestPart = -1;
    for (int at = 0; at < open.size(); at++) {
      NodeOffer offer = open.get(at);
      double cores = partOf(offer.cores, coresLeft);
      double memory = partOf(offer.memoryBytes, bytesLeft);
      double gpus = partOf(offer.gpus, gpusLeft);
      if (Math.min(cores, Math.min(memory, gpus)) >= 1.0 / nodesLeft) {
        return at;
      } else if (cores + memory + gpus > bestPart) {
        best = at;
        bestPart = cores + memory + gpus;
      }
    }
    return best;
  }

  private static double partOf(long offered, long left) {
    return offered >= left ? 1 : (double) offered / left;
  }

  private List<NodeShare> divide(List<NodeOffer> taken) {
    long[] cores = spread(slots, taken, NodeOffer::cores);
    long[] bytes = spread(wanted.getTotalMemoryBytes(), taken, NodeOffer::memoryBytes);
    long[] gpus = spread(wanted.getTotalGpus(), taken, NodeOffer::gpus);
    List<NodeShare> shares = new ArrayList<>();
    for (int at = 0; at < taken.size(); at++) {
      NodeShare least = NodeFit.share(taken.get(at).node, (int) cores[at], wanted);
      shares.add(
          least.toBuilder()
              .setMemoryBytes(Math.max(least.getMemoryBytes(), bytes[at]))
              .setGpus((int) Math.max(least.getGpus(), gpus[at]))
              .build());
    }
    return shares;
  }

  /** Divides an amount as evenly as the nodes' room allows. */
  private static long[] spread(long amount, List<NodeOffer> taken, ToLongFunction<NodeOffer> room) {
    long[] parts = new long[taken.size()];
    List<Integer> tightestFirst =
        IntStream.range(0, parts.length)
            .boxed()
            .sorted(Comparator.comparingLong(at -> room.applyAsLong(taken.get(at))))
            .toList();
    long left = amount;
    int nodesLeft = parts.length;
    for (int at : tightestFirst) {
      parts[at] = Math.min(room.applyAsLong(taken.get(at)), left / nodesLeft--);
      left -= parts[at];
    }
    return parts;
  }
}
