package org.intergrid.sim.scenario.peering;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TopologiesTest {
  @Property(seed = "1", tries = 200)
  void aRandomTopologyIsRegularAndConnected(
      @ForAll @IntRange(min = 3, max = 40) int grids,
      @ForAll @IntRange(min = 2, max = 12) int wanted,
      @ForAll long seed) {
    int degree = Math.min(wanted, grids - 1);
    List<Topologies.Edge> edges = Topologies.random(grids, degree, seed);
    int[] degrees = new int[grids];
    Set<Integer> reached = new HashSet<>(Set.of(0));
    for (Topologies.Edge edge : edges) {
      assertThat(edge.first()).isNotEqualTo(edge.second());
      degrees[edge.first()]++;
      degrees[edge.second()]++;
    }
    for (int round = 0; round < grids; round++) {
      edges.stream()
          .filter(edge -> reached.contains(edge.first()) || reached.contains(edge.second()))
          .forEach(edge -> reached.addAll(List.of(edge.first(), edge.second())));
    }

    assertThat(edges).extracting(Topologies.Edge::key).doesNotHaveDuplicates();
    assertThat(edges).hasSize(grids * degree / 2);
    assertThat(IntStream.of(degrees).max()).hasValue(degree);
    assertThat(reached).hasSize(grids);
  }
}
