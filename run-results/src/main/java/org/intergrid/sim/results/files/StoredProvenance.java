package org.intergrid.sim.results.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.sim.results.Provenance;

/**
 * What a result folder records of how it was made, beside its resolved scenario.
 *
 * @param baseFolder what the scenario's relative paths start from, as an absolute path
 * @param baseFromResults the same, from the result folder: this survives moving both together
 */
public record StoredProvenance(
    String version,
    String baseFolder,
    String baseFromResults,
    List<Input> inputs,
    List<Input> plugins,
    List<Input> programs) {
  /** A file, by its path from the base folder. */
  public record Input(String path, String sha256) {}

  /** The version of this program. */
  public static String currentVersion() {
    return Objects.requireNonNullElse(
        StoredProvenance.class.getPackage().getImplementationVersion(), "development");
  }

  public static StoredProvenance of(Provenance provenance, Path results) {
    Path base = provenance.baseFolder().toAbsolutePath().normalize();
    return new StoredProvenance(
        currentVersion(),
        base.toString(),
        relative(results.toAbsolutePath().normalize(), base),
        checksums(base, provenance.inputs()),
        checksums(base, provenance.plugins()),
        checksums(base, provenance.programs()));
  }

  private static List<Input> checksums(Path base, List<Path> files) {
    List<Input> inputs = new ArrayList<>();
    for (Path file : new LinkedHashSet<>(files)) {
      inputs.add(new Input(relative(base, file.toAbsolutePath().normalize()), sha256(file)));
    }
    return inputs;
  }

  private static String relative(Path from, Path to) {
    return (Objects.equals(from.getRoot(), to.getRoot()) ? from.relativize(to) : to).toString();
  }

  /** In hexadecimal, or empty if this is not a regular file that can be read. */
  public static String sha256(Path file) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      MessageDigest digest = DigestUtils.getSha256Digest();
      new DigestInputStream(bytes, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      return "";
    }
  }
}
