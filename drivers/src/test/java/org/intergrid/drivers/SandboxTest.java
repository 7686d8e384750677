package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.drivers.Site.job;
import static org.intergrid.testing.Await.until;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SandboxTest {
  /** Each would do something, or fall apart, if a shell or a batch system read it. */
  static final List<String> AWKWARD =
      List.of(
          "two words",
          "",
          "it's",
          "\"",
          "$(touch made)",
          "`id`",
          "$HOME",
          "*",
          "; exit 7",
          "\\",
          "%s",
          "a\n#SBATCH --time=1\nb",
          "é✓",
          "-n");

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(root, "process", Map.of("max-input", "1000", "max-output", "1000"));
  }

  @AfterEach
  void close() throws Exception {
    site.close();
  }

  /** Runs a program that comes in its sandbox, on a lease that has started. */
  static void checkRoundTrip(Site site, String id) throws Exception {
    String program =
        """
        #!/bin/sh
        printf '<%s>' "$@" "$ODD"
        mkdir results; tr a-z A-Z >results/upper.txt; cp data/b.txt b.dat
        echo warning >&2; exit 5
        """;
    Service.Builder job = job("run me.sh").addAllCommand(AWKWARD).putEnvironment("ODD", "'$x\n");
    job.getSandboxBuilder()
        .addInputs(site.input("run me.sh", program))
        .addInputs(site.input("a.txt", "quiet"))
        .addInputs(site.input("./data/b.txt", "bee"))
        .setStdin("a.txt")
        .setStdout("logs/std'out")
        .setStderr("err")
        .addAllOutputs(List.of("results", "*.dat", "made"));
    site.deploy(id, job);
    ServiceExited exit = site.expect(ServiceExited.class);

    assertThat(exit.getExitCode()).isEqualTo(5);
    assertThat(site.output(exit))
        .isEqualTo(
            Map.of(
                "logs/std'out", "<" + String.join("><", AWKWARD) + "><'$x\n>",
                "err", "warning\n",
                "results/upper.txt", "QUIET",
                "b.dat", "bee"));
    assertThat(exit.getOutput().getProblemsList()).containsExactly("no file matches 'made'");
  }

  @Test
  void filesGoInAndComeBackAndArgumentsStayArguments() throws Exception {
    site.start("g/s#1 $(x)'");
    checkRoundTrip(site, "g/s#1 $(x)'");
  }

  @Test
  void bothStreamsMayShareAFile() throws Exception {
    var job = job("sh", "-c", "echo one; echo two >&2; echo three");
    job.getSandboxBuilder().setStdout("all").setStderr("./all");
    assertThat(site.output(site.run("a", job))).isEqualTo(Map.of("all", "one\ntwo\nthree\n"));
  }

  private String refusal(String id, Sandbox.Builder sandbox) throws Exception {
    site.start(id);
    site.deploy(id, job("true").setSandbox(sandbox));
    return site.failure();
  }

  @Test
  void noNameLeavesTheFolder() throws Exception {
    Path outside = root.resolve("outside");
    assertThat(refusal("a", Sandbox.newBuilder().addInputs(site.input("x/../../up", ""))))
        .contains("leaves the job's folder");
    assertThat(refusal("b", Sandbox.newBuilder().setStdout(outside.toString())))
        .contains("is absolute");
    assertThat(refusal("c", Sandbox.newBuilder().addOutputs("../*"))).contains("leaves");
    assertThat(outside).doesNotExist();
  }

  @Test
  void noLinkIsFollowedInCollectingOrInDeleting() throws Exception {
    Path secret = Files.createDirectory(root.resolve("private")).resolve("secret");
    Files.writeString(secret, "x");
    String links = "ln -s \"$1/secret\" file; ln -s \"$1\" folder; mkfifo pipe";
    var job = job("sh", "-c", links, "sh", secret.getParent().toString());
    job.getSandboxBuilder().addAllOutputs(List.of("file", "folder/secret", "folder", "pipe"));
    ServiceExited exit = site.run("a", job);
    assertThat(exit.getOutput().getFilesList()).isEmpty();
    assertThat(exit.getOutput().getProblemsList()).hasSize(4);

    job.setCommand(2, "cd ..; rmdir work; ln -s \"$1\" work").getSandboxBuilder().addOutputs("*");
    assertThat(site.run("b", job).getOutput().getFilesList()).isEmpty();
    site.stop("a");
    site.stop("b");
    until("both are removed", () -> site.leaseFolders().isEmpty());
    assertThat(secret).hasContent("x");
  }

  @Test
  void inputsMustBeWhatTheyClaimAndWithinTheQuota() throws Exception {
    var big = site.input("big", "x".repeat(1001));
    assertThat(refusal("a", Sandbox.newBuilder().addInputs(big))).contains("quota of 1000 bytes");
    assertThat(refusal("b", Sandbox.newBuilder().addInputs(big.toBuilder().setSizeBytes(5))))
        .contains("another size or digest");
    var absent = big.toBuilder().setSizeBytes(5).setDigest("../lock");
    assertThat(refusal("c", Sandbox.newBuilder().addInputs(absent)))
        .contains("not in the file store");
  }

  @Test
  void outputPastTheQuotaIsLeftAndNamed() throws Exception {
    var job = job("sh", "-c", "head -c 600 /dev/zero | tee a >b; echo c >c");
    job.getSandboxBuilder().addOutputs("*");
    ServiceExited exit = site.run("a", job);
    assertThat(site.output(exit)).containsOnlyKeys("a", "c");
    assertThat(exit.getOutput().getProblemsList())
        .containsExactly("'b' would pass the quota of 1000 bytes");
    job.getSandboxBuilder().setMaxOutputBytes(10);
    assertThat(site.output(site.run("b", job))).containsOnlyKeys("c");
  }

  @Test
  void ofTooManyFilesTheStreamsComeFirst() throws Exception {
    var job = job("sh", "-c", "seq 1000 1600 | xargs touch; echo done");
    job.getSandboxBuilder().setStdout("out").addOutputs("1*");
    ServiceExited exit = site.run("a", job);
    assertThat(site.output(exit)).hasSize(500).containsEntry("out", "done\n").containsKey("1498");
    assertThat(exit.getOutput().getProblemsList())
        .containsExactly("only the first 500 files were brought back");
  }

  @Test
  void aLeaseThatFillsTheDiskIsEnded() throws Exception {
    var limits = Map.of("max-disk", "50kB", "report-period", "100ms");
    try (Site small = new Site(root.resolve("small"), "process", limits)) {
      small.start("a");
      small.deploy("a", job("sh", "-c", "head -c 60000 /dev/zero >big; sleep 600"));
      assertThat(small.failure()).contains("quota of 50000 bytes");
    }
  }

  @Test
  void theStoreKeepsNothingOfARefusedFileAndPrunesTheRest() throws Exception {
    assertThatThrownBy(() -> site.files.put(new ByteArrayInputStream(new byte[3]), 2))
        .isInstanceOf(FileStore.TooLarge.class);
    assertThat(root.resolve("files")).isEmptyDirectory();
    String kept = site.input("a", "abc").getDigest();
    String pruned = site.input("b", "def").getDigest();
    assertThat(kept).startsWith("ba7816bf8f01cfea");

    site.files.prune(Set.of(kept), Instant.now().plusSeconds(60));
    assertThat(site.files.size(kept)).hasValue(3);
    assertThatThrownBy(() -> site.files.open(pruned)).isInstanceOf(NoSuchFileException.class);
  }
}
