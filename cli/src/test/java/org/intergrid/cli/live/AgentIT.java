package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.JobClient;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.Loopback;
import org.intergrid.testing.ShellBlocks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's steps for an agent, and then the deaths that it promises to survive. */
@Tag("slow")
class AgentIT {
  @TempDir Path folder;

  private ApiClient api(int port, String holder) {
    return new ApiClient(
        List.of(URI.create("https://127.0.0.1:" + port)),
        null,
        new Credentials(folder.resolve("ca").resolve(holder)).sslContext());
  }

  @Test
  void theManualsStepsRunAJobAndAnotherOutlivesTheServer() throws Exception {
    int port = Loopback.freePort();
    List<String> steps =
        ShellBlocks.in(Files.readString(Checkout.ROOT.resolve("docs/guides/agent.md"))).stream()
            .map(block -> block.replace("7771", Integer.toString(port)))
            .toList();

    Files.createSymbolicLink(folder.resolve("examples"), Checkout.ROOT.resolve("examples"));
    ShellCommand.run(folder, steps.get(0));
    JobClient jobs = new JobClient(api(port, "ann"));
    GatedJob job = new GatedJob(folder.resolve("job"));

    try (ShellCommand server = ShellCommand.start(folder, steps.get(1), "cluster.json");
        ShellCommand agent = ShellCommand.start(folder, steps.get(2), "Connected")) {
      assertThat(ShellCommand.run(folder, steps.get(3)))
          .contains("poem.txt has 7 words", "\"state\":\"connected\"");

      String id = jobs.submit(job.jdl);
      job.awaitStart();
      server.kill();
      job.letItFinish();
      try (ShellCommand restarted = ShellCommand.start(folder, steps.get(1), "cluster.json")) {
        job.assertRanOnce(jobs, id);
        agent.stop();
        assertThat(
                api(port, "workers@centre")
                    .get("/api/v1/agents/centre/workers")
                    .path("state")
                    .asString())
            .as(agent.output() + restarted.output())
            .isEqualTo("stopped");
      }
    }
  }
}
