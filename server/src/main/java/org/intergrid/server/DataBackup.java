package org.intergrid.server;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.journal.JournalCopy;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/**
 * A copy of all in a data folder that a restore needs.
 *
 * @param hasJournal false if the journal is in PostgreSQL
 * @param unreadable what was left out because it could not be read, as a job's own files may be
 */
public record DataBackup(boolean hasJournal, List<Path> unreadable) {
  /**
   * Writes a new private folder, which appears only when it is complete. The server may be running.
   */
  public static DataBackup write(Path data, Path out) {
    if (!Files.isReadable(data.resolve("token"))) {
      throw new BadInput(
          data.toString(),
          0,
          "has no token that you can read; name a server's --data folder, as its user");
    } else if (Files.exists(out, NOFOLLOW_LINKS)) {
      throw new BadInput(out.toString(), 0, "already exists; a backup never replaces another");
    }
    Path target = out.toAbsolutePath().normalize();
    try {
      Path parent = Files.createDirectories(Objects.requireNonNull(target.getParent()));
      if (parent.toRealPath().startsWith(data.toRealPath())) {
        throw new BadInput(out.toString(), 0, "is inside the data folder; name another place");
      }
      Path draft = Files.createTempDirectory(parent, ".incomplete-backup-");
      try {
        DataBackup backup = copy(data, draft);
        Files.move(draft, target);
        return backup;
      } finally {
        Disk.deleteTree(draft);
      }
    } catch (IOException e) {
      throw new CouldNotFinish(out + ": no backup was made: " + e, e);
    }
  }

  private static DataBackup copy(Path data, Path draft) throws IOException {
    // The journal comes first, so that each file which it names has been written by then.
    boolean hasJournal = Journal.existsIn(data.resolve("journal"));
    if (hasJournal) {
      JournalCopy.make(data.resolve("journal"), draft.resolve("journal"));
    }
    SecretFiles.create(draft.resolve("token"), Files.readString(data.resolve("token")));
    List<Path> unreadable = new ArrayList<>();
    for (String part : List.of("files", "drivers")) {
      Path to = SecretFiles.folder(draft.resolve(part));
      if (Files.exists(data.resolve(part))) {
        Path from = data.resolve(part).toRealPath();
        Files.walkFileTree(from, new TreeCopy(from, to, unreadable));
      }
    }
    force(draft);
    return new DataBackup(hasJournal, List.copyOf(unreadable));
  }

  /** A backup that has been reported must outlast a power cut. */
  private static void force(Path folder) throws IOException {
    for (Path file : contents(folder)) {
      if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        try (FileChannel channel = FileChannel.open(file)) {
          channel.force(true);
        }
      }
    }
  }

  private static List<Path> contents(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }

  /** Copies a tree that is in use. Links stay links, and sockets and pipes are left out. */
  private static final class TreeCopy extends SimpleFileVisitor<Path> {
    private final Path from;
    private final Path to;
    private final List<Path> unreadable;

    TreeCopy(Path from, Path to, List<Path> unreadable) {
      this.from = from;
      this.to = to;
      this.unreadable = unreadable;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
        throws IOException {
      Files.createDirectories(to.resolve(from.relativize(folder)));
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      try {
        if (!attributes.isOther()) {
          Files.copy(file, to.resolve(from.relativize(file)), NOFOLLOW_LINKS, COPY_ATTRIBUTES);
        }
        return FileVisitResult.CONTINUE;
      } catch (IOException e) {
        return visitFileFailed(file, e);
      }
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      if (failure instanceof AccessDeniedException) {
        unreadable.add(file);
      } else if (!(failure instanceof NoSuchFileException)) {
        throw failure;
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
