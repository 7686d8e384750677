package org.intergrid.sim.report;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32;
import org.intergrid.sim.results.files.JsonObject;
import org.intergrid.sim.results.files.StagedFiles;

/**
 * Stores the parts of a report's detail. Each goes to disk at once, as a script, since a local page
 * may load no other kind of data. If they turn out to be few, they are moved into the page. They
 * are not compressed, because that would slow the run, and give other bytes with another zlib.
 */
final class DetailParts {
  private static final String FOLDER = "report-data";
  private static final String OPENING = "reportPart(";
  private static final String CLOSING = ");\n";

  /** A multiple of three, so that only the last slice's Base64 is padded. */
  private static final int SLICE_BYTES = 3 << 14;

  private final StagedFiles files;
  private final int mostEmbedded;
  private final List<Long> checksums = new ArrayList<>();

  DetailParts(StagedFiles files, int mostEmbedded) {
    this.files = files;
    this.mostEmbedded = mostEmbedded;
  }

  void add(List<String> texts, byte[] records, int size) {
    // The page refuses a part whose checksum it does not list, such as one of another run.
    CRC32 checksum = new CRC32();
    checksum.update(records, 0, size);
    checksum.update(String.join("\n", texts).getBytes(StandardCharsets.UTF_8));
    checksums.add(checksum.getValue());
    try (OutputStream out = files.create(fileName(checksums.size()))) {
      write(out, OPENING + "[");
      new JsonObject().with("checksum", checksum.getValue()).with("texts", texts).write(out);
      write(out, ",\"");
      for (int at = 0; at < size; at += SLICE_BYTES) {
        byte[] slice = Arrays.copyOfRange(records, at, Math.min(size, at + SLICE_BYTES));
        out.write(Base64.getEncoder().encode(slice));
      }
      write(out, "\"]" + CLOSING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String fileName(int number) {
    return FOLDER + "/part-" + number + ".js";
  }

  /**
   * Writes the page's data: the run's, and either the parts or a list of their files. An earlier
   * run's parts go at the commit.
   */
  void writeWith(JsonObject run, OutputStream page) {
    files.omitOthers(FOLDER, "part-\\d+\\.js");
    List<JsonObject> beside = new ArrayList<>();
    try {
      write(page, "{\"parts\":[");
      for (int number = 1; number <= checksums.size(); number++) {
        if (checksums.size() > mostEmbedded) {
          beside.add(
              new JsonObject()
                  .with("path", fileName(number))
                  .with("checksum", checksums.get(number - 1)));
        } else {
          byte[] script = files.takeBack(fileName(number));
          write(page, number > 1 ? "," : "");
          page.write(script, OPENING.length(), script.length - OPENING.length() - CLOSING.length());
        }
      }
      write(page, "],\"run\":");
      run.with("part_files", beside).write(page);
      write(page, "}");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }
}
