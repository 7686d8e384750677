package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ConsecutiveFitTest {
  private static final int NODES = 200;

  @Test
  void blocksGiveWhatTheirNodesWouldOneByOne() {
    int placed = 0;
    for (int seed = 0; seed < 5000; seed++) {
      Random random = new Random(seed);
      int[] weights = new int[NODES];
      NodeBlocks blocks = new NodeBlocks(NODES);
      for (int node = 0; node < NODES - 20; node += random.nextInt(4) / 3) {
        int length = 1 + random.nextInt(20);
        Arrays.fill(weights, node, node + length, random.nextInt(2));
        blocks.add(node, length, random.nextInt(9));
        node += length;
      }
      NodeBlocks singles = new NodeBlocks(NODES);
      blocks.forEachNode((node, cores) -> singles.add(node, 1, cores));
      int slots = 1 + random.nextInt(random.nextBoolean() ? 30 : 700);
      int fewest = 1 + random.nextInt(Math.min(slots, 90));
      int most = random.nextBoolean() ? Integer.MAX_VALUE : fewest + random.nextInt(2) * 5;

      Map<Integer, Integer> choice = choice(weights, blocks, slots, fewest, most);

      assertThat(choice)
          .as("seed %d", seed)
          .isEqualTo(choice(weights, singles, slots, fewest, most));
      if (!choice.isEmpty()) {
        placed++;
        assertThat(choice.size()).isBetween(fewest, most);
        assertThat(choice.values().stream().mapToInt(cores -> cores).sum()).isEqualTo(slots);
      }
    }
    assertThat(placed).isBetween(2000, 4900);
  }

  private static Map<Integer, Integer> choice(
      int[] weights, NodeBlocks offered, int slots, int fewest, int most) {
    NodeBlocks taken = new NodeBlocks(NODES);
    Map<Integer, Integer> cores = new TreeMap<>();
    if (new ConsecutiveFit(weights, offered, taken).choose(slots, fewest, most)) {
      taken.forEachNode(cores::put);
    }
    return cores;
  }
}
