package org.intergrid.server.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.intergrid.broker.language.Locations;
import org.intergrid.protocol.rules.SandboxNames;

/**
 * A path on this machine that a job's file names for an output.
 *
 * @param creation as the API spells it
 */
record LocalTarget(Path path, String creation) {
  /** As under {@code cp}, a target that is a folder gets the file in it. */
  static LocalTarget of(Path base, String target, String file, String creation) throws IOException {
    if (target.contains("$")) {
      throw new IOException("it has a variable that only the job's script knows");
    }
    Path path = base.resolve(target).normalize();
    String name = Locations.lastPart(SandboxNames.check(file));
    return new LocalTarget(Files.isDirectory(path) ? path.resolve(name) : path, creation);
  }

  /** Returns false if a file is there that may not be overwritten. */
  boolean write(InputStream contents, long sizeBytes) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      // A move would put a plain file in the place of a pipe, or of a device such as /dev/null.
      try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.WRITE)) {
        if (contents.transferTo(out) != sizeBytes) {
          throw new IOException("it arrived cut short");
        }
      }
      return true;
    }
    Path folder = path.toAbsolutePath().resolveSibling(".");
    Path whole =
        Downloads.save(contents, sizeBytes, folder.normalize(), ".intergrid-" + UUID.randomUUID());
    try {
      switch (creation) {
        case "append" -> {
          try (OutputStream out =
              Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            Files.copy(whole, out);
          }
        }
        case "dont-overwrite" -> Files.move(whole, path);
        default -> overwriteWith(whole);
      }
      return true;
    } catch (FileAlreadyExistsException kept) {
      return false;
    } finally {
      Files.deleteIfExists(whole);
    }
  }

  /** A move would replace a link, and leave the file that the link names as it was. */
  private void overwriteWith(Path whole) throws IOException {
    if (Files.isSymbolicLink(path)) {
      try (OutputStream out = Files.newOutputStream(path)) {
        Files.copy(whole, out);
      }
    } else {
      Files.move(whole, path, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
