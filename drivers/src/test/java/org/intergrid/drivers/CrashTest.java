package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.drivers.lease.DriverContext;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.ServiceExited;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A driver in a JVM of its own, killed with SIGKILL in the thick of its work, again and again. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class CrashTest {
  private static final int LIVES = 6;
  private static final int NEW_LEASES_PER_LIFE = 4;

  @TempDir Path root;

  /**
   * Orders leases, loses a third of the answers, repeats itself, and prints each answer it keeps.
   */
  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]);
    int leases = Integer.parseInt(arguments[1]);
    BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
    var files = new FolderFileStore(root.resolve("files"));
    Driver driver =
        Drivers.open(
            PolicySpec.newBuilder().setName("process").build(),
            new DriverContext("g/s", root.resolve("site"), root, files, () -> 0, answers::add));
    Random random = new Random(leases);
    // It ends with the test, whatever becomes of that.
    ProcessHandle test = ProcessHandle.current().parent().orElseThrow();
    while (test.isAlive()) {
      Message answer = answers.poll(100, TimeUnit.MILLISECONDS);
      if (answer == null) {
        IntStream.range(0, leases).forEach(n -> driver.accept(Site.lease("" + n).build()));
      } else if (random.nextInt(3) == 0) {
        continue;
      } else if (answer instanceof MachinesStarted started) {
        String id = started.getId();
        var job = Site.job("sh", "-c", "echo $1 >>\"$0/runs\"; exit $1", root.toString(), id);
        driver.accept(DeployServices.newBuilder().setId(id).addServices(job).build());
        System.out.println("started " + id);
      } else if (answer instanceof ServiceExited exit) {
        System.out.println("exited " + exit.getId() + " " + exit.getExitCode());
      } else if (answer instanceof MachinesFailed failed) {
        System.out.println("failed " + failed.getReason());
      }
    }
  }

  private Process serve(int leases) throws Exception {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            CrashTest.class.getName(),
            root.toString(),
            Integer.toString(leases))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  @Test
  @Timeout(300)
  void everyJobRunsOnceAndKeepsItsExitCode() throws Exception {
    Random random = new Random(1);
    for (int life = 1; life <= LIVES; life++) {
      Process server = serve(life * NEW_LEASES_PER_LIFE);
      try (BufferedReader said = server.inputReader()) {
        assertThat(said.readLine()).doesNotStartWith("failed");
        // Not a wait for anything: it picks the moment of the crash.
        Thread.sleep(random.nextInt(120));
      } finally {
        server.destroyForcibly().waitFor();
      }
    }

    List<String> ids =
        IntStream.range(0, LIVES * NEW_LEASES_PER_LIFE).mapToObj(n -> "" + n).toList();
    Process server = serve(ids.size());
    try (BufferedReader said = server.inputReader()) {
      assertThat(
              said.lines().filter(line -> !line.startsWith("started")).distinct().limit(ids.size()))
          .containsExactlyInAnyOrderElementsOf(
              ids.stream().map(id -> "exited " + id + " " + id).toList());
    } finally {
      server.destroyForcibly().waitFor();
    }
    assertThat(Files.readAllLines(root.resolve("runs"))).containsExactlyInAnyOrderElementsOf(ids);
  }
}
