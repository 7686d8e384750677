package org.intergrid.drivers.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** File operations that a crash cannot leave half done, and that follow no link. */
public final class Disk {
  private static final int TAIL_BYTES = 400;

  private Disk() {}

  /** Writes the whole file, or leaves what was there. */
  public static void write(Path file, byte[] contents) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".draft");
    Files.deleteIfExists(draft);
    Files.write(draft, contents, StandardOpenOption.CREATE_NEW);
    commit(draft, file);
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  /** Gives a finished file its name, durably. */
  public static void commit(Path draft, Path file) throws IOException {
    sync(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    sync(file.toAbsolutePath().resolveSibling("."));
  }

  /** False for a file that has gone, since another may take its name at any moment. */
  public static boolean isOlderThan(Path file, long epochMs) throws IOException {
    try {
      return Files.getLastModifiedTime(file).toMillis() < epochMs;
    } catch (NoSuchFileException gone) {
      return false;
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  /** The end of a regular file, on one line. A workload may have written it, so little is read. */
  public static Optional<String> tail(Path file) throws IOException {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, NOFOLLOW_LINKS)) {
      ByteBuffer end = ByteBuffer.allocate(TAIL_BYTES);
      channel.read(end, Math.max(0, channel.size() - TAIL_BYTES));
      String text = new String(end.array(), 0, end.position(), UTF_8);
      return Optional.of(text.replaceAll("\\p{Cc}+", " ").strip());
    }
  }

  /** A sentence followed by the end of a log, if that says anything. */
  public static String withLog(String sentence, Path log) throws IOException {
    return sentence + tail(log).filter(end -> !end.isEmpty()).map(end -> ": " + end).orElse("");
  }

  /** A folder's entries by name; none if it is absent. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException absent) {
      return List.of();
    }
  }

  /** Shows a visitor everything in a tree but its folders. What cannot be read is skipped. */
  public static void walk(Path root, BiConsumer<Path, BasicFileAttributes> visitor)
      throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            visitor.accept(file, attributes);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException vanishedOrClosed) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** The sum of the sizes of the files below. */
  public static long sizeBytes(Path root) throws IOException {
    long[] total = {0};
    walk(root, (file, attributes) -> total[0] += attributes.size());
    return total[0];
  }

  /** Deletes a tree, even where a workload made its folders read-only. */
  public static void deleteTree(Path root) throws IOException {
    if (Files.isDirectory(root, NOFOLLOW_LINKS)) {
      if (!Files.isWritable(root) || !Files.isReadable(root) || !Files.isExecutable(root)) {
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
      }
      for (Path entry : list(root)) {
        deleteTree(entry);
      }
    }
    Files.deleteIfExists(root);
  }

  /** A failure in words. The JDK's file errors often give a path alone. */
  public static String causeOf(Exception failure) {
    String message = failure.getMessage();
    if (failure instanceof NoSuchFileException) {
      return message + ": no such file";
    } else if (failure instanceof AccessDeniedException) {
      return message + ": permission denied";
    } else if (message == null
        || (failure instanceof FileSystemException file && file.getReason() == null)) {
      return failure.toString();
    }
    return message;
  }
}
