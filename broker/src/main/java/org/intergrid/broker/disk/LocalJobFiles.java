package org.intergrid.broker.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.broker.language.JobFiles;
import org.intergrid.broker.text.SourceText;

/** Finds the files that a job file names: beside it, or else in the working folder. */
public final class LocalJobFiles implements JobFiles.Includes {
  private final Path folder;
  private final Map<String, Path> included = new LinkedHashMap<>();

  public LocalJobFiles(Path folder) {
    this.folder = folder;
  }

  /** For the files that this job file names. */
  public static LocalJobFiles beside(Path file) {
    return new LocalJobFiles(file.resolveSibling(""));
  }

  /** Reads a description. The exception's message is the cause alone. */
  public static SourceText source(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IOException(Files.exists(file) ? "it is a folder" : "there is no such file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return SourceText.of(file.toString(), in.readNBytes(SourceText.MAX_BYTES + 1));
    } catch (AccessDeniedException e) {
      throw new IOException("permission denied", e);
    }
  }

  /** Where a path leads, whether or not anything is there. */
  public Path locate(String path) throws IOException {
    try {
      Path beside = folder.resolve(path);
      return Files.exists(beside) || !Files.exists(Path.of(path)) ? beside : Path.of(path);
    } catch (InvalidPathException e) {
      throw new IOException("it is not a path on this system", e);
    }
  }

  @Override
  public SourceText read(String path) throws IOException {
    Path file = locate(path);
    SourceText source = source(file);
    included.put(path, file);
    return source;
  }

  /** Those read so far, by the paths that named them. */
  public Map<String, Path> included() {
    return Collections.unmodifiableMap(included);
  }
}
