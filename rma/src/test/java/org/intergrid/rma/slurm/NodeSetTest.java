package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import org.junit.jupiter.api.Test;

class NodeSetTest {
  @Test
  void rangesAndGapsOfNodesCrossWords() {
    for (int from = 0; from < 192; from++) {
      for (int to = from + 1; to <= 192; to++) {
        NodeSet set = new NodeSet(192);
        set.addRange(from, to);
        BitSet expected = new BitSet();
        expected.set(from, to);
        assertThat(set.toBitSet()).isEqualTo(expected);
        assertThat(set.nextAbsent(from)).isEqualTo(to);
        expected.clear(from);
        assertThat(set.followers().toBitSet()).isEqualTo(expected);
      }
    }
  }
}
