package org.intergrid.sim.scenario.programs;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/** Drains a program's standard error, so that it never blocks, and keeps the end of it. */
final class StderrTail {
  private static final int MOST_BYTES = 4096;
  private static final int MOST_LINES = 20;
  private static final long PATIENCE_MS = 2000;

  private final Thread thread;
  private final @Nullable PrintStream copy;
  private volatile byte[] kept = new byte[0];

  /** All that it reads also goes to {@code copy}, if there is one. */
  StderrTail(InputStream stderr, @Nullable PrintStream copy) {
    this.copy = copy;
    thread = new Thread(() -> drain(stderr), "intergrid-program-stderr");
    thread.setDaemon(true);
    thread.start();
  }

  private void drain(InputStream stderr) {
    byte[] chunk = new byte[MOST_BYTES];
    try (stderr) {
      for (int count = stderr.read(chunk); count >= 0; count = stderr.read(chunk)) {
        byte[] before = kept;
        int old = Math.min(before.length, MOST_BYTES - count);
        byte[] after = new byte[old + count];
        System.arraycopy(before, before.length - old, after, 0, old);
        System.arraycopy(chunk, 0, after, old, count);
        kept = after;
        if (copy != null) {
          copy.write(chunk, 0, count);
          copy.flush();
        }
      }
    } catch (IOException e) {
      // The pipe closes when the program is killed.
    }
  }

  /** Once the program is dead, waits until its last words have been copied. */
  void awaitCopied() {
    if (copy != null) {
      awaitEnd();
    }
  }

  private void awaitEnd() {
    try {
      thread.join(PATIENCE_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** For the end of a message, once the program is dead. It is empty if nothing was printed. */
  String describe() {
    awaitEnd();
    List<String> lines = new String(kept, StandardCharsets.UTF_8).stripTrailing().lines().toList();
    StringBuilder text = new StringBuilder(lines.isEmpty() ? "" : "\nIts standard error ends:");
    for (String line : lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size())) {
      text.append("\n  ").append(Figures.printable(line.replace("\t", "  ")));
    }
    return text.toString();
  }
}
