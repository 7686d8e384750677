package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.testing.Await;

/** A JDL job that notes each of its starts, and ends only when the test lets it. */
final class GatedJob {
  final Path jdl;

  private final Path folder;

  GatedJob(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    Files.writeString(folder.resolve("in.txt"), "across the border\n");
    Files.writeString(
        folder.resolve("shout.sh"),
        """
        gate='%s'
        echo started >>"$gate/starts"
        while [ -d "$gate" ] && [ ! -e "$gate/go" ]; do sleep 0.1; done
        tr a-z A-Z <in.txt >out.txt
        touch "$gate/done"
        """
            .formatted(folder));
    jdl =
        Files.writeString(
            folder.resolve("shout.jdl"),
            """
            Executable = "/bin/sh";
            Arguments = "shout.sh";
            InputSandbox = {"shout.sh", "in.txt"};
            OutputSandbox = {"out.txt"};
            """);
  }

  void awaitStart() throws Exception {
    Await.until("the job runs", () -> Files.exists(folder.resolve("starts")));
  }

  void letItFinish() throws Exception {
    Files.createFile(folder.resolve("go"));
    Await.until("the job has done its work", () -> Files.exists(folder.resolve("done")));
  }

  /** Waits for the job's end, and checks that it ran once and that its output came back. */
  Job assertRanOnce(JobClient client, String id) {
    Job job = client.await(id, ServeProcess.PATIENCE).get(0);
    assertThat(job.succeeded()).as(client.log(id).toPrettyString()).isTrue();
    assertThat(folder.resolve("starts")).hasContent("started");
    client.output(id, folder.resolve("back"));
    assertThat(folder.resolve("back/out.txt")).hasContent("ACROSS THE BORDER");
    return job;
  }
}
