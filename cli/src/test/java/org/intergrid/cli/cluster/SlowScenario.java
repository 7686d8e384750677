package org.intergrid.cli.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.intergrid.protocol.policy.AdmissionPolicy;

/** A lossy federation with a log and a plug-in, which crawls until its brake is released. */
final class SlowScenario {
  final Path inputs;
  final RunFolder reference;

  private final Path brake;

  /** Writes the files, and runs them in one process. */
  SlowScenario(Path folder) throws Exception {
    inputs = Files.createDirectories(folder.resolve("inputs"));
    Files.createDirectory(inputs.resolve("scenarios"));
    Files.writeString(
        inputs.resolve("log.swf"),
        IntStream.rangeClosed(1, 350)
            .mapToObj(
                n -> "%d %d -1 900 2 -1 -1 2 1200 -1 1 1 1 -1 1 1 -1 -1\n".formatted(n, n * 700))
            .collect(Collectors.joining()));
    Files.writeString(
        inputs.resolve("scenarios/paced.yaml"),
        """
        network: {loss: 2%, duplicates: 2%}
        grids:
          - name: g
            count: 4
            admission: {policy: paced}
            workload: {model: poisson, jobs: 200, load: 1, slots: 16}
            sites:
              - {name: shared, slots: 32, provisioning: {policy: fixed-share, share: 100%}}
              - {name: own, slots: 8, provisioning: none, workload: {trace: ../log.swf}}
        peering:
          - {topology: ring}
        """);
    writePlugin(inputs.resolve("paced.jar"));
    reference = new RunFolder(folder.resolve("reference"));
    CommandProcess.run(0, folder, command(reference));
    brake = Files.createFile(folder.resolve("brake"));
  }

  static void writePlugin(Path file) throws IOException {
    String name = SlowAdmission.class.getName();
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file));
        InputStream code = SlowAdmission.class.getResourceAsStream("SlowAdmission.class")) {
      jar.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
      code.transferTo(jar);
      jar.putNextEntry(new ZipEntry("META-INF/services/" + AdmissionPolicy.class.getName()));
      jar.write(name.getBytes(StandardCharsets.UTF_8));
    }
  }

  List<Object> command(RunFolder out, Object... more) {
    Path file = inputs.resolve("scenarios/paced.yaml");
    return CommandProcess.with(
        List.of("run", file, "--plugin", inputs.resolve("paced.jar"), "--out", out), more);
  }

  Map<String, String> braked() {
    return Map.of(SlowAdmission.BRAKE, brake.toString());
  }
}
