package org.intergrid.rma.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.protocol.time.Times.SECOND;
import static org.intergrid.rma.slurm.SlurmFixture.nodes;

import java.util.stream.Stream;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.SlurmPassesPlanned;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillTest {
  private static final String ONE_NODE = "resources {nodes: 1}";

  /** One of two nodes is busy until 1000 s, and a job for both waits. It is now 1 s. */
  private static SlurmFixture draining(String settings, String wide) {
    return new SlurmFixture(settings, nodes("n[1-2]", 4))
        .submit("running", 4, 1000)
        .at(1)
        .submit("wide", 8, 100, wide);
  }

  @ParameterizedTest
  @CsvSource({"969, 30", "970, 1100"})
  void aJobStartsAtTheNextTickIfItEndsBeforeTheReservation(long seconds, long start) {
    SlurmFixture slurm = draining("", "").submit("small", 1, seconds);
    assertThat(slurm.start("small")).isEqualTo(start);
    assertThat(slurm.start("wide")).isEqualTo(1000);
  }

  @ParameterizedTest
  @CsvSource({
    "'backfill {window_ms: 900000}', 30",
    "'backfill {reserve_after_ms: 60000}', 1",
    "'backfill {reserve_priority: 2}', 1",
    "'qos {name: \"normal\" flags: NO_RESERVE}', 30"
  })
  void aJobWithoutAReservationCanBeDelayed(String settings, long start) {
    SlurmFixture slurm = draining(settings, "").submit("long", 1, 2000);
    assertThat(slurm.start("long")).isEqualTo(start);
    assertThat(slurm.start("wide")).isEqualTo(start + 2000);
  }

  @Test
  void reservationsAreRoundedDownToTheResolution() {
    // The reservation begins at 900 s, and the job would end at 930 s.
    assertThat(draining("backfill {resolution_ms: 300000}", "").submit("j", 1, 900).start("j"))
        .isEqualTo(1100);
  }

  @ParameterizedTest
  @CsvSource({
    "max_jobs: 1, 1100",
    "max_jobs: 2, 30",
    "max_jobs_per_user: 1, 1100",
    "max_jobs_per_partition: 1, 1100",
    "max_jobs_per_association: 1, 1100",
    "max_jobs_per_user_partition: 1, 1100"
  })
  void onlySoManyJobsAreExamined(String depth, long start) {
    assertThat(draining("backfill {" + depth + "}", "").submit("j", 1, 10).start("j"))
        .isEqualTo(start);
  }

  @Test
  void aPassStartsOnlySoManyJobs() {
    SlurmFixture slurm =
        draining("backfill {max_starts: 1}", "").submit("a", 1, 100).submit("b", 1, 100);
    assertThat(Stream.of("a", "b").map(slurm::start)).containsExactly(30L, 60L);
  }

  @Test
  void everyWaitingJobGetsAReservationAndNotOnlyTheFirst() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n[1-2]", 4));
    slurm.submit("one", 4, 1000).submit("two", 3, 1010).at(1);
    slurm
        .submit("first", 4, 5000, ONE_NODE)
        .submit("second", 4, 5000, ONE_NODE)
        .submit("long", 1, 2000);
    assertThat(Stream.of("first", "second", "long").map(slurm::start))
        .containsExactly(1000L, 1010L, 6000L);
  }

  @Test
  void aReservationHoldsAWholeNodeForOneCore() {
    SlurmFixture slurm = new SlurmFixture("", nodes("n1", 8, "gpus: 1"));
    String gpu = "resources {gpus_per_node: 1}";
    slurm.submit("running", 1, 1000, gpu).at(1).submit("next", 1, 100, gpu).submit("long", 1, 2000);
    assertThat(slurm.start("long")).isEqualTo(1000);
  }

  @ParameterizedTest
  @CsvSource({"1050, 30", "1051, 1051"})
  void jobsThatEndCloseTogetherAreFreedInOneBatch(long otherEnd, long start) {
    // The first batch takes all that ends by 1020 + 30 s. If that is both jobs, the start that is
    // found is the later end, and a job that ends at 1030 s seems to be in nobody's way.
    SlurmFixture slurm = new SlurmFixture("", nodes("n1", 8));
    slurm
        .submit("large", 6, 1000)
        .submit("other", 1, otherEnd)
        .at(1)
        .submit("next", 7, 100)
        .submit("j", 1, 1000);
    assertThat(slurm.start("j")).isEqualTo(start);
  }

  @ParameterizedTest
  @CsvSource({"0, 30", "30000, 1140"})
  void theBatchesDoubleUnlessTheyHaveAStep(long stepMs, long start) {
    // The second batch must reach 1100 s, which is 80 s on: to 120 s by doubling, or else to 90 s.
    SlurmFixture slurm =
        new SlurmFixture("backfill {window_step_ms: " + stepMs + "}", nodes("n1", 8));
    slurm
        .submit("a", 1, 1000)
        .submit("b", 5, 1100)
        .submit("c", 1, 1140)
        .at(1)
        .submit("next", 7, 100)
        .submit("j", 1, 1080);
    assertThat(slurm.start("j")).isEqualTo(start);
  }

  @Test
  void aFullSiteSleepsUntilItsJobEnds() {
    SlurmFixture slurm =
        new SlurmFixture("priority {age: 10 max_age_ms: 1000 period_ms: 1000}", nodes("n1", 4));
    slurm.submit("running", 4, 80_000).submit("waiting", 1, 10).at(100);
    int passes = slurm.site.events(SlurmPassesPlanned.class).size();
    assertThat(slurm.at(79_999).site.events(SlurmPassesPlanned.class)).hasSize(passes);
    assertThat(slurm.start("waiting")).isEqualTo(80_000);
  }

  @Test
  void aRefreshOfPrioritiesAloneCanLetAJobStart() {
    // Ann's running job costs her the lead at the first refresh, at 300 s.
    String settings = "priority {fair_share: 1000 period_ms: 300000}";
    SlurmFixture slurm = new SlurmFixture(settings, nodes("n1", 4));
    slurm
        .submit("running", 2, 1000, "user: 'ann'")
        .submit("wide", 4, 10, "user: 'ann'")
        .submit("j", 1, 2000, "user: 'bob'");
    assertThat(slurm.start("j")).isEqualTo(300);
  }

  @Test
  void aJobThatLosesItsNodeStartsAgainAfterTheRepair() {
    SlurmFixture slurm = new SlurmFixture("qos {name: 'normal' total {jobs: 1}}", nodes("n1", 4));
    slurm.submit("j", 4, 100).at(10).site.tell(FailSite.newBuilder().setDurationMs(7 * SECOND));
    assertThat(slurm.site.awaitEnd("j").getEndMs()).isEqualTo(117 * SECOND);
  }
}
