package org.intergrid.drivers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.drivers.Site.job;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.ServiceExited;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A program that cannot be started has a cause that names it. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class StartFaultsTest {
  // No kernel runs these: one is for SPARC, and has no segments either.
  private static final String FOREIGN =
      "\177ELF\2\2\1" + "\0".repeat(9) + "\0\2\0\2" + "\0".repeat(60);
  private static final String WINDOWS = "MZ\0\0" + "\0".repeat(60);

  private static final Map<String, String> CAUSES =
      Map.of(
          "#!/bin/absent -f\necho",
          "the interpreter '/bin/absent' of '%s' is not on the machine",
          "#!/usr/bin/env absent\necho",
          "the interpreter 'absent' of '%s' is not on the machine's PATH",
          "#!/etc/passwd\necho",
          "the interpreter '/etc/passwd' of '%s' is not executable",
          "#!/bin/sh\r\necho\r\n",
          "the #! line of '%s' ends in a carriage return (CRLF); save the file with Unix line endings",
          "#!/usr/bin/env sh\r\n",
          "the #! line of '%s' ends in a carriage return (CRLF); save the file with Unix line endings",
          "#!/bin/sh\nexit 127",
          "",
          "#!/bin/sh\necho no >&2; exit 3",
          "",
          FOREIGN,
          "'%s' is built for another machine, SPARC",
          WINDOWS,
          "'%s' is built for another machine, Windows");

  private int leases;

  @TempDir Path root;
  private Site site;

  @BeforeEach
  void open() {
    site = new Site(root, "process", Map.of());
  }

  @AfterEach
  void close() throws Exception {
    site.close();
  }

  private String cause(Service.Builder job) throws Exception {
    String id = "lease " + leases++;
    ServiceExited exit = site.run(id, job);
    site.stop(id);
    return exit.getOutput().getStartFault();
  }

  private Path install(String name, String text, String mode) throws IOException {
    Path file = Files.writeString(root.resolve(name), text, ISO_8859_1);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  @Test
  void aProgramAmongTheInputs() throws Exception {
    for (var known : CAUSES.entrySet()) {
      var job = job("run me");
      job.getSandboxBuilder().addInputs(site.input("run me", known.getKey())).setStderr("err");
      assertThat(cause(job)).isEqualTo(known.getValue().formatted("run me"));
    }
  }

  @Test
  void aProgramOfTheMachinesBehindTheBrokersShell() throws Exception {
    for (var known : CAUSES.entrySet()) {
      String file = install("it's " + leases, known.getKey(), "rwx------").toString();
      assertThat(cause(job("/bin/sh", "-c", "true && exec \"$@\"", "sh", file)))
          .isEqualTo(known.getValue().formatted(file));
    }
  }

  @Test
  void bashsWordsAreUnderstoodToo() throws Exception {
    assumeTrue(Files.exists(Path.of("/bin/bash")), "it needs bash");
    for (var known : CAUSES.entrySet()) {
      var job = job("/bin/sh", "-c", "exec /bin/bash -c 'exec \"$@\"' bash \"$@\"", "sh", "./run");
      job.getSandboxBuilder()
          .addInputs(site.input("run", known.getKey()).toBuilder().setExecutable(true));
      assertThat(cause(job)).isEqualTo(known.getValue().formatted("run"));
    }
  }

  @Test
  void aProgramThatIsMissingOrNotExecutable() throws Exception {
    assertThat(cause(job("absent")))
        .isEqualTo("the program 'absent' is not among the input files or on the machine's PATH");
    assertThat(cause(job("/opt/absent")))
        .isEqualTo("the program '/opt/absent' is not on the machine");
    Path plain = install("plain", "#!/bin/sh", "rw-------");
    assertThat(cause(job(plain.toString())))
        .isEqualTo("the program '" + plain + "' is not executable");
    install("tool", "#!/bin/absent\n", "rwx------");
    assertThat(cause(job("tool").putEnvironment("PATH", root.toString())))
        .contains("'/bin/absent' of 'tool'");
    assertThat(cause(job("sh", "-c", "absent"))).contains("absent: ", "not found");
  }

  @Test
  void aServiceThatIsNotAwaitedFailsItsLeaseWithTheCause() throws Exception {
    site.start("a");
    site.deploy("a", job("/opt/absent").setAwaited(false));
    assertThat(site.failure())
        .isEqualTo(
            "service 'job' exited with 127: the program '/opt/absent' is not on the machine");
  }

  @Test
  void nothingOutsideIsReadForAConfinedJobOrThroughALink() throws Exception {
    Path secret = install("secret", "#!/bin/secret\n", "rwx------");
    var linked = job("sh", "-c", "rm -r logs; ln -s \"$0\" logs; exit 127", root.toString());
    linked.getSandboxBuilder().setStderr("logs/secret");
    assertThat(cause(linked)).isEmpty();
    try (Site confined = new Site(root.resolve("confined"), "process", Map.of("wrapper", "env"))) {
      assertThat(confined.run("a", job(secret.toString())).getOutput().getStartFault())
          .endsWith("or its interpreter is missing");
    }
  }
}
