package org.intergrid.drivers.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.drivers.host.Disk;

/** A file store in one folder, which several threads and processes may share. */
public final class FolderFileStore implements FileStore {
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");
  private final Path folder;

  public FolderFileStore(Path folder) {
    this.folder = folder;
  }

  @Override
  public Stored put(InputStream contents, long maxBytes) throws IOException {
    Path draft = Files.createTempFile(Files.createDirectories(folder), "incoming-", "");
    try {
      var sha256 = DigestUtils.getSha256Digest();
      long sizeBytes = 0;
      try (OutputStream out = Files.newOutputStream(draft)) {
        byte[] buffer = new byte[1 << 16];
        for (int read = contents.read(buffer); read >= 0; read = contents.read(buffer)) {
          sizeBytes += read;
          if (sizeBytes > maxBytes) {
            throw new TooLarge(maxBytes);
          }
          sha256.update(buffer, 0, read);
          out.write(buffer, 0, read);
        }
      }
      String digest = HexFormat.of().formatHex(sha256.digest());
      Disk.commit(draft, folder.resolve(digest));
      return new Stored(digest, sizeBytes);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public InputStream open(String digest) throws IOException {
    return Files.newInputStream(path(digest));
  }

  /** Where the contents are, or would be. */
  public Path path(String digest) throws NoSuchFileException {
    if (!DIGEST.matcher(digest).matches()) {
      throw new NoSuchFileException(digest, null, "not a SHA-256 digest");
    }
    return folder.resolve(digest);
  }

  /** Empty if nothing has that digest. */
  public OptionalLong size(String digest) {
    try {
      return OptionalLong.of(Files.size(path(digest)));
    } catch (IOException absent) {
      return OptionalLong.empty();
    }
  }

  /** Deletes what was last put before a time, abandoned uploads included, unless it is listed. */
  public void prune(Set<String> keep, Instant olderThan) throws IOException {
    for (Path file : Disk.list(folder)) {
      if (!keep.contains(file.getFileName().toString())
          && Disk.isOlderThan(file, olderThan.toEpochMilli())) {
        Files.deleteIfExists(file);
      }
    }
  }
}
