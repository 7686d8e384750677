package org.intergrid.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Processes that the product has started. */
public final class Processes {
  private Processes() {}

  public static boolean isRunning(long pid) {
    // An orphan stays as a zombie where nothing reaps it, but it no longer has a command.
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  public static void awaitEnd(long pid) {
    Await.until("process " + pid + " has ended", () -> !isRunning(pid));
  }

  /** Whether a program is on the PATH. */
  public static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
  }
}
