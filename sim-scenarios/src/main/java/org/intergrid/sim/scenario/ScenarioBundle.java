package org.intergrid.sim.scenario;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A scenario with its logs and plug-ins in one zip file, for a host that has no copy of them. Each
 * file keeps its absolute path inside the zip, so the scenario's own paths lead to it there.
 */
public final class ScenarioBundle {
  private static final String ARGUMENTS = ".intergrid-arguments";
  private static final String SEPARATOR = "\0";

  private ScenarioBundle() {}

  /** Packs a scenario with the logs that it replays. */
  public static byte[] pack(ScenarioSource source, Collection<Path> logs) throws IOException {
    Map<String, Path> files = new LinkedHashMap<>();
    files.put(entryOf(source.file()), source.file());
    source.plugins().forEach(jar -> files.put(entryOf(jar), jar));
    logs.forEach(log -> files.put(entryOf(log), log));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(ARGUMENTS));
      zip.write(String.join(SEPARATOR, source.toArguments()).getBytes(StandardCharsets.UTF_8));
      for (Map.Entry<String, Path> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        Files.copy(file.getValue(), zip);
      }
    }
    return bytes.toByteArray();
  }

  private static String entryOf(Path file) {
    return file.toAbsolutePath().normalize().toString().substring(1);
  }

  /**
   * The scenario in a bundle that was saved to a file. The bundle stays open, and plug-ins are
   * copied into its folder. The source is for this JVM only.
   */
  public static ScenarioSource open(Path bundle) throws IOException {
    FileSystem zip = FileSystems.newFileSystem(bundle);
    ScenarioSource packed =
        ScenarioSource.fromArguments(
            List.of(Files.readString(zip.getPath(ARGUMENTS)).split(SEPARATOR)));
    List<Path> plugins = new ArrayList<>();
    for (Path jar : packed.plugins()) {
      Path folder = Files.createTempDirectory(bundle.toAbsolutePath().getParent(), "plugin-");
      plugins.add(Files.copy(zip.getPath(entryOf(jar)), folder.resolve("plugin.jar")));
    }
    Path file = zip.getPath("/" + entryOf(packed.file()));
    return new ScenarioSource(
        file, packed.sets(), packed.alternative(), packed.seed(), plugins, packed.programs());
  }
}
