package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own decisions, in a mock checkout whose Maven and Java are scripts. */
class LauncherTest {
  @TempDir Path folder;
  private Path checkout;
  private Path source;
  private final Map<String, String> variables = new HashMap<>();

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("a checkout");
    script(checkout.resolve("intergrid"), Files.readString(Checkout.ROOT.resolve("intergrid")));
    source = write(checkout.resolve("cli/src/main/A.java"), "");
    write(checkout.resolve("cli/pom.xml"), "");
    write(checkout.resolve("pom.xml"), "");
    script(folder.resolve("bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit 7\n");
    script(
        folder.resolve("bin/mvn"),
        """
        #!/bin/sh
        echo noise; echo built >>builds
        [ ! -e broken ] && mkdir -p cli/target/lib && touch cli/target/lib/intergrid-cli.jar
        """);
    variables.put("JAVA_HOME", folder.toString());
    variables.put("JAVA_OPTS", "");
    variables.put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static void script(Path file, String text) throws IOException {
    Files.setPosixFilePermissions(write(file, text), PosixFilePermissions.fromString("rwx------"));
  }

  private Invocation launch() {
    return Invocation.ofProgram(folder, variables, checkout.resolve("intergrid"), "run", "a b *");
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  /** Puts the last build well into the past, and the sources before it. */
  private void letTimePass() throws IOException {
    try (Stream<Path> files = Files.walk(checkout)) {
      for (Path file : files.toList()) {
        long atMs = file.toString().endsWith(".jar") ? 2_000_000 : 1_000_000;
        Files.setLastModifiedTime(file, FileTime.fromMillis(atMs));
      }
    }
  }

  @Test
  void buildsOnlyWhatIsMissingOrStaleAndOnlyToStandardError() throws IOException {
    Invocation first = launch();
    assertThat(first.status()).isEqualTo(7);
    assertThat(first.out()).endsWith("run\na b *\n").doesNotContain("noise");
    assertThat(first.err()).contains("noise");

    assertThat(launch().err()).isEmpty();
    assertThat(builds()).isEqualTo(1);

    letTimePass();
    Files.writeString(source, "changed");
    launch();
    assertThat(builds()).isEqualTo(2);

    letTimePass();
    Files.delete(source);
    launch();
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void enlargesTheFirstHeapOnlyOnAModestHost() throws IOException {
    // A container's limit would otherwise stand for the mock host's size.
    Path launcher = checkout.resolve("intergrid");
    script(launcher, Files.readString(launcher).replace("/sys/fs/cgroup/", "absent/"));

    // So many pages of so many bytes are 16 GiB, and then 256 GiB.
    script(folder.resolve("bin/getconf"), "#!/bin/sh\necho 131072\n");
    assertThat(launch().out()).contains("InitialRAMPercentage");
    script(folder.resolve("bin/getconf"), "#!/bin/sh\necho 524288\n");
    assertThat(launch().out()).doesNotContain("InitialRAMPercentage");
    script(folder.resolve("bin/getconf"), "#!/bin/sh\nexit 1\n");
    assertThat(launch().out()).endsWith("run\na b *\n").doesNotContain("InitialRAMPercentage");
  }

  @Test
  void twoAtOnceBuildOnce() throws IOException {
    CompletableFuture<Invocation> other = CompletableFuture.supplyAsync(this::launch);

    assertThat(List.of(launch().status(), other.join().status())).containsOnly(7);
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aFailedBuildExitsWithThreeAndIsTriedAgain() throws IOException {
    Path broken = write(checkout.resolve("broken"), "");
    assertThat(launch().status()).isEqualTo(3);

    Files.delete(broken);
    assertThat(launch().status()).isEqualTo(7);
  }

  @Test
  void takesOverTheLockOfABuildThatWasKilled() throws IOException {
    String gone = Invocation.ofProgram(folder, Map.of(), "sh", "-c", "echo $$").out().strip();
    Path target = Files.createDirectories(checkout.resolve("target"));
    Files.createSymbolicLink(target.resolve("launcher.lock"), Path.of(gone));

    assertThat(launch().status()).isEqualTo(7);
  }

  @Test
  void goesOnWithoutALockWhereNoLinkCanBeMade() throws IOException {
    // A launcher that kept trying would never end, so this ends it.
    script(
        folder.resolve("bin/ln"),
        """
        #!/bin/sh
        echo >>"$0.calls"
        [ "$(wc -l <"$0.calls")" -lt 50 ] || kill "$PPID"
        exit 1
        """);

    assertThat(launch().status()).isEqualTo(7);
  }

  @Test
  void worksThroughALinkAndLetsJavaOptsChooseTheCollector() throws IOException {
    Path link =
        Files.createSymbolicLink(folder.resolve("bin/ig"), Path.of("../a checkout/intergrid"));
    variables.put("JAVA_OPTS", "-Xmx1g -XX:+UseG1GC");

    assertThat(Invocation.ofProgram(folder, variables, link, "run").out().lines())
        .containsSubsequence("-Xmx1g", "-XX:+UseG1GC", "-jar", "run")
        .doesNotContain("-XX:+UseSerialGC");
  }

  @Test
  void aReleaseArchivesTheClassesOfNodesOnceItIsAskedForSome() throws IOException {
    Path launcher = folder.resolve("release/bin/intergrid");
    script(launcher, Files.readString(checkout.resolve("intergrid")));
    write(folder.resolve("release/lib/intergrid-cli.jar"), "");
    Path calls = folder.resolve("calls");
    script(folder.resolve("bin/java"), "#!/bin/sh\necho \"$*\" >>'" + calls + "'\n");
    List<Long> rehearsedNodes = new ArrayList<>();
    for (String flag : List.of("--seed=1", "--nodes=3", "--seed=1", "--nodes=3")) {
      Invocation.ofProgram(folder, variables, launcher, "run", "a.yaml", flag);
      rehearsedNodes.add(
          Files.readAllLines(calls).stream().filter(call -> call.contains("--nodes 2")).count());
    }
    assertThat(rehearsedNodes).containsExactly(0L, 1L, 1L, 1L);
  }
}
