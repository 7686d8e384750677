package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SweepOnClusterIT {
  @Test
  void nodesGiveTheSameFilesAsThreads(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), Invocation.of("init").out());
    Path threads = folder.resolve("threads");
    Path nodes = folder.resolve("nodes");

    Invocation.of("sweep", file, "--seeds=4", "--baseline=isolated", "--out", threads).succeeded();
    Invocation.of("sweep", file, "--seeds=4", "--baseline=isolated", "--out", nodes, "--nodes=2")
        .succeeded();

    assertThat(nodes.resolve("logs")).isNotEmptyDirectory();
    for (String name : List.of("runs.csv", "points.csv", "report.html")) {
      assertThat(nodes.resolve(name)).hasSameBinaryContentAs(threads.resolve(name));
    }
  }
}
