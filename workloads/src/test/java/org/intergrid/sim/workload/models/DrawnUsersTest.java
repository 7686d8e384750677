package org.intergrid.sim.workload.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.intergrid.protocol.time.Times.HOUR;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.ArrivalRate;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;
import org.junit.jupiter.api.Test;

class DrawnUsersTest {
  private static final WorkloadModel LUBLIN = new Lublin(ArrivalRate.NATURAL, 2);

  private static List<WorkloadJob> jobs(WorkloadModel model) {
    List<WorkloadJob> jobs = new ArrayList<>();
    model.generate(new WorkloadTarget(1, 64, 64, 20_000, Times.NEVER)).forEach(jobs::add);
    return jobs;
  }

  private static Map<String, Long> jobsByUser(WorkloadModel model) {
    return jobs(model).stream()
        .collect(Collectors.groupingBy(WorkloadJob::user, Collectors.counting()));
  }

  @Test
  void usersChangeNothingElse() {
    assertThat(
            jobs(new DrawnUsers(LUBLIN, 30, 1)).stream()
                .map(
                    job ->
                        new WorkloadJob(
                            job.number(),
                            job.submitMs(),
                            job.slots(),
                            job.runMs(),
                            job.estimateMs(),
                            "",
                            -1))
                .toList())
        .isEqualTo(jobs(LUBLIN));
  }

  @Test
  void theNthUserSubmitsAnNthOfWhatTheFirstDoesUnlessThereIsNoSkew() {
    Map<String, Long> skewed = jobsByUser(new DrawnUsers(LUBLIN, 4, 1));

    assertThat(skewed).hasSize(4);
    for (int n = 1; n <= 4; n++) {
      assertThat(skewed.get("user-" + n)).isCloseTo(9600L / n, withinPercentage(6));
    }
    assertThat(jobsByUser(new DrawnUsers(LUBLIN, 4, 0)).values())
        .allMatch(jobs -> Math.abs(jobs - 5000) < 250);
  }

  @Test
  void aBagHasOneUser() {
    BagOfTasks bags = new BagOfTasks(ArrivalRate.meanGap(HOUR), 100, HOUR, RunTimes.FIXED, 1, 1);

    assertThat(jobsByUser(new DrawnUsers(bags, 5, 1)).values())
        .hasSize(5)
        .allMatch(jobs -> jobs % 100 == 0);
  }
}
