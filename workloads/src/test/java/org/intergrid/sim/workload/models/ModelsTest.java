package org.intergrid.sim.workload.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.intergrid.protocol.time.Times.DAY;
import static org.intergrid.protocol.time.Times.HOUR;
import static org.intergrid.protocol.time.Times.NEVER;
import static org.intergrid.sim.workload.Logs.list;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelsTest {
  private static List<WorkloadJob> jobs(WorkloadModel model, int slots, long count) {
    return list(model.generate(new WorkloadTarget(1, slots, slots, count, NEVER)));
  }

  private static double mean(List<WorkloadJob> jobs, ToDoubleFunction<WorkloadJob> value) {
    return jobs.stream().mapToDouble(value).average().orElseThrow();
  }

  private static double meanGapMs(List<WorkloadJob> jobs) {
    return (double) jobs.get(jobs.size() - 1).submitMs() / jobs.size();
  }

  private static double load(List<WorkloadJob> jobs, int slots) {
    return mean(jobs, job -> (double) job.slots() * job.runMs()) / meanGapMs(jobs) / slots;
  }

  private static double busiestOverQuietestHour(List<WorkloadJob> jobs) {
    long[] hours = new long[24];
    jobs.forEach(job -> hours[(int) (job.submitMs() % DAY / HOUR)]++);
    Arrays.sort(hours);
    return (double) hours[23] / hours[0];
  }

  @Test
  void lublinMeetsItsCheckValues() {
    List<WorkloadJob> jobs = jobs(new Lublin(ArrivalRate.NATURAL, 1), 128, 300_000);

    assertThat(mean(jobs, job -> job.slots() == 1 ? 1 : 0)).isCloseTo(0.244, withinPercentage(1));
    assertThat(mean(jobs, WorkloadJob::slots)).isCloseTo(12.1, withinPercentage(2));
    assertThat(mean(jobs, WorkloadJob::runMs)).isCloseTo(4_350_000, withinPercentage(2));
    assertThat(meanGapMs(jobs)).isCloseTo(900_000, withinPercentage(3));
    assertThat(load(jobs, 128)).isCloseTo(0.73, withinPercentage(4));
    assertThat(busiestOverQuietestHour(jobs)).isBetween(9.0, 11.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 100, 128, 93_312})
  void lublinReachesItsLoadOnAnySite(int slots) {
    List<WorkloadJob> jobs = jobs(new Lublin(ArrivalRate.load(0.6), 1), slots, 1000);

    assertThat(load(jobs, slots)).isCloseTo(0.6, withinPercentage(0.1));
    assertThat(jobs).allMatch(job -> job.slots() >= 1 && job.slots() <= slots);
    assertThat(jobs).isSortedAccordingTo(Comparator.comparingLong(WorkloadJob::submitMs));
  }

  @Test
  void lublinKeepsItsDayAtAnotherLoadAndStopsAtUntil() {
    WorkloadTarget month = new WorkloadTarget(1, 12_800, 128, WorkloadTarget.UNLIMITED, 30 * DAY);
    List<WorkloadJob> jobs = list(new Lublin(ArrivalRate.load(0.3), 1).generate(month));

    assertThat(jobs.get(jobs.size() - 1).submitMs()).isBetween(29 * DAY, 30 * DAY - 1);
    assertThat(load(jobs, 12_800)).isCloseTo(0.3, withinPercentage(1));
    assertThat(busiestOverQuietestHour(jobs)).isBetween(8.0, 13.0);
  }

  @Test
  void poissonHasExponentialGapsAndRunTimes() {
    List<WorkloadJob> jobs =
        jobs(new Poisson(ArrivalRate.load(0.8), HOUR, RunTimes.EXPONENTIAL, 2, 3), 10, 100_000);
    long longGaps = 0;
    for (int i = 1; i < jobs.size(); i++) {
      longGaps += jobs.get(i).submitMs() - jobs.get(i - 1).submitMs() > HOUR / 4 ? 1 : 0;
    }

    assertThat(load(jobs, 10)).isCloseTo(0.8, withinPercentage(1.5));
    assertThat(longGaps / 100_000.0).isCloseTo(Math.exp(-1), withinPercentage(1.5));
    assertThat(mean(jobs, job -> job.runMs() > 2 * HOUR ? 1 : 0))
        .isCloseTo(Math.exp(-2), withinPercentage(3));
    assertThat(jobs).allMatch(job -> job.estimateMs() == 3 * job.runMs());
  }

  @Test
  void theTasksOfABagArriveTogether() {
    List<WorkloadJob> jobs =
        jobs(new BagOfTasks(ArrivalRate.load(0.5), 10, HOUR, RunTimes.FIXED, 1, 1), 20, 1000);

    assertThat(jobs.subList(0, 10))
        .allMatch(job -> job.submitMs() == 0 && job.user().equals("bag-1"));
    assertThat(jobs.stream().map(WorkloadJob::submitMs).distinct()).hasSize(100);
    assertThat(load(jobs, 20)).isCloseTo(0.5, withinPercentage(2));
  }

  @Test
  void theSeedAloneDecidesTheJobs() {
    Lublin model = new Lublin(ArrivalRate.load(0.5), 2);
    Workload workload = model.generate(new WorkloadTarget(1, 64, 64, 50, NEVER));

    assertThat(list(workload)).isEqualTo(list(workload)).isEqualTo(jobs(model, 64, 50));
    assertThat(list(model.generate(new WorkloadTarget(2, 64, 64, 50, NEVER))))
        .isNotEqualTo(list(workload));
  }

  @Test
  void refusesWhatItCannotMake() {
    Poisson wide = new Poisson(ArrivalRate.load(1), HOUR, RunTimes.FIXED, 9, 1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs(wide, 8, 1))
        .withMessageContaining("wider");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs(wide, 0, 1))
        .withMessageContaining("mean-gap");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs(wide, 9, WorkloadTarget.UNLIMITED))
        .withMessageContaining("never stop");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> jobs(wide, 9, 1L << 40))
        .withMessageContaining("5,000 years");
  }
}
