package org.intergrid.sim.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.intergrid.protocol.CouldNotFinish;

/**
 * The file that lets a sweep be resumed. A line is added as each run ends: its checksum, a key that
 * names everything the result depends on, and the result, with tabs between them. Nothing is ever
 * removed, so a forgotten {@code --resume} loses no work.
 */
final class FinishedRuns implements AutoCloseable {
  static final String NAME = "finished-runs.log";

  private final Path file;
  private final OutputStream out;

  FinishedRuns(Path folder) {
    file = folder.resolve(NAME);
    try {
      out = new FileOutputStream(file.toFile(), true);
      // A killed sweep may have left half a line.
      out.write('\n');
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * The results under these keys that have the wanted groups. A damaged line is passed over, so
   * that its run is done again.
   */
  Map<String, RunResult> find(Set<String> keys, GroupChoice groups) {
    Map<String, RunResult> found = new HashMap<>();
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] parts = line.split("\t", 3);
        if (parts.length == 3
            && keys.contains(parts[1])
            && parts[0].equals(checksum(parts[1], parts[2]))) {
          RunResult run = RunResult.fromBytes(parts[2].getBytes(UTF_8));
          if (groups.isServedBy(run)) {
            found.put(parts[1], run.without(groups.unwanted(run)));
          }
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return found;
  }

  void add(String key, RunResult result) {
    String json = new String(result.toBytes(), UTF_8);
    try {
      out.write((checksum(key, json) + "\t" + key + "\t" + json + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static String checksum(String key, String json) {
    CRC32 crc = new CRC32();
    crc.update((key + json).getBytes(UTF_8));
    return Long.toHexString(crc.getValue());
  }

  private CouldNotFinish failure(IOException e) {
    return new CouldNotFinish(
        file + ": could not be kept: " + e.getMessage() + "; mend that, then use --resume", e);
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
