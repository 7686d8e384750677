package org.intergrid.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.intergrid.cli.Invocation;
import org.intergrid.server.http.Json;
import org.intergrid.testing.Await;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.ShellBlocks;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The manual's own commands, against the bundled live example. */
class WalkThroughIT {
  private static final Path EXAMPLE = Checkout.ROOT.resolve("examples/live.yaml");

  @TempDir static Path folder;
  private static ServeProcess server;

  @BeforeAll
  static void serve() throws Exception {
    server = new ServeProcess(EXAMPLE, folder.resolve("data"));
  }

  @AfterAll
  static void stopsInGoodOrder() throws Exception {
    try (ServeProcess stopping = server) {
      stopping.stop();
    }
    assertThat(folder.resolve("data/logs/node-1.log"))
        .content()
        .containsSubsequence("Exiting completed", "db - Shutdown completed")
        .doesNotContain("ERROR");
  }

  @Test
  void curlAloneCreatesWatchesAndDestroysABorrowedDve() throws Exception {
    String page = Files.readString(Checkout.ROOT.resolve("docs/reference/api.md"));
    List<String> blocks = ShellBlocks.in(page);
    assertThat(blocks.get(0)).contains("serve examples/live.yaml --data data");
    String script = blocks.get(1).replace("http://127.0.0.1:7771", server.urls().get(0).toString());
    Path printed = folder.resolve("printed");
    Process shell =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(printed.toFile())
            .start();
    boolean ended = shell.waitFor(ServeProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    shell.destroyForcibly();

    List<String> lines = Files.readAllLines(printed, UTF_8);
    assertThat(ended && shell.exitValue() == 0).as("%s", lines).isTrue();
    assertThat(lines).hasSize(2);
    JsonNode running = Json.parse(lines.get(0));
    assertThat(running.path("state").asString()).isEqualTo("running");
    assertThat(running.path("via").toString()).isEqualTo("[\"north>south\"]");
    Await.until(
        "it is cancelled",
        () ->
            dve("show", running.path("id").asString()).out().matches("(?s).*outcome +cancelled.*"));
  }

  @Test
  void theDveCommandsTakeADveThroughItsLife() throws Exception {
    Invocation made =
        dve("create", "--slots", "2", "--duration", "1h", "--name", "büro", "--wait", "--json");
    assertThat(made.status()).as(made.err()).isZero();
    String id = Json.parse(made.out()).path("id").asString();

    assertThat(dve("resize", id, "--slots", "3").status()).isZero();
    Await.until("it has grown", () -> dve("show", id).out().matches("(?s).*\nslots +3\n.*"));
    assertThat(dve("extend", id, "--by", "30 min").status()).isZero();
    Await.until("it is longer", () -> dve("show", id).out().matches("(?s).*duration +5400\n.*"));
    assertThat(dve("list", "--state", "running").out())
        .containsPattern(id + " +north +admin +running +3 +north/lab +büro");
    assertThat(dve("destroy", id, "--wait").out()).containsPattern("outcome +cancelled");
  }

  @Test
  void theDveCommandsSayWhatIsWrong() {
    assertRefused(dve("show", "a/b#1"), "there is no DVE 'a/b#1'");
    assertRefused(dve("create", "--slots", "2", "--duration", "soon"), "'soon' is not a duration");
    assertRefused(
        dve("create", "--slots", "1", "--duration", "1", "--set", "retrys=1"), "'retries'");
    Invocation tooWide = dve("create", "--slots", "500", "--duration", "1h", "--wait");
    assertThat(tooWide.status()).isEqualTo(3);
    assertThat(tooWide.out()).containsPattern("outcome +rejected");
  }

  @Test
  void serveRefusesWhatIsUnsafeBeforeItListens() throws IOException {
    assertRefused(serve("data"), "another server is using this data folder");
    assertRefused(serve("other", "--address", "0.0.0.0"), "must use TLS");
    assertRefused(serve("other", "--join", "127.0.0.1:1"), "name it with --journal");
    assertRefused(serve("other", "--speed", "0"), "--speed");
    assertRefused(serve("other", "--drive", "north/lab"), "no site 'north/lab' with a real driver");
    assertThat(folder.resolve("other")).doesNotExist();
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Invocation ran = serve("other", "--port", Integer.toString(taken.getLocalPort()));
      assertThat(ran.status()).isEqualTo(3);
      assertThat(ran.err()).contains("cannot listen on").contains("--port");
    }
  }

  private static void assertRefused(Invocation ran, String cause) {
    assertThat(ran.err()).contains(cause).doesNotContain("\tat ");
    assertThat(ran.status()).isEqualTo(2);
  }

  private static Invocation serve(String data, String... flags) {
    return run(List.of("serve", EXAMPLE.toString()), flags, data);
  }

  private static Invocation dve(String... arguments) {
    return run(List.of("dve"), arguments, "data");
  }

  private static Invocation run(List<String> command, String[] arguments, String data) {
    List<String> words = new ArrayList<>(command);
    words.addAll(List.of(arguments));
    words.addAll(List.of("--data", folder.resolve(data).toString()));
    return Invocation.of(words.toArray());
  }
}
