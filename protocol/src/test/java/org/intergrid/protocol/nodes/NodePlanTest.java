package org.intergrid.protocol.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.NodeShare;
import org.junit.jupiter.api.Test;

class NodePlanTest {
  private static final JobResources ANY = JobResources.getDefaultInstance();
  private static final int HORIZON = 400;

  private static NodeKind kind(String names, int cores, int memory, int gpus, int weight) {
    return NodeKind.newBuilder()
        .setNames(names)
        .setCores(cores)
        .setMemoryBytes(memory)
        .setGpus(gpus)
        .setWeight(weight)
        .build();
  }

  private static List<String> take(NodePlan plan, NodeTable table, int slots, JobResources wanted) {
    List<NodeShare> shares = plan.place(slots, wanted, null, 0, 10);
    plan.take(shares, 0, 10);
    return shares.stream()
        .map(share -> table.get(share.getNode()).name() + ":" + share.getCores())
        .toList();
  }

  @Test
  void lightNodesGoFirstAndTheTightestOfThem() {
    NodeTable table = NodeTable.of(List.of(kind("a", 4, 0, 0, 9), kind("n[1-3]", 8, 0, 0, 1)));
    NodePlan plan = new NodePlan(table);
    assertThat(take(plan, table, 4, ANY)).containsExactly("n1:4");
    assertThat(take(plan, table, 11, ANY)).containsExactly("n1:3", "n2:8");
    assertThat(take(plan, table, 9, ANY.toBuilder().setNodes(2).build()))
        .containsExactly("n1:1", "n3:8");
    assertThat(take(plan, table, 1, ANY.toBuilder().setExclusive(true).build()))
        .containsExactly("a:4");
    assertThat(take(plan, table, 1, ANY)).isEmpty();
  }

  /** The oracle keeps what is free at each instant, and tries each start in turn. */
  @Test
  void theEarliestFitIsThatOfAPlainSearch() {
    NodeTable table =
        NodeTable.of(List.of(kind("a[1-3]", 4, 8, 0, 1), kind("b[1-2]", 6, 20, 2, 2)));
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      NodePlan plan = new NodePlan(table);
      long[][][] used = new long[table.size()][HORIZON][3];
      for (int job = 0; job < 25; job++) {
        int slots = 1 + random.nextInt(10);
        int span = 1 + random.nextInt(12);
        int from = job / 2 + random.nextInt(20);
        JobResources wanted =
            JobResources.newBuilder()
                .setNodes(random.nextInt(4))
                .setMemoryPerNodeBytes(random.nextInt(4))
                .setMemoryPerCoreBytes(random.nextInt(4))
                .setGpusPerNode(random.nextInt(5) / 4)
                .setExclusive(random.nextInt(5) == 0)
                .build();
        plan.forget(job / 2);
        long expected =
            LongStream.range(from, HORIZON - span)
                .filter(at -> fits(table, used, slots, wanted, (int) at, span))
                .findFirst()
                .orElse(Times.NEVER);
        assertThat(plan.earliestFit(slots, wanted, null, from, span))
            .as("seed %d", seed)
            .isEqualTo(expected);
        assertThat(table.canEverRun(slots, wanted, null)).isEqualTo(expected != Times.NEVER);
        if (expected != Times.NEVER) {
          List<NodeShare> shares =
              random.nextBoolean()
                  ? plan.place(slots, wanted, null, expected, expected + span)
                  : plan.placeAtFarEnd(slots, wanted, null, expected, expected + span);
          assertThat(table.satisfies(shares, slots, wanted)).isTrue();
          assertThat(plan.fits(shares, expected, expected + span)).isTrue();
          plan.take(shares, expected, expected + span);
          for (NodeShare share : shares) {
            for (int at = (int) expected; at < expected + span; at++) {
              used[share.getNode()][at][0] += share.getCores();
              used[share.getNode()][at][1] += share.getMemoryBytes();
              used[share.getNode()][at][2] += share.getGpus();
            }
          }
        }
      }
    }
  }

  private static boolean fits(
      NodeTable table, long[][][] used, int slots, JobResources wanted, int start, int span) {
    List<Integer> offers = new ArrayList<>();
    for (ComputeNode node : table.all()) {
      int cores = node.cores();
      for (int at = start; at < start + span; at++) {
        long[] taken = used[node.index()][at];
        while (cores > 0
            && (taken[0] + cores > node.cores()
                || (wanted.getExclusive() && taken[0] > 0)
                || taken[1]
                        + wanted.getMemoryPerNodeBytes()
                        + cores * wanted.getMemoryPerCoreBytes()
                    > node.memoryBytes()
                || taken[2] + wanted.getGpusPerNode() > node.gpus())) {
          cores--;
        }
      }
      if (cores > 0) {
        offers.add(cores);
      }
    }
    int count = wanted.getNodes() == 0 ? offers.size() : Math.min(slots, wanted.getNodes());
    offers.sort(Comparator.reverseOrder());
    return offers.size() >= count
        && offers.stream().limit(count).mapToInt(cores -> cores).sum() >= slots;
  }
}
