package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.testing.Await.until;

import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DriverFoldersTest {
  private static final PolicySpec PROCESS = PolicySpec.newBuilder().setName("process").build();

  @TempDir Path data;

  @Test
  void aFormerDriversProcessesAreStoppedOnlyWhenTheKindHasChanged() throws Exception {
    DriverFolders folders = new DriverFolders(data, new FolderFileStore(data.resolve("files")));
    Path pid = data.resolve("pid");
    try (Driver driver =
        folders.open("g/s", PROCESS, data, () -> 0, SlotType::getDefaultInstance, unheard -> {})) {
      driver.accept(Site.lease("p").build());
      driver.accept(
          DeployServices.newBuilder()
              .setId("p")
              .addServices(Site.job("sh", "-c", "echo $$ >\"$0\"; exec sleep 300", pid.toString()))
              .build());
      until("the job runs", () -> pid.toFile().length() > 0);
    }
    long job = Long.parseLong(Files.readString(pid).strip());
    assertThat(folders.sites()).containsExactly("g/s");

    folders.retireUnless("g/s", "process");
    assertThat(Processes.isRunning(job)).isTrue();
    folders.retireUnless("g/s", "simulated");

    Processes.awaitEnd(job);
    assertThat(data.resolve("drivers/g%2Fs/leases")).isEmptyDirectory();
  }
}
