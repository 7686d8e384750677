package org.intergrid.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.jobs.JobCalls.JOBS;
import static org.intergrid.server.jobs.JobCalls.awaitState;
import static org.intergrid.server.jobs.JobCalls.file;
import static org.intergrid.server.jobs.JobCalls.submit;

import java.io.IOException;
import java.nio.file.Path;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A live job that waits for one site, and runs at another that comes free. */
class WaitingJobTest {
  private static final String FEDERATION =
      """
      grids:
        - name: g
          sites:
            - {name: best, slots: 1, driver: {policy: process, slots: 1}}
            - {name: other, slots: 1, driver: {policy: process, slots: 1}}
      catalogue:
        - site: g/best
          environment: {ONLY_BEST: set}
          gatekeepers: {name: k, access-methods: {name: m, queues: {name: quick, priority: 1}}}
        - site: g/other
          setup: ['export READY=other']
          gatekeepers: {name: k, access-methods: {name: m, queues: {name: slow}}}
      replicas:
        - {name: f, sites: {g/best: /best/f, g/other: /other/f}}
      """;

  @Test
  void itRunsWithTheQueueSetupAndDataOfTheSiteThatItGets(@TempDir Path folder) throws IOException {
    try (TestDeployment deployment = TestDeployment.start(folder, FEDERATION)) {
      CheckedClient ada = deployment.as("ada", CertificateRole.USER);
      String sleeper = "Executable = \"/bin/sleep\"; Arguments = \"120\"; ";
      String atBest = submit(ada, file(sleeper + "SubmitTo = \"g/best\"; WallTime = \"1h\""));
      String atOther = submit(ada, file(sleeper + "SubmitTo = \"g/other\"; WallTime = \"2h\""));
      awaitState(ada, atBest, "running");
      awaitState(ada, atOther, "running");
      String job =
          submit(ada, file("Executable = \"env\"; StdOutput = \"out\"; InputData = \"lfn:f\""));
      JsonNode waiting = ada.await(JOBS + "/" + job, json -> json.path("planned_start").isString());
      assertThat(waiting.path("note").asString()).contains("come free at g/best");

      ada.delete(JOBS + "/" + atOther);

      assertThat(awaitState(ada, job, "done").path("site").asString()).isEqualTo("g/other");
      assertThat(ada.get(JOBS + "/" + job + "/output/file?name=out").text())
          .contains("INTERGRID_QUEUE=slow", "READY=other", "INTERGRID_INPUT_DATA=/other/f")
          .doesNotContain("ONLY_BEST");
      assertThat(ada.get(JOBS + "/" + job + "/log").text())
          .contains("for g/best/k/m/quick or g/other/k/m/slow", "at g/other, by g/other/k/m/slow")
          .doesNotContain("JOB_RESUBMITTED");
      ada.delete(JOBS + "/" + atBest);
      awaitState(ada, atBest, "cancelled");
    }
  }
}
