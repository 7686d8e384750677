package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodeSelectionTest {
  private static final String ONE_NODE = "resources {nodes: 1}";

  @Test
  void lighterNodesGoFirstWhateverTheirNamesOrFit() {
    SlurmFixture slurm = new SlurmFixture("", nodes("a1", 4, "weight: 9"), nodes("b1", 8));
    slurm.submit("first", 4, 60).submit("second", 4, 60).submit("third", 4, 60);
    assertThat(Stream.of("first", "second", "third").map(slurm::place))
        .containsExactly("b1:4", "b1:4", "a1:4");
  }

  @Test
  void aJobTakesTheTightestNodeThatHoldsIt() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n1", 8), nodes("n2", 2), nodes("n3", 4));
    assertThat(slurm.submit("j", 3, 60, ONE_NODE).place("j")).isEqualTo("n3:3");
  }

  @Test
  void theSmallestRunOfNodesThatSufficesIsUsed() {
    // The job on n4 leaves the runs n[1-3] and n[5-6].
    SlurmFixture slurm =
        new SlurmFixture("", nodes("n[1-3,5-6]", 4), nodes("n4", 4, "features: 'x'"));
    slurm.submit("gap", 4, 60, "resources {features: 'x'}").submit("j", 7, 60);
    assertThat(slurm.place("j")).isEqualTo("n5:4 n6:3");
  }

  @Test
  void nodesGoByNameAndMaySplitAJobUnevenly() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n10,n11", 16), nodes("n2", 16));
    assertThat(slurm.submit("j", 16, 60, "resources {nodes: 2}").place("j"))
        .isEqualTo("n2:15 n10:1");
  }

  @Test
  void smallNodesArePassedOverIfTheyWouldUseUpTheCount() {
    SlurmFixture slurm =
        new SlurmFixture("", nodes("n[1-2]", 2), nodes("n[3-4]", 4), nodes("n5", 8));
    assertThat(slurm.submit("j", 12, 60, "resources {nodes: 2}").place("j")).isEqualTo("n3:4 n5:8");
  }

  @Test
  void aPartitionGivesItsDefaultMemoryAndWholeNodes() {
    SlurmFixture slurm =
        new SlurmFixture(
            "partitions {name: 'p' nodes: 0 memory_per_core_bytes: 30} partitions {name: 'x' nodes: 1 exclusive: true}",
            nodes("n[1-2]", 8, "memory_bytes: 100"));
    slurm
        .submit("a", 3, 60)
        .submit("own", 1, 60, "resources {memory_per_node_bytes: 10}")
        .submit("b", 1, 60);
    slurm.submit("whole", 1, 60, "batch {partitions: 'x'}");
    assertThat(slurm.start("own")).isZero();
    assertThat(slurm.start("b")).isEqualTo(60);
    assertThat(slurm.place("whole")).isEqualTo("n2:8");
  }
}
