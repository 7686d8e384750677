package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a run has written to its folder so far. */
record RunFolder(Path path) {
  private static final int MOST_NODES = 4;

  /** The processes in cluster.json, oldest first. */
  List<ProcessHandle> nodes() {
    return json("cluster.json")
        .valueStream()
        .flatMap(node -> ProcessHandle.of(node.get("pid").asLong()).stream())
        .toList();
  }

  JsonNode summary() {
    return json("summary.json");
  }

  private JsonNode json(String name) {
    return JsonMapper.shared().readTree(CommandProcess.read(path.resolve(name)));
  }

  /** How many checkpoints the local nodes' logs tell of. */
  long checkpoints() {
    return logged("EpochCoordinator: Checkpoint ");
  }

  long logged(String text) {
    return IntStream.rangeClosed(1, MOST_NODES)
        .mapToObj(node -> CommandProcess.read(path.resolve("logs/node-" + node + ".log")))
        .flatMap(String::lines)
        .filter(line -> line.contains(text))
        .count();
  }

  /** Waits until the run has made more progress. */
  void awaitCheckpoint(CommandProcess launch) {
    long before = checkpoints();
    launch.await("a checkpoint", () -> checkpoints() > before);
  }

  void assertSameAs(RunFolder reference) {
    for (String name : List.of("jobs.csv", "leases.csv")) {
      assertThat(path.resolve(name)).hasSameBinaryContentAs(reference.path.resolve(name));
    }
    for (String key : List.of("jobs", "metrics", "messages", "audit")) {
      assertThat(summary().required(key)).isEqualTo(reference.summary().required(key));
    }
  }

  void assertNoResults() {
    assertThat(path.toFile().list()).isSubsetOf("cluster.json", "journal", "logs");
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
