package org.intergrid.sim.workload.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.intergrid.protocol.BadInput;
import org.intergrid.text.TextFiles;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** A log's text as bytes that extend ASCII, whatever packing and encoding it was saved in. */
public final class LogFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 15;
  private static final int TAR_MARK_AT = 257;

  private final String name;
  private long storedBytes;
  private InputStream in;
  private long textBytes;

  public LogFile(Path file) throws IOException {
    name = file.toString();
    if (Files.size(file) > TraceLimits.TEXT_BYTES) {
      throw tooLarge();
    }
    // Only a FileInputStream can read a pipe. It cannot read inside a zip, where a host that joined
    // a cluster has its logs.
    InputStream stored =
        file.getFileSystem().equals(FileSystems.getDefault())
            ? new FileInputStream(file.toFile())
            : Files.newInputStream(file);
    in =
        new FilterInputStream(stored) {
          @Override
          public int read(byte[] into, int from, int length) throws IOException {
            int count = super.read(into, from, length);
            storedBytes += Math.max(0, count);
            return count;
          }
        };
  }

  /** Peels off layers, each known by its first bytes, until text remains. */
  public void unwrap() throws IOException {
    for (int layers = 0; ; layers++) {
      in = new BufferedInputStream(in, BUFFER_BYTES);
      in.mark(2 * TAR_MARK_AT);
      byte[] start = in.readNBytes(2 * TAR_MARK_AT);
      in.reset();
      InputStream unpacked = unpack(new String(start, ISO_8859_1));
      if (unpacked == null) {
        Charset wide = TextFiles.wideCharset(start);
        if (wide != null) {
          in =
              ReaderInputStream.builder()
                  .setReader(new InputStreamReader(in, wide))
                  .setCharset(UTF_8)
                  .get();
        }
        return;
      }
      in = unpacked;
      if (layers == TraceLimits.PACKING_LAYERS) {
        throw new BadInput(name, 0, "is packed more than twice over; unpack it first");
      }
    }
  }

  private @Nullable InputStream unpack(String start) throws IOException {
    if (start.startsWith("\037\213")) {
      return new GZIPInputStream(in, BUFFER_BYTES);
    }
    if (start.startsWith("BZh")) {
      return RarePackings.bzip2(in);
    }
    if (start.startsWith("\3757zXZ")) {
      return RarePackings.xz(in);
    }
    if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
      return new ZippedLog(name, in);
    }
    boolean tar =
        start.startsWith("ustar\0", TAR_MARK_AT) || start.startsWith("ustar  \0", TAR_MARK_AT);
    if (tar || start.startsWith("\050\265\057\375")) {
      throw new BadInput(
          name,
          0,
          "is a " + (tar ? "tar" : "zstd") + " archive; unpack it, or use gzip, bzip2, xz or zip");
    }
    return null;
  }

  /** Reads as much as fits, and less only at the end. */
  int read(byte[] into, int from, int length) throws IOException {
    int count = in.readNBytes(into, from, length);
    textBytes += count;
    if (textBytes > TraceLimits.TEXT_BYTES) {
      throw tooLarge();
    }
    if (textBytes > TraceLimits.EXPANSION_FREE_BYTES
        && textBytes > storedBytes * TraceLimits.EXPANSION) {
      throw new BadInput(
          name,
          0,
          "decompresses to over "
              + TraceLimits.EXPANSION
              + " times its size, which is the limit; if it really is a log, unpack it first");
    }
    return count;
  }

  private BadInput tooLarge() {
    return new BadInput(
        name,
        0,
        "holds over "
            + (TraceLimits.TEXT_BYTES >> 30)
            + " GiB of text, which is the limit; split it by period");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Kept apart so that their libraries load only when a file needs them. */
  private static final class RarePackings {
    static InputStream bzip2(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(in, true);
    }

    static InputStream xz(InputStream in) throws IOException {
      return new XZInputStream(in, TraceLimits.XZ_MEMORY_KIB);
    }
  }
}
