package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.Loopback;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's commands in order, as a reader would, in a folder that looks like a checkout.
 */
@Tag("slow")
class ManualIT {
  /**
   * Builds, benchmarks, and what needs public logs, a database or other hosts. Tests of their own
   * cover those.
   */
  private static final Pattern ELSEWHERE =
      Pattern.compile(
          "mvnw?|benchmarks/|PUBLIC_DATA|sudo |--journal|--bind|--certs|--remote-nodes|serve .*--nodes");

  /**
   * These are run, from their own text or in a smaller form, by the tests of what they describe.
   */
  private static final Set<String> TESTED_APART =
      Set.of("api.md", "experiments.md", "history.md", "operations.md", "peering.md", "studies.md");

  @TempDir Path folder;

  static List<ManualPage> pages() throws IOException {
    return ManualPage.all().stream()
        .filter(page -> !TESTED_APART.contains(page.toString()) && !runnable(page).isEmpty())
        .toList();
  }

  private static List<String> runnable(ManualPage page) {
    return page.shellBlocks().stream().filter(block -> !ELSEWHERE.matcher(block).find()).toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsCommandsSucceedAndPrintWhatItQuotes(ManualPage page) throws Exception {
    for (String name : List.of("examples", "cli")) {
      Files.createSymbolicLink(folder.resolve(name), Checkout.ROOT.resolve(name));
    }
    // The real launcher would build inside this build.
    Path launcher = folder.resolve("intergrid");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec java @cli/target/quick-start.options -jar cli/target/lib/intergrid-cli.jar \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();

    Path log = folder.resolve("log.txt");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-exc", script(page))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .put(
            "PATH",
            folder
                + ":"
                + Path.of(System.getProperty("java.home"), "bin")
                + ":"
                + System.getenv("PATH"));
    Process shell = builder.start();
    try {
      assertThat(shell.waitFor(8, TimeUnit.MINUTES)).as(Files.readString(log)).isTrue();
      assertThat(shell.exitValue()).as(Files.readString(log)).isZero();
      assertThat(Files.readAllLines(log)).containsAll(page.outputLines());
    } finally {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      shell.destroyForcibly();
    }
  }

  /**
   * A server, which a reader leaves running in another terminal, goes to the background on a free
   * port.
   */
  private static String script(ManualPage page) throws IOException {
    int port = Loopback.freePort();
    String served =
        """
        $1 --port %1$d &
        server=\\$!; trap 'kill \\$server; wait \\$server || true' EXIT
        until curl -fs http://127.0.0.1:%1$d/healthz; do kill -0 \\$server; sleep 0.2; done"""
            .formatted(port);
    return String.join("", runnable(page))
        .replace(":7771", ":" + port)
        .replaceAll("(?m)^(\\S*intergrid serve [^#\\n]*).*$", served);
  }
}
