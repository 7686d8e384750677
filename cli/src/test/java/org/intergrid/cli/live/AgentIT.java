package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.JobClient;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's steps for an agent, and then the deaths that it promises to survive. */
@Tag("slow")
class AgentIT {
  @TempDir Path folder;

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  private ApiClient api(int port, String holder) {
    return new ApiClient(
        List.of(URI.create("https://127.0.0.1:" + port)),
        null,
        new Credentials(folder.resolve("ca").resolve(holder)).sslContext());
  }

  @Test
  void theManualsStepsRunAJobAndAnotherOutlivesTheServer() throws Exception {
    int port = freePort();
    List<String> steps =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(Checkout.ROOT.resolve("docs/guides/agent.md")))
            .results()
            .map(block -> block.group(1).replace("7771", Integer.toString(port)))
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
