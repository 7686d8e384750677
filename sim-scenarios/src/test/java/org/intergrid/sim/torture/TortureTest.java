package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.VictimSelection;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TortureTest {
  private static final int SEEDS = 300;

  /** Each of these once failed. They are files, so that they outlive changes to the generator. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "firm-site-leaves",
        "move-falls-back-to-a-site-that-left",
        "renewals-out-of-step",
        "horizon-shorter-than-a-partners-setup",
        "failures-starve-local-jobs",
        "overflowed-job-comes-back-with-a-cost",
        "lost-attempt-overlaps-the-next",
        "growth-fails-without-end",
        "quotes-too-dear-to-resell",
        "longer-setup-breaks-the-budget",
        "contract-signed-while-booking",
        "contract-ends-while-listed",
        "room-only-by-a-detour",
        "failed-move-spoils-the-old-hold",
        "released-hold-shifts-a-local-job",
        "silent-site-floods-its-link",
        "late-services-outlast-the-window",
        "overflowed-job-pauses-between-offers"
      })
  void pastFailuresPass(String name) throws URISyntaxException {
    Path file = Path.of(TortureTest.class.getResource(name + ".yaml").toURI());
    assertThat(Torture.trial(ScenarioBuilder.fromFile(file).build()).finding()).isNull();
  }

  @Test
  @Tag("slow")
  void theFirstSeedsPass() {
    List<Verdict> verdicts = new ArrayList<>();
    new Torture(Policies.builtIn()).run(1, SEEDS, verdicts::add);
    assertThat(verdicts).filteredOn(verdict -> verdict.finding() != null).isEmpty();
    assertThat(verdicts.stream().map(Verdict::seed))
        .isEqualTo(LongStream.rangeClosed(1, SEEDS).boxed().toList());
    assertThat(verdicts.stream().mapToLong(Verdict::jobs).sum()).isGreaterThan(10L * SEEDS);
    assertThat(verdicts.stream().mapToLong(Verdict::restarts).sum()).isGreaterThan(10L * SEEDS);
  }

  @Test
  void everyBuiltInVictimSelectionIsDrawn() {
    Policies policies = Policies.builtIn();
    List<String> texts =
        LongStream.rangeClosed(1, SEEDS).mapToObj(new Torture(policies)::yaml).toList();
    for (VictimSelection policy : policies.all(VictimSelection.class)) {
      String entry = "victim-selection: " + policy.name();
      assertThat(texts.stream().anyMatch(text -> text.contains(entry))).as(entry).isTrue();
    }
  }
}
