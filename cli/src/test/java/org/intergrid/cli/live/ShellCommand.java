package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.intergrid.testing.Await;
import org.intergrid.text.ShellWords;

/** Shell commands in a folder, with the packaged command as {@code intergrid}. */
final class ShellCommand implements AutoCloseable {
  private final Process process;
  private final Path output;

  private ShellCommand(Path folder, String script) throws IOException {
    output = Files.createTempFile(folder, "shell", ".txt");
    process =
        new ProcessBuilder(
                "sh",
                "-ec",
                script.replace("intergrid ", ShellWords.quote(ServeProcess.command()) + " "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
  }

  /** Runs a script, which must succeed, and returns what it printed. */
  static String run(Path folder, String script) throws Exception {
    try (ShellCommand shell = new ShellCommand(folder, script)) {
      assertThat(shell.process.waitFor(ServeProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as(shell.output())
          .isTrue();
      assertThat(shell.process.exitValue()).as(shell.output()).isZero();
      return shell.output();
    }
  }

  /** Starts one command that stays, and returns once it has printed some text. */
  static ShellCommand start(Path folder, String command, String awaited) throws Exception {
    ShellCommand shell = new ShellCommand(folder, "exec " + command.strip());
    try {
      Await.until(
          "it prints " + awaited,
          () -> shell.output().contains(awaited) || !shell.process.isAlive());
      assertThat(shell.process.isAlive()).as(shell.output()).isTrue();
      return shell;
    } catch (Exception | AssertionError e) {
      shell.close();
      throw e;
    }
  }

  String output() throws IOException {
    return Files.readString(output);
  }

  /** SIGTERM. */
  void stop() {
    process.destroy();
    process.onExit().join();
  }

  /** {@code kill -9}. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
