package org.intergrid.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.http.Json;
import org.intergrid.testing.Await;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs through the packaged command, with the process driver. */
@Tag("slow")
class JobsIT {
  private static final Path EXAMPLES = Checkout.ROOT.resolve("examples");

  @TempDir Path folder;

  private record Ran(int status, String output) {}

  private Ran job(Map<String, String> environment, String... arguments) throws Exception {
    List<String> command = ServeProcess.command("job");
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), output.strip());
  }

  @Test
  void eachJobRunsOnceOnAPeerThoughTheServerIsKilled() throws Exception {
    // The examples' script, made to note each start and to wait for the test's word.
    Path starts = folder.resolve("starts");
    Path go = folder.resolve("go");
    for (String name : List.of("hello.jdl", "hello.jsdl", "poem.txt")) {
      Files.copy(EXAMPLES.resolve("jobs").resolve(name), folder.resolve(name));
    }
    Files.writeString(
        folder.resolve("count.sh"),
        "echo started >>'%s'\nwhile [ -d '%s' ] && [ ! -e '%s' ]; do sleep 0.1; done\n%s"
            .formatted(starts, folder, go, Files.readString(EXAMPLES.resolve("jobs/count.sh"))));
    Path scenario = EXAMPLES.resolve("broker-live.yaml");
    Path data = folder.resolve("data");
    Map<String, String> local = Map.of("INTERGRID_DATA", data.toString());
    String jdl;
    String jsdl;
    try (ServeProcess server = new ServeProcess(scenario, data)) {
      jdl = job(local, "submit", "hello.jdl").output;
      Await.until("the first job runs", () -> Files.exists(starts));
      // One job is running when the server dies, and the other has only just been acknowledged.
      JobClient client = new JobClient(server.client());
      jsdl = client.submit(folder.resolve("hello.jsdl"));
      server.kill();
      Files.createFile(go);
      assertThatThrownBy(client::list).hasMessageStartingWith("CONNECTION_ERROR");
    }
    try (ServeProcess server = new ServeProcess(scenario, data)) {
      JobClient client = new JobClient(server.client());
      for (String id : List.of(jdl, jsdl)) {
        Job job = client.await(id, ServeProcess.PATIENCE).get(0);
        assertThat(job.succeeded()).as(client.log(id).toPrettyString()).isTrue();
        assertThat(job.site()).isEqualTo("centre/workers");
      }
      assertThat(Files.readAllLines(starts)).hasSize(2);

      client.output(jsdl, folder.resolve(jsdl));
      Map<String, String> named =
          Map.of("RBHost", "127.0.0.1", "RBPort", String.valueOf(server.urls().get(0).getPort()));
      Ran saved = job(named, "output", jdl, "--token-file", data.resolve("token").toString());
      assertThat(saved.status).as(saved.output).isZero();
      for (String id : List.of(jdl, jsdl)) {
        assertThat(folder.resolve(id).resolve("hello.out")).hasContent("poem.txt has 7 words");
      }
      assertThat(job(local, "cancel", "none", jdl))
          .isEqualTo(new Ran(2, "NO_SUCH_JOB: there is no job 'none'"));
    }
  }

  @Test
  void describeNeedsNoServer() throws Exception {
    Ran ran = job(Map.of(), "describe", EXAMPLES.resolve("jobs/hello.jsdl").toString(), "--json");
    assertThat(Json.parse(ran.output).at("/0/arguments").toString())
        .isEqualTo("[\"count.sh\",\"poem.txt\"]");

    Files.writeString(folder.resolve("bad.jdl"), "Executable = \"a\";\nCpuNumber = many;");
    assertThat(job(Map.of(), "describe", "bad.jdl"))
        .isEqualTo(new Ran(2, "bad.jdl:2: CpuNumber must be a whole number from 1 to 10000000"));
  }
}
