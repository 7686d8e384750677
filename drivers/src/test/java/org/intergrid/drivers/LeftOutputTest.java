package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A job that is cut short keeps what it has written. */
@EnabledOnOs(OS.LINUX)
class LeftOutputTest {
  static final Map<String, String> WRITTEN =
      Map.of("out", "so far\n", "err", "warning\n", "part", "");

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(root, "process", Map.of());
  }

  @AfterEach
  void close() throws Exception {
    site.close();
  }

  /** Runs a job that never ends on a lease that has started, and waits until it has written. */
  static void runEndlessJob(Site site, String id, String first) throws Exception {
    var job = job("sh", "-c", first + "\necho so far; echo warning >&2; : >part; sleep 600");
    job.getSandboxBuilder().setStdout("out").setStderr("err").addOutputs("part");
    site.deploy(id, job);
    until(
        "the job has written",
        () ->
            site.leaseFolders().stream()
                .anyMatch(lease -> Files.exists(lease.resolve("machine-0/service-0/work/part"))));
  }

  @Test
  void theJobIsEndedAndItsFilesAreKeptUntilTheSiteHasThem() throws Exception {
    site.start("a");
    runEndlessJob(site, "a", "echo $$ >'" + root.resolve("pid") + "'");
    SandboxOutput output = site.collect("a");
    assertThat(site.output(output)).isEqualTo(WRITTEN);
    assertThat(Processes.isRunning(Long.parseLong(Files.readString(root.resolve("pid")).strip())))
        .isFalse();

    site.restart();
    assertThat(site.collect("a")).isEqualTo(output);
    site.stop("a");
    until("the lease is removed", () -> site.leaseFolders().isEmpty());
    assertThat(site.collect("a").getProblemsList()).containsExactly("the job's files are lost");
  }

  @Test
  void aLeaseThatHasFailedStillGivesItsFiles() throws Exception {
    site.start("a");
    runEndlessJob(site, "a", "");
    String pilot = Files.readAllLines(site.leaseFolders().get(0).resolve("pilot.claim")).get(1);
    ProcessHandle.of(Long.parseLong(pilot.split(" ")[0])).orElseThrow().destroyForcibly();
    assertThat(site.failure()).contains("processes are gone");
    site.restart();
    assertThat(site.output(site.collect("a"))).isEqualTo(WRITTEN);
  }

  @Test
  void aJobThatNeverBeganLeavesNothingAndDoesNotBeginLater() throws Exception {
    site.start("a");
    assertThat(site.collect("a")).isEqualTo(SandboxOutput.getDefaultInstance());
    site.deploy("a", job("true"));
    site.send(CheckMachines.newBuilder().setId("a").build());
    site.expect(MachinesChecked.class);
    assertThat(site.leaseFolders().get(0).resolve("machine-0/deploy.sh")).doesNotExist();
  }
}
