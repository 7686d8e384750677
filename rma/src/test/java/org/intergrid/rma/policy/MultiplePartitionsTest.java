package org.intergrid.rma.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.protocol.time.Times.HOUR;

import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Partitioning;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.rma.SiteFixture;
import org.intergrid.rma.site.PartitionSizes;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiplePartitionsTest {
  private static final Policies POLICIES =
      new Policies(MultiplePartitionsTest.class.getClassLoader(), List.of());

  private static Partitioning read(String... parameters) {
    return POLICIES
        .get(ProvisioningPolicy.class, SiteFixture.policy("partitions", parameters), "")
        .partitioning()
        .orElseThrow();
  }

  @Test
  void theLocalPartitionsDivideWhatTheGridLeaves() {
    PartitionSizes sizes =
        new PartitionSizes(read("share", "29%", "split-at", "1h|8h", "weights", "1|1|2"), 100);
    assertThat(IntStream.range(0, 4).map(sizes::slots)).containsExactly(18, 18, 35, 29);
    assertThat(List.of(HOUR, HOUR + 1, 8 * HOUR, Times.NEVER))
        .map(sizes::partitionFor)
        .containsExactly(0, 1, 1, 2);
  }

  @ParameterizedTest
  @CsvSource({
    "2h|1h, , 'split-at: each must be longer than 0s, and than the one before'",
    "0s, , split-at: each must be longer",
    "soon, , split-at: ",
    "1h, 1|2|3, weights: give one for each local partition",
    "1h, 1|0, weights: each must be more than 0"
  })
  void aMistakeNamesItsParameter(String splitAt, @Nullable String weights, String message) {
    assertThatThrownBy(() -> read("split-at", splitAt, "weights", weights == null ? "" : weights))
        .isInstanceOf(Parameters.BadParameter.class)
        .hasMessageStartingWith(message);
  }
}
