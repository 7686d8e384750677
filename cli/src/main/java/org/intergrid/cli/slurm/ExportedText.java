package org.intergrid.cli.slurm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.intergrid.protocol.BadInput;
import org.intergrid.text.TextFiles;

/** Reads one of the small text files that describe a cluster. */
final class ExportedText {
  static final int MOST_BYTES = 16 << 20;

  private ExportedText() {}

  static String read(Path file) {
    String name = file.toString();
    if (Files.isDirectory(file)) {
      throw new BadInput(name, 0, "is a folder; name a file in it");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadInput(name, 0, "is over 16 MiB, the most that is read of such a file");
      }
      // Files that were joined may each have brought a byte-order mark.
      String text = TextFiles.decode(bytes).replace("\uFEFF", "").replaceAll("\\p{Z}", " ");
      if (text.indexOf('\0') >= 0) {
        throw new BadInput(name, 0, "is not text; if it is compressed, unpack it");
      }
      return text;
    } catch (NoSuchFileException e) {
      throw new BadInput(name, 0, "there is no such file");
    } catch (AccessDeniedException e) {
      throw new BadInput(name, 0, "cannot be opened; check its permissions");
    } catch (IOException e) {
      throw new BadInput(name, 0, "cannot be read: " + e.getMessage());
    }
  }
}
