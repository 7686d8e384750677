package org.intergrid.server.client;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Saves a file that a server sends, under a name that the server may have chosen. */
final class Downloads {
  private Downloads() {}

  /** The file appears only once it is whole, and never outside the folder. */
  static Path save(InputStream in, long sizeBytes, Path folder, String name) throws IOException {
    Path target = folder.resolve(name);
    if (File.separatorChar != '/' && (name.contains(File.separator) || name.contains(":"))) {
      throw new IOException("its name would be a path on this system");
    }
    Path parent = Files.createDirectories(folder);
    for (int i = 0; i < Path.of(name).getNameCount() - 1; i++) {
      parent = parent.resolve(Path.of(name).getName(i));
      if (Files.isSymbolicLink(parent)) {
        throw new IOException(parent + " is a link, which could lead out of the folder");
      }
      Files.createDirectories(parent);
    }
    Path draft = parent.resolve(".intergrid-" + UUID.randomUUID() + ".part");
    try {
      if (Files.copy(in, draft) != sizeBytes) {
        throw new IOException("it arrived cut short");
      }
      return Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
