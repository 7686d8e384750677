package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.testing.Await.until;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Requests that end on real machines, by way of a peer's permission. */
@EnabledOnOs(OS.LINUX)
@Timeout(300)
@Tag("slow")
class RealDriversTest {
  private static final String BORROWING =
      """
      name: real
      grids:
        - name: home
        - name: lender
          sites:
            - {name: s, slots: 2, driver: %s}
      peering: [{borrower: home, lender: lender}]
      """;

  @TempDir Path folder;

  @Test
  void aGuestBootsOnABorrowedSlotAnswersAndIsGoneAfterItsLease() throws Exception {
    String images = System.getenv("INTERGRID_TEST_IMAGES");
    assumeTrue(images != null, "set INTERGRID_TEST_IMAGES to what drivers/guest/build.sh made");
    String driver = "{policy: qemu, repository: '" + images + "'}";
    // The work takes ten seconds of a window that leaves ample time to boot.
    String request =
        """
        {"slots": 1, "duration": "5m", "run_time": "10s", "image": "tiny", "retries": 0,
         "services": [{"name": "web", "port": 80, "command":
           ["sh", "-c", "echo $(hostname) $(uname -s) >index.html; exec httpd -f"]}]}
        """;
    try (TestDeployment deployment = TestDeployment.start(folder, BORROWING.formatted(driver))) {
      CheckedClient client = deployment.admin();
      String path = client.dve(request, "running");
      JsonNode machine = client.get(path).json().at("/machines/0");
      URI web = URI.create("http://" + machine.at("/endpoints/web").asString() + "/");
      assertThat(web).hasHost("127.0.0.1");
      assertThat(web.toURL().openStream())
          .hasContent(machine.path("host_name").asString() + " Linux");

      JsonNode ended = client.awaitState(path, "ended");
      assertThat(ended.path("outcome").asString()).isEqualTo("completed");
      assertThat(ended.at("/via/0").asString()).isEqualTo("home>lender");
      Path leases = deployment.data().resolve("drivers/lender%2Fs/leases");
      until("the lease is removed", () -> leases.toFile().list().length == 0);
      assertThatThrownBy(() -> web.toURL().openStream()).isInstanceOf(ConnectException.class);
    }
  }

  @Test
  void aRequestWaitsForABatchSystemThatOthersFill() throws Exception {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Path idle = Files.writeString(bin.resolve("idle"), "0");
    mock(bin, "sinfo", "echo \"n,main*,0/$(cat idle)/0/2\"; echo >>asked");
    mock(bin, "sbatch", "cat >job; sh job >/dev/null 2>&1 & echo 7");
    mock(bin, "squeue", "echo 7");
    mock(bin, "scancel", "");
    String driver =
        "{policy: batch, report-period: 200ms, environment: ['PATH=%s:/usr/bin:/bin']}"
            .formatted(bin);
    String request =
        """
        {"slots": 2, "duration": "5m",
         "services": [{"name": "job", "awaited": true, "command": ["sh", "-c", "exit 3"]}]}
        """;
    try (TestDeployment deployment = TestDeployment.start(folder, BORROWING.formatted(driver))) {
      CheckedClient client = deployment.admin();
      until("the driver has asked for room", () -> bin.resolve("asked").toFile().length() > 5);
      String path = client.dve(request, "acquiring");
      long asked = Files.size(bin.resolve("asked"));
      until("it has asked again", () -> bin.resolve("asked").toFile().length() > asked + 5);
      client.awaitState(path, "acquiring");
      assertThat(bin.resolve("job")).doesNotExist();

      Files.writeString(idle, "2");
      assertThat(client.awaitState(path, "ended").path("exit_code").asInt()).isEqualTo(3);
      assertThat(bin.resolve("job")).content().contains("#SBATCH --ntasks=2\n");
    }
  }

  @Test
  void anExitDuringAnOutageThatOutlastsTheLeaseIsStillReported() throws Exception {
    Path go = folder.resolve("go");
    Path done = folder.resolve("done");
    String request =
        """
        {"slots": 1, "duration": "8s", "services": [{"name": "job", "awaited": true, "command":
          ["sh", "-c", "until [ -e %s ]; do sleep 0.1; done; touch %s; exit 7"]}]}
        """
            .formatted(go, done);
    String path;
    try (TestDeployment deployment = TestDeployment.start(folder, BORROWING.formatted("process"))) {
      path = deployment.admin().dve(request, "running");
    }
    long leaseOverMs = System.currentTimeMillis() + 8000;
    Files.createFile(go);
    until(
        "the job and its lease are over",
        () -> Files.exists(done) && System.currentTimeMillis() > leaseOverMs);
    try (TestDeployment deployment = TestDeployment.start(folder, BORROWING.formatted("process"))) {
      assertThat(deployment.admin().awaitState(path, "ended").path("exit_code").asInt())
          .isEqualTo(7);
    }
  }

  private static void mock(Path bin, String name, String script) throws Exception {
    Files.writeString(bin.resolve(name), "#!/bin/sh\ncd \"${0%/*}\"\n" + script + "\n");
    Files.setPosixFilePermissions(bin.resolve(name), PosixFilePermissions.fromString("rwx------"));
  }
}
