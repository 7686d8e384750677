package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ProcessDriverTest {
  @TempDir Path root;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(root, "process", Map.of("slots", "7"));
  }

  @AfterEach
  void close() throws Exception {
    site.close();
  }

  /** Notes each run, then waits for the test's word. */
  private Service.Builder gated() {
    String script = "echo $$ >>\"$1/runs\"; until [ -f \"$1/go\" ]; do sleep 0.05; done; exit 42";
    return job("sh", "-c", script, "sh", root.toString());
  }

  private long awaitRun() throws Exception {
    Path runs = root.resolve("runs");
    until("the job runs", () -> Files.exists(runs) && Files.size(runs) > 0);
    return Long.parseLong(Files.readAllLines(runs).get(0));
  }

  @Test
  void reportsItsSlots() throws Exception {
    assertThat(site.expect(DriverReport.class).getSlots()).isEqualTo(7);
  }

  @Test
  void repeatedOrdersRunTheJobOnceAndAreAnsweredAgain() throws Exception {
    assertThat(site.start("a")).isEqualTo(site.start("a"));
    site.deploy("a", gated());
    site.expect(ServicesDeployed.class);
    site.deploy("a", gated());
    site.expect(ServicesDeployed.class);
    Files.createFile(root.resolve("go"));
    ServiceExited exit = site.expect(ServiceExited.class);
    site.deploy("a", gated());

    assertThat(site.expect(ServiceExited.class)).isEqualTo(exit);
    assertThat(exit.getExitCode()).isEqualTo(42);
    assertThat(Files.readAllLines(root.resolve("runs"))).hasSize(1);
  }

  @Test
  void aJobThatEndsWhileTheServerIsDownKeepsItsExitCode() throws Exception {
    site.start("a");
    site.deploy("a", gated());
    long pid = awaitRun();
    site.goDown();
    assertThat(Processes.isRunning(pid)).isTrue();
    Files.createFile(root.resolve("go"));
    until("the job ends", () -> !Processes.isRunning(pid));

    site.open();
    assertThat(site.expect(ServiceExited.class).getExitCode()).isEqualTo(42);
    site.restart();
    site.send(KeepMachines.newBuilder().addStarted("a").build());
    assertThat(site.expect(ServiceExited.class).getExitCode()).isEqualTo(42);
    assertThat(Files.readAllLines(root.resolve("runs"))).hasSize(1);
  }

  @Test
  void afterARestartWhatTheSiteDoesNotListIsRemoved() throws Exception {
    site.start("a");
    site.deploy("a", gated());
    long pid = awaitRun();
    site.restart();
    site.send(KeepMachines.getDefaultInstance());

    until("the lease is removed", () -> site.leaseFolders().isEmpty());
    assertThat(Processes.isRunning(pid)).isFalse();
  }

  @Test
  void aStaleListDoesNotRemoveANewLease() throws Exception {
    site.start("a");
    site.send(KeepMachines.getDefaultInstance());
    site.deploy("a", job("true"));
    assertThat(site.expect(ServiceExited.class).getExitCode()).isZero();
  }

  @Test
  void aStartedLeaseThatTheDriverLacksIsReportedLost() throws Exception {
    site.send(KeepMachines.newBuilder().addStarted("a").addStarting("b").build());
    assertThat(site.failure()).isEqualTo("its machines are lost");
    site.start("b");
  }

  @Test
  void aStopThatOvertakesItsStartStillHolds() throws Exception {
    site.stop("a");
    site.start("other");
    site.restart();
    site.send(Site.lease("a").build());
    assertThat(site.failure()).isEqualTo("its machines were stopped");
    assertThat(site.leaseFolders()).hasSize(1);
  }

  @Test
  void stoppingEndsOrphansAndChildrenInOtherSessions() throws Exception {
    String script =
        """
        trap '' TERM
        (sleep 600 & echo $! >>"$1/pids")
        setsid sleep 600 & echo $! >>"$1/pids"
        echo $$ >>"$1/runs"; wait
        """;
    site.start("a");
    site.deploy("a", job("sh", "-c", script, "sh", root.toString()));
    awaitRun();
    List<Long> pids = Files.readAllLines(root.resolve("pids")).stream().map(Long::valueOf).toList();
    assertThat(pids).hasSize(2);
    until("both run", () -> pids.stream().allMatch(Processes::isRunning));

    site.stop("a");
    until("the lease is removed", () -> site.leaseFolders().isEmpty());
    assertThat(pids).noneMatch(Processes::isRunning);
  }

  @Test
  void aStrangerWithTheRecordedIdIsNeitherAdoptedNorKilled() throws Exception {
    Process stranger = new ProcessBuilder("setsid", "sleep", "600").start();
    try {
      site.start("a");
      site.goDown();
      Path claim = site.leaseFolders().get(0).resolve("pilot.claim");
      String recorded = Files.readString(claim);
      ProcessHandle.of(Long.parseLong(recorded.lines().toList().get(1).split(" ")[0]))
          .ifPresent(ProcessHandle::destroyForcibly);
      // The same id with another start time: the twentieth field after the name.
      Files.writeString(
          claim,
          recorded.replaceFirst(
              "\n\\d+ (\\(.*\\)(?: \\S+){19}) \\d+", "\n" + stranger.pid() + " $1 1"));
      site.open();

      assertThat(site.failure()).startsWith("the lease's processes are gone");
      site.stop("a");
      until("the lease is removed", () -> site.leaseFolders().isEmpty());
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroyForcibly();
    }
  }

  @Test
  void exitCodesFollowTheShell() throws Exception {
    assertThat(site.run("a", job("no-such-program")).getExitCode()).isEqualTo(127);
    assertThat(site.run("b", job("sh", "-c", "kill -9 $$")).getExitCode()).isEqualTo(137);
    assertThat(site.run("c", job("sh", "-c", "trap '' TERM; kill 0; exit 3")).getExitCode())
        .isEqualTo(3);
  }

  @Test
  void theServersEnvironmentStaysWithTheServer() throws Exception {
    var job = job("env").putEnvironment("MINE", "1");
    job.setSandbox(Sandbox.newBuilder().setStdout("out"));
    assertThat(site.output(site.run("a", job)).get("out").lines().map(line -> line.split("=")[0]))
        .contains("MINE", "INTERGRID_SLOTS", "HOME")
        .allMatch(name -> name.matches("MINE|INTERGRID_.*|HOME|PATH|LANG|(OLD)?PWD|SHLVL|_"));
  }

  @Test
  void aWrapperRunsFirstAndDoesNotSeeTheJobsVariables() throws Exception {
    var wrapper = Map.of("wrapper", "sh|-c|echo \"[$MINE]\"; exec \"$@\"|sh");
    try (Site wrapped = new Site(root.resolve("wrapped"), "process", wrapper)) {
      var job = job("printenv", "MINE").putEnvironment("MINE", "it's");
      job.setSandbox(Sandbox.newBuilder().setStdout("out"));
      assertThat(wrapped.output(wrapped.run("a", job))).containsEntry("out", "[]\nit's\n");
    }
  }

  @Test
  void aFailingServiceFailsTheLeaseWithItsLastWords() throws Exception {
    site.start("a");
    site.deploy("a", job("sh", "-c", "echo no licence >&2; exit 9").setAwaited(false));
    assertThat(site.failure()).isEqualTo("service 'job' exited with 9: no licence");
  }

  @Test
  void aPortThatIsTakenIsNotMistakenForTheService() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      site.start("a");
      site.deploy("a", job("sleep", "600").setAwaited(false).setPort(taken.getLocalPort()));
      assertThat(site.failure()).endsWith("port " + taken.getLocalPort() + ", which is in use");
    }
  }

  @Test
  void twoDriversCannotShareAFolder() {
    assertThatThrownBy(() -> new Site(root, "process", Map.of()))
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("another driver is using");
  }

  @Test
  void badParametersAreNamed() {
    var spec = PolicySpec.newBuilder().setName("process").putParameters("max-disk", "lots");
    assertThatThrownBy(() -> Drivers.check(spec.build())).hasMessageStartingWith("max-disk: ");
    assertThat(Drivers.isReal(PolicySpec.getDefaultInstance())).isFalse();
  }
}
