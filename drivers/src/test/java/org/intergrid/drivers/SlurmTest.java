package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.ServicesDeployed;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.UpdateMachines;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The batch driver against a real Slurm. */
@Tag("slow")
class SlurmTest {
  private static LoopbackSlurm slurm;

  @TempDir Path root;

  @BeforeAll
  static void startSlurm(@TempDir Path folder) throws Exception {
    assumeTrue(LoopbackSlurm.canRun(), "it needs root, and Debian's slurmctld and slurmd");
    slurm = new LoopbackSlurm(folder);
    slurm.start();
  }

  @AfterEach
  void nothingIsLeftInTheQueue() throws Exception {
    until("the queue is empty", () -> slurm.jobs().isEmpty());
  }

  @AfterAll
  static void stopSlurm() throws Exception {
    if (slurm != null) {
      slurm.close();
    }
  }

  private Site site(Map<String, String> more) {
    Map<String, String> parameters = new HashMap<>(more);
    parameters.put("environment", "SLURM_CONF=" + slurm.configuration + "|SITE=north's");
    parameters.put("poll-period", "250ms");
    return new Site(root, "batch", parameters);
  }

  @Test
  void theTestsDaemonsListenOnLoopbackAlone() throws Exception {
    for (int port : new int[] {slurm.controllerPort, slurm.nodePort, slurm.secondNodePort}) {
      assertThat(Files.readString(Path.of("/proc/net/tcp")))
          .contains("0100007F:%04X 00000000:0000 0A".formatted(port));
    }
  }

  @Test
  void aLeaseIsAJobOfItsSizeInTheQueueAndItsFilesComeBack() throws Exception {
    try (Site site = site(Map.of("queue", "grid", "directives", "--comment=lent"))) {
      var memory = SlotType.newBuilder().setMemoryBytes(100 << 20);
      site.send(
          Site.lease("a")
              .setEndMs(63 * Times.MINUTE)
              .setRunMs(Times.HOUR)
              .setSlots(3)
              .setSlotType(memory)
              .build());
      assertThat(site.expect(MachinesStarted.class).getMachines(0).getHostName())
          .isEqualTo("localhost");
      assertThat(slurm.run("squeue", "--noheader", "--format=%P %C %D %m %l %k"))
          .isEqualTo("grid 3 1 100M 1:00:00 lent");
      SandboxTest.checkRoundTrip(site, "a");
    }
  }

  @Test
  void aJobIsSubmittedOnceAcrossRestartsAndRunsAfterTheSitesSetUp() throws Exception {
    Files.writeString(root.resolve("set up.sh"), "cd /; export LOADED=yes\n");
    try (Site site = site(Map.of("setup-file", "set up.sh"))) {
      site.send(Site.lease("a").build());
      until("it is submitted", () -> !slurm.jobs().isEmpty());
      site.restart();
      site.start("a");
      assertThat(slurm.jobs()).hasSize(1);
      var job =
          job("sh", "-c", "until [ -f \"$0\" ]; do sleep 0.1; done; echo $SITE $LOADED; exit 4");
      job.addCommand(root.resolve("go").toString()).getSandboxBuilder().setStdout("out");
      site.deploy("a", job);
      site.expect(ServicesDeployed.class);
      site.goDown();
      Files.createFile(root.resolve("go"));
      until("the job ends by itself", () -> slurm.jobs().isEmpty());

      site.open();
      ServiceExited exit = site.expect(ServiceExited.class);
      assertThat(exit.getExitCode()).isEqualTo(4);
      assertThat(site.output(exit)).containsEntry("out", "north's yes\n");
    }
  }

  @Test
  void othersJobsReduceTheFreeSlotsAndAWaitingLeaseIsCancelled() throws Exception {
    try (Site site = site(Map.of("report-period", "200ms"))) {
      assertThat(site.expect(DriverReport.class).getSlots()).isEqualTo(4);
      String local = slurm.run("sbatch", "--parsable", "-n3", "-o/dev/null", "--wrap=sleep 600");
      until("one slot is left", () -> site.expect(DriverReport.class).getSlots() == 1);
      site.send(Site.lease("a").setSlots(2).build());
      until("the lease waits", () -> slurm.jobs().size() == 2);
      until(
          "the site is told",
          () -> site.expect(MachinesDelayed.class).getReason().contains("Resources"));
      until(
          "the driver says why",
          () -> {
            site.send(CheckMachines.newBuilder().setId("a").build());
            return site.expect(MachinesChecked.class)
                .getDelay()
                .endsWith(
                    "is waiting: Resources (it asks for 2 processors on one node for 60 min)");
          });

      site.stop("a");
      until("the lease is removed", () -> site.leaseFolders().isEmpty());
      assertThat(slurm.jobs()).containsExactly(local);
      slurm.run("scancel", local);
    }
  }

  @Test
  void aJobThatTheOperatorCancelsFailsItsLease() throws Exception {
    try (Site site = site(Map.of())) {
      site.start("a");
      LeftOutputTest.runEndlessJob(site, "a", "");
      String id = slurm.jobs().get(0);
      slurm.run("scancel", id);
      MachinesFailed failed = site.expect(MachinesFailed.class);
      assertThat(failed.getReason())
          .startsWith("slurm job " + id + " has ended")
          .contains("CANCELLED");
      assertThat(failed.getTimeUp()).isFalse();
      assertThat(site.output(site.collect("a"))).containsEntry("out", "so far\n");
    }
  }

  @Test
  void aRefusalCarriesSlurmsReason() throws Exception {
    try (Site site = site(Map.of("queue", "absent"))) {
      site.send(Site.lease("a").build());
      assertThat(site.failure()).contains("slurm refused the job", "invalid partition");
    }
  }

  @Test
  void aJobThatCanNeverStartFailsItsLeaseWithSlurmsReason() throws Exception {
    try (Site site = site(Map.of("queue", "grid"))) {
      site.send(Site.lease("a").setRunMs(2 * Times.HOUR).build());
      MachinesFailed failed = site.expect(MachinesFailed.class);
      assertThat(failed.getReason())
          .endsWith("cannot run: PartitionTimeLimit (it asks for 1 processor for 120 min)");
      assertThat(failed.getUnfit()).as("so that no broker tries it again").isTrue();
    }
  }

  @Test
  void aCancelledJobsLastWordsComeBack() throws Exception {
    try (Site site = site(Map.of())) {
      site.start("a");
      LeftOutputTest.runEndlessJob(site, "a", "trap 'sleep 0.5; echo last words' TERM");
      assertThat(site.output(site.collect("a"))).containsEntry("out", "so far\nlast words\n");
      assertThat(slurm.jobs()).isEmpty();
    }
  }

  @Test
  void anExtensionRaisesTheLimitOrTheSiteIsToldThatItCannot() throws Exception {
    try (Site site = site(Map.of())) {
      assertThat(site.start("a").getMachines(0).hasLatestEndMs()).isFalse();
      site.send(UpdateMachines.newBuilder().setId("a").setEndMs(2 * Times.HOUR).build());
      until(
          "the limit is raised",
          () -> slurm.run("squeue", "--noheader", "--format=%l").matches("2:0\\d:00"));
    }
    try (Site site = site(Map.of("time-limit", "3h"))) {
      assertThat(site.start("b").getMachines(0).getLatestEndMs())
          .isBetween(170 * Times.MINUTE, 180 * Times.MINUTE);
    }
  }

  @Test
  void onlyALeaseThatIsNotThreadedIsSpreadWhenNoNodeHoldsIt() throws Exception {
    try (Site site = site(Map.of("queue", "pair"))) {
      site.send(Site.lease("a").setSlots(6).setOneNode(true).build());
      assertThat(site.failure()).startsWith("slurm").contains("6 processors on one node");
    }
    try (Site site = site(Map.of("queue", "pair"))) {
      site.send(Site.lease("b").setSlots(6).build());
      assertThat(site.expect(MachinesStarted.class).getMachines(0).getNote())
          .startsWith("no node has 6 processors");
      assertThat(slurm.run("squeue", "--noheader", "--format=%C %D")).isEqualTo("6 2");
    }
  }

  @Test
  void anOperatorsOwnLogIsStillWritten() throws Exception {
    Path log = root.resolve("own.log");
    Files.writeString(
        root.resolve("mine"), "#!/bin/sh\n#SBATCH -o " + log + "\necho begun\n{{pilot}}");
    try (Site site = site(Map.of("template", "mine"))) {
      site.start("a");
      until("the log is written", () -> Files.readString(log).equals("begun\n"));
    }
  }
}
