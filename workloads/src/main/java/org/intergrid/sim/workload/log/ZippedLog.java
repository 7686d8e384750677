package org.intergrid.sim.workload.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;

/** The one log in a zip archive. Folders, read-me files and what macOS adds are passed over. */
final class ZippedLog extends InputStream {
  private static final Pattern CLUTTER =
      Pattern.compile("(?i)__MACOSX/.*|.*/|(.*/)?(\\.|readme|licen[cs]e)[^/]*");

  private final String file;
  private final ZipInputStream zip;
  private final String entry;

  ZippedLog(String file, InputStream in) throws IOException {
    this.file = file;
    zip = new ZipInputStream(in, ISO_8859_1);
    String first = nextLog();
    if (first == null) {
      throw new BadInput(file, 0, "is a zip archive with no log in it");
    }
    if (first.matches("\\[Content_Types].xml|mimetype|(_rels|docProps|xl)/.*")) {
      throw new BadInput(file, 0, "is a workbook; save its sheet as text");
    }
    entry = first;
  }

  private @Nullable String nextLog() throws IOException {
    try {
      long skippable = TraceLimits.EXPANSION_FREE_BYTES;
      for (ZipEntry next = zip.getNextEntry(); next != null; next = zip.getNextEntry()) {
        if (!CLUTTER.matcher(next.getName()).matches()) {
          return next.getName();
        }
        skippable -= zip.skip(skippable);
        if (skippable == 0) {
          throw new BadInput(file, 0, "holds large files that are not logs; unpack the log");
        }
      }
      return null;
    } catch (IllegalArgumentException e) {
      throw new ZipException("an entry's name is not valid text");
    }
  }

  @Override
  public int read() throws IOException {
    return checked(zip.read());
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    return checked(zip.read(into, from, length));
  }

  private int checked(int result) throws IOException {
    String another = result < 0 ? nextLog() : null;
    if (another != null) {
      throw new BadInput(
          file,
          0,
          "holds more than one file, "
              + UnreadableRecord.quote(entry)
              + " and "
              + UnreadableRecord.quote(another)
              + "; unpack the one you want");
    }
    return result;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
