package org.intergrid.drivers.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @Test
  void aFileThatHasGoneIsNotOld(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("draft"));
    assertThat(Disk.isOlderThan(file, 1000)).isFalse();
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(Disk.isOlderThan(file, 1000)).isTrue();
    Files.delete(file);
    assertThat(Disk.isOlderThan(file, 1000)).isFalse();
  }
}
