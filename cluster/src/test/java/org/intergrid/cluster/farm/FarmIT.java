package org.intergrid.cluster.farm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class FarmIT {
  private static final String LARGE = "x".repeat(3_000_000);

  @TempDir Path out;

  /** Doubles a text. The first node to be given "die" dies. */
  public static final class Doubler implements Worker {
    private Path died;

    @Override
    public void prepare(byte[] setup, Path scratch) {
      died = Path.of(text(setup).strip());
    }

    @Override
    public byte[] work(byte[] task) throws IOException {
      if (text(task).equals("die") && died.toFile().createNewFile()) {
        Runtime.getRuntime().halt(9);
      }
      if (text(task).equals("fail")) {
        throw new BadInput("a bad task");
      }
      return bytes(text(task).repeat(2));
    }
  }

  @Test
  void aDeadWorkersTasksAreRedoneAndOneFailureLosesNoOther() {
    Path died = out.resolve("died");
    List<String> outcomes = new ArrayList<>();
    Farm.run(
        ClusterOptions.local(2),
        Doubler.class,
        bytes(died + " ".repeat(2_000_000)),
        Stream.of("a", "die", "fail", LARGE, "b").map(FarmIT::bytes).toList(),
        out,
        into(outcomes));
    assertThat(Files.exists(died)).isTrue();
    assertThat(outcomes)
        .containsExactlyInAnyOrder(
            "0 aa", "1 diedie", "2 failed: a bad task", "3 largelarge", "4 bb");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aHostThatJoinsDoesTheWorkAndEndsWithTheFarm() throws Exception {
    Endpoint launcher;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      launcher = new Endpoint("127.0.0.1", free.getLocalPort());
    }
    CompletableFuture<Void> joined =
        CompletableFuture.runAsync(
            () -> Farm.join(launcher, ClusterOptions.local(1), out.resolve("joined")));
    List<String> outcomes = new ArrayList<>();
    Farm.run(
        new ClusterOptions(0, 1, launcher, null),
        Doubler.class,
        bytes("unused"),
        List.of(bytes("a")),
        out,
        into(outcomes));
    assertThat(outcomes).containsExactly("0 aa");
    joined.get(2, TimeUnit.MINUTES);
  }

  private static Farm.Results into(List<String> outcomes) {
    return new Farm.Results() {
      @Override
      public void done(int index, byte[] result) {
        outcomes.add(index + " " + text(result).replace(LARGE, "large"));
      }

      @Override
      public void failed(int index, String cause) {
        outcomes.add(index + " failed: " + cause);
      }
    };
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
