package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;
import static org.intergrid.rma.slurm.SlurmFixture.parse;

import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPriority;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FairShareFactorsTest {
  /** Each account is "name parent shares", and each user has its usage too. */
  private static Map<String, Double> factors(String priority, String... associations) {
    SlurmConfig.Builder config =
        parse(
            "accounts {name: 'root' shares: 1} priority {" + priority + "}",
            SlurmConfig.newBuilder());
    for (String association : associations) {
      String[] words = association.split(" ", -1);
      SlurmAssociation.Builder added =
          words.length == 3
              ? config.addAccountsBuilder()
              : config.addUsersBuilder().setUsageSlotMs(Long.parseLong(words[3]));
      added.setName(words[0]).setParent(words[1]);
      if (!words[2].equals("parent")) {
        added.setShares(Long.parseLong(words[2]));
      }
    }
    AccountTree tree = new AccountTree(config.build());
    FairShareFactors.refresh(tree, config.getPriority(), 0);
    return config.getUsersList().stream()
        .collect(
            Collectors.toMap(
                SlurmAssociation::getName, user -> tree.find(user.getName(), "", "").fairShare));
  }

  @Test
  void allUsersOfABetterAccountRankAboveAllOfAWorse() {
    // a has 3/4 of the shares and 2/3 of the usage; b has 1/4 and 1/3. Within a, a1 is behind.
    assertThat(
            factors(
                "",
                "a root 3",
                "b root 1",
                "a1 a 1",
                "a2 a 1",
                "ann a1 1 150",
                "bob a2 1 30",
                "cy a2 2 20",
                "dee b 1 0",
                "eve b 1 100"))
        .isEqualTo(Map.of("cy", 1.0, "bob", 0.8, "ann", 0.6, "dee", 0.4, "eve", 0.2));
  }

  @Test
  void tiedAccountsPoolTheirUsersAndTiedUsersShareARank() {
    assertThat(
            factors(
                "", "a root 1", "b root 1", "ann a 1 10", "bob a 1 90", "cy b 1 50", "dee b 1 50"))
        .isEqualTo(Map.of("ann", 1.0, "cy", 0.75, "dee", 0.75, "bob", 0.25));
  }

  @Test
  void parentLiftsAnAccountsUsersAndNoSharesRankLast() {
    assertThat(
            factors(
                "", "a root parent", "ann a 1 10", "bob a 1 30", "cy root 1 20", "dee root 0 0"))
        .isEqualTo(Map.of("ann", 1.0, "cy", 0.75, "bob", 0.5, "dee", 0.25));
  }

  @Test
  void theClassicFormulaDrawsUsageTowardsTheAccounts() {
    // Ann's share is 1/4, and her usage 0.2 + (0.6 - 0.2) / 2. Cy's are 1/2 and 0.4.
    Map<String, Double> factors =
        factors(
            "classic: true dampening: 2", "a root 1", "ann a 1 20", "bob a 1 40", "cy root 1 40");
    assertThat(factors.get("ann")).isCloseTo(Math.pow(2, -0.8), within(1e-12));
    assertThat(factors.get("bob")).isCloseTo(0.5, within(1e-12));
    assertThat(factors.get("cy")).isCloseTo(Math.pow(2, -0.4), within(1e-12));
  }

  @Test
  void usageHalvesInAHalfLifeAndARefreshSeesNothingLater() {
    DecayedUsage usage =
        new DecayedUsage(
            parse("half_life_ms: 1000 period_ms: 1000", SlurmPriority.newBuilder()).build(), 800);
    usage.changeRate(DecayedUsage.rateOf(2), 1000);
    usage.changeRate(DecayedUsage.rateOf(-2), 2000);
    usage.changeRate(DecayedUsage.rateOf(5), 3400);
    // Two cores for one half-life add 2000 / (2 ln 2).
    assertThat(usage.at(3000)).isCloseTo(100 + 500 / Math.log(2), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', bob",
    "half_life_ms: 100000, '', ann",
    "'', 'qos {name: \"bob\" usage_factor: 3}', ann",
    "'', 'partitions {name: \"p\" billing {cores: 1 gpus: 2.5}}', ann",
    "bill_largest: true, 'partitions {name: \"p\" billing {cores: 1 gpus: 2.5}}', bob"
  })
  void whoHasUsedLessGoesFirst(String priority, String more, String first) {
    // Ann uses 4 cores for 500 s. Then Bob uses 2 cores and a GPU for 500 s.
    SlurmFixture slurm =
        new SlurmFixture(
            "priority {fair_share: 100 period_ms: 1000 " + priority + "} " + more,
            nodes("n1", 4, "gpus: 1"));
    slurm.submit("old", 4, 500, "user: 'ann'").at(500);
    slurm.submit("new", 2, 500, "user: 'bob' batch {qos: 'bob'} resources {gpus_per_node: 1}");
    slurm.submit("ann", 4, 10, "user: 'ann'").submit("bob", 4, 10, "user: 'bob'");
    assertThat(slurm.start(first)).isEqualTo(1000);
  }
}
