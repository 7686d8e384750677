package org.intergrid.sim.results.files;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/**
 * Files that take their names in a folder only once all of them are whole. Whatever else is in the
 * folder is left alone. Every failure to write, in the streams too, is a {@link CouldNotFinish}.
 */
public final class StagedFiles implements AutoCloseable {
  private static final String PREFIX = ".intergrid-";
  private static final String SUFFIX = ".part";
  private static final AtomicLong SERIAL = new AtomicLong();

  private final Path folder;
  private final boolean folderIsNew;
  private final List<Staged> staged = new ArrayList<>();
  private final List<Path> obsolete = new ArrayList<>();
  private boolean committed;

  private record Staged(Path draft, Path target, OutputStream stream) {}

  /** Creates the folder if it is missing. */
  public StagedFiles(Path folder) {
    this.folder = folder;
    for (Path above = folder; above != null; above = above.getParent()) {
      if (Files.exists(above) && !Files.isDirectory(above)) {
        throw new BadInput(above.toString(), 0, "this is a file; give --out a folder");
      }
    }
    folderIsNew = !Files.isDirectory(folder);
    try {
      if (folderIsNew) {
        Files.createDirectories(folder);
      }
      removeAbandonedDrafts();
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  // A killed run leaves its drafts behind. Their names say which process wrote them.
  private void removeAbandonedDrafts() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (name.startsWith(PREFIX) && name.matches("\\.intergrid-\\d{1,18}-\\d+\\.part")) {
          String pid = name.substring(PREFIX.length(), name.lastIndexOf('-'));
          if (ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
            Files.deleteIfExists(file);
          }
        }
      }
    }
  }

  /**
   * A buffered stream for the file of this name, which may be in a subfolder. There is no need to
   * close it.
   */
  public OutputStream create(String name) {
    Path target = folder.resolve(name);
    Path parent = folder.resolve(name.substring(0, name.lastIndexOf('/') + 1));
    if (Files.exists(parent) && !Files.isDirectory(parent)) {
      throw new BadInput(parent.toString(), 0, "a file has this result folder's name; move it");
    }
    if (Files.isDirectory(target)) {
      throw new BadInput(target.toString(), 0, "a folder has this result file's name; move it");
    }
    long pid = ProcessHandle.current().pid();
    Path draft = folder.resolve(PREFIX + pid + "-" + SERIAL.incrementAndGet() + SUFFIX);
    try {
      OutputStream stream =
          new BufferedOutputStream(reporting(new FileOutputStream(draft.toFile()), target));
      draft.toFile().deleteOnExit();
      staged.add(new Staged(draft, target, stream));
      return stream;
    } catch (IOException e) {
      throw failure(target, e);
    }
  }

  /** The contents of a file that was created here, which is then no longer one of the set. */
  public byte[] takeBack(String name) {
    Path target = folder.resolve(name);
    Staged file =
        staged.stream().filter(each -> each.target.equals(target)).findFirst().orElseThrow();
    try {
      file.stream.close();
      byte[] contents = Files.readAllBytes(file.draft);
      Files.delete(file.draft);
      staged.remove(file);
      return contents;
    } catch (IOException e) {
      throw failure(target, e);
    }
  }

  /** A file that an earlier set may have had, and this one has not. It goes at the commit. */
  void omit(String name) {
    obsolete.add(folder.resolve(name));
  }

  /**
   * Likewise for the files of a subfolder whose names match, but for those of this set. The
   * subfolder goes too if that empties it.
   */
  public void omitOthers(String subfolder, String namePattern) {
    Path inner = folder.resolve(subfolder);
    if (!Files.isDirectory(inner)) {
      return;
    }
    try (Stream<Path> listed = Files.list(inner)) {
      List<Path> all = listed.toList();
      List<Path> ours =
          all.stream()
              .filter(
                  file ->
                      file.getFileName().toString().matches(namePattern)
                          && Files.isRegularFile(file))
              .toList();
      // Those of this set take their names after the obsolete ones have gone.
      obsolete.addAll(ours);
      if (!ours.isEmpty() && ours.size() == all.size() && !Files.isSymbolicLink(inner)) {
        obsolete.add(inner);
      }
    } catch (IOException e) {
      throw failure(inner, e);
    }
  }

  /** A stream whose failures name the file that it is meant to become. */
  public static OutputStream reporting(OutputStream file, Path target) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          file.write(bytes, offset, length);
        } catch (IOException e) {
          throw failure(target, e);
        }
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  /**
   * Gives the files their names. The one created last is missing while the others change, so a
   * folder that has it never mixes two sets.
   */
  public void commit() {
    Path at = folder;
    try {
      for (Staged file : staged) {
        at = file.target;
        file.stream.close();
      }
      if (staged.size() > 1) {
        Files.deleteIfExists(at);
      }
      for (Path file : obsolete) {
        at = file;
        Files.deleteIfExists(file);
      }
      for (Staged file : staged) {
        at = file.target;
        Path parent = file.target.getParent();
        if (parent != null && !Files.isDirectory(parent)) {
          Files.createDirectory(parent);
        }
        Files.move(file.draft, file.target, StandardCopyOption.ATOMIC_MOVE);
      }
      committed = true;
    } catch (IOException e) {
      throw failure(at, e);
    }
  }

  /** Discards the files, unless they were committed. */
  @Override
  public void close() {
    if (committed) {
      return;
    }
    for (Staged file : staged) {
      try {
        file.stream.close();
      } catch (IOException | CouldNotFinish ignored) {
        // Whatever stopped the writing has been reported, and the draft goes next.
      }
      file.draft.toFile().delete();
    }
    if (folderIsNew) {
      // This removes only an empty folder.
      folder.toFile().delete();
    }
  }

  private static CouldNotFinish failure(Path file, IOException e) {
    String cause = String.valueOf(e.getMessage());
    if (e instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (e instanceof FileSystemException system && system.getReason() != null) {
      cause = system.getReason();
    }
    return new CouldNotFinish(file + ": could not be written: " + cause, e);
  }
}
