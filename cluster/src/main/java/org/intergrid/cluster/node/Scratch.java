package org.intergrid.cluster.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.intergrid.protocol.CouldNotFinish;

/** A private temporary folder for the files that nodes are sent. */
public final class Scratch implements AutoCloseable {
  private final Path folder;

  public Scratch() {
    try {
      folder = Files.createTempDirectory("intergrid-");
    } catch (IOException e) {
      throw new CouldNotFinish("cannot make a temporary folder: " + e.getMessage(), e);
    }
    // Ctrl-C is the usual way to take a host out of a sweep, so that must remove the folder too.
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "remove-scratch"));
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // The system clears its temporary folder in time.
    }
  }
}
