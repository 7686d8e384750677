package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.intergrid.cli.PackagedCommand;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.http.Json;
import org.intergrid.testing.Await;
import tools.jackson.databind.JsonNode;

/** {@code intergrid serve} in a process of its own, on free loopback ports. */
public final class ServeProcess implements AutoCloseable {
  public static final Duration PATIENCE = Await.PATIENCE;

  private final Path data;
  private final Path output;
  private final Process process;
  private final Map<List<URI>, ApiClient> clients = new ConcurrentHashMap<>();

  /** Returns once it is ready. Started again on the same data folder, it goes on from there. */
  public ServeProcess(Path scenario, Path data, String... flags) throws Exception {
    this.data = data;
    output = Files.createTempFile(data.getParent(), "serve", ".txt");
    List<String> command = command("serve", scenario.toString(), "--data", data.toString());
    command.addAll(List.of("--port", "0"));
    command.addAll(List.of(flags));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      Await.until(
          "the server is ready", () -> output().contains("cluster.json") || !process.isAlive());
      assertThat(process.isAlive()).as(output()).isTrue();
    } catch (Exception | AssertionError e) {
      kill();
      throw e;
    }
  }

  static List<String> command(String... arguments) {
    return PackagedCommand.command(List.of(arguments));
  }

  public String output() throws IOException {
    return Files.readString(output);
  }

  public List<URI> urls() throws IOException {
    return Files.readAllLines(data.resolve("urls")).stream().map(URI::create).toList();
  }

  /** With the token. It tries in turn each node that there is now, and knows of no later one. */
  public ApiClient client() throws IOException {
    String token = Files.readString(data.resolve("token"));
    return clients.computeIfAbsent(urls(), urls -> new ApiClient(urls, token, null));
  }

  /** What {@code cluster.json} holds now. */
  public JsonNode nodes() throws IOException {
    return Json.parse(Files.readString(data.resolve("cluster.json")));
  }

  /** {@code kill -9} of one node, counting from the oldest at 0. Returns its process id. */
  public long killNode(int node) throws IOException {
    long pid = nodes().path(node).path("pid").asLong();
    killChild(pid);
    return pid;
  }

  /** {@code kill -9} of every node, ready or not. Returns their process ids. */
  public List<Long> killAllNodes() {
    List<ProcessHandle> all = process.children().toList();
    all.forEach(ProcessHandle::destroyForcibly);
    return all.stream().map(ProcessHandle::pid).toList();
  }

  private void killChild(long pid) {
    ProcessHandle child =
        process.children().filter(own -> own.pid() == pid).findFirst().orElseThrow();
    child.destroyForcibly();
    child.onExit().join();
  }

  /** {@code kill -9}. Child nodes halt by themselves. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Asks it to stop, as Ctrl-C does, and waits until it has. */
  public void stop() throws InterruptedException {
    process.destroy();
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
  }

  @Override
  public void close() {
    kill();
  }
}
