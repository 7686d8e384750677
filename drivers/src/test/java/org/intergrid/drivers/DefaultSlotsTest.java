package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.drivers.host.HostSize;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A driver that is given no count of slots offers what the host holds. */
@EnabledOnOs(OS.LINUX)
class DefaultSlotsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, 16", "20, 3", "65, 0"})
  void theScarcerOfProcessorsAndMemoryDecides(long memoryBytes, int guests) {
    assertThat(new HostSize(16, 64).guests(memoryBytes)).isEqualTo(guests);
  }

  @Test
  void processesHaveASlotForEachProcessorWhateverTheSlotType() {
    PolicySpec process = PolicySpec.newBuilder().setName("process").build();
    assertThat(Drivers.survey(process, folder, SlotType.newBuilder().setCores(4096).build()))
        .startsWith(HostSize.ofThisHost().processors() + " slots");
  }

  @Test
  void guestsAreCountedByTheMemoryThatTheyBootWith() throws IOException {
    assumeTrue(Processes.isInstalled("qemu-system-x86_64"), "QEMU is not installed");
    Files.writeString(folder.resolve("SHA256SUMS"), "0".repeat(64) + "  tiny.raw\n");
    PolicySpec qemu =
        PolicySpec.newBuilder()
            .setName("qemu")
            .putParameters("repository", folder.toString())
            .putParameters("accelerator", "tcg")
            .build();
    HostSize host = HostSize.ofThisHost();
    SlotType allCores =
        SlotType.newBuilder().setCores(host.processors()).setMemoryBytes(1 << 20).build();
    SlotType allMemory = SlotType.newBuilder().setMemoryBytes(host.memoryBytes()).build();
    assertThat(Drivers.survey(qemu, folder, allCores)).startsWith(host.processors() + " slots");
    assertThat(Drivers.survey(qemu, folder, allMemory)).startsWith("1 slots");
  }
}
