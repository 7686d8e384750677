package org.intergrid.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.cli.PackagedCommand.intergrid;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.cli.Invocation;
import org.intergrid.cli.live.ServeProcess;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars that were compiled against the release do here what they did there. */
class ReleasedCodeIT {
  @TempDir Path folder;

  @Test
  void aPluginWithEveryKindOfPolicyMakesTheSameDecisions() throws IOException {
    Path out = folder.resolve("out");
    Path jar = Release.file("plugin.jar");
    Path scenario = Release.file("plugin.yaml");
    intergrid(folder, "run", scenario, "--plugin", jar, "--out", out).succeeded();

    // The release had no rebooking, which now moves some of these requests.
    intergrid(folder, "run", scenario, "--plugin", jar, "--out", out, "--set=rebooking=false")
        .succeeded();
    Release.assertSameRows(out, Release.unpack("finished-run.zip", folder.resolve("released")));
  }

  @Test
  void aProgramBuildsAScenarioAndReadsItsSummary() throws IOException {
    assertPrintsAsItDid("RunsScenario", folder.resolve("out"));
    assertThat(folder.resolve("out/jobs.csv")).isNotEmptyFile();
  }

  @Test
  @Tag("slow")
  void aProgramRunsADveAndAJobThroughTheClient() throws Exception {
    Path data = folder.resolve("data");
    try (ServeProcess server = new ServeProcess(Release.file("live.yaml"), data)) {
      assertPrintsAsItDid("CallsServer", data, Release.file("job.jdl"));
      server.stop();
    }
  }

  private void assertPrintsAsItDid(String program, Object... arguments) throws IOException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path product = Checkout.ROOT.resolve("cli/target/lib/intergrid-cli.jar");
    String classPath = product + File.pathSeparator + Release.file("programs.jar");
    List<Object> command = new ArrayList<>(List.of(java, "-cp", classPath, program));
    command.addAll(List.of(arguments));
    assertThat(Invocation.ofProgram(folder, Map.of(), command.toArray()).succeeded().out())
        .isEqualTo(Files.readString(Release.file(program + ".txt")));
  }
}
