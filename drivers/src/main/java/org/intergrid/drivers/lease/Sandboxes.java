package org.intergrid.drivers.lease;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.DigestInputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.protocol.wire.Service;
import org.intergrid.text.Wildcards;

/** Moves files between the file store and checked services' folders, within the quotas. */
record Sandboxes(FileStore files, LeaseLimits limits) {
  // These two limits keep an answer within the cluster's largest message.
  static final int MAX_FILES = 500;
  private static final int MAX_PROBLEMS = 20;

  // In files of this name QEMU notes the owners and modes that a guest gave its files.
  private static final String GUEST_METADATA = ".virtfs_metadata";

  void checkInputQuota(List<Service> services) throws IOException {
    long leftBytes = limits.maxInputBytes();
    for (Service service : services) {
      for (SandboxFile input : service.getSandbox().getInputsList()) {
        if (input.getSizeBytes() < 0 || input.getSizeBytes() > leftBytes) {
          throw new IOException(
              "the input files pass the site's quota of " + limits.maxInputBytes() + " bytes");
        }
        leftBytes -= input.getSizeBytes();
      }
    }
  }

  /** Fills a new folder. It holds only folders and regular files, so no write can leave it. */
  void stage(Sandbox sandbox, Path work) throws IOException {
    Files.createDirectories(work);
    for (SandboxFile input : sandbox.getInputsList()) {
      Path file = makeRoom(work, input.getName());
      fetch(input, file);
      if (input.getExecutable()) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
      }
    }
    for (String stream : streams(sandbox)) {
      makeRoom(work, stream);
    }
  }

  private static Path makeRoom(Path work, String name) throws IOException {
    Path file = work.resolve(name);
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return file;
  }

  private void fetch(SandboxFile input, Path file) throws IOException {
    try (var in =
            new DigestInputStream(files.open(input.getDigest()), DigestUtils.getSha256Digest());
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      byte[] buffer = new byte[1 << 16];
      long leftBytes = input.getSizeBytes();
      for (int read = in.read(buffer); read >= 0 && leftBytes >= 0; read = in.read(buffer)) {
        leftBytes -= read;
        out.write(buffer, 0, read);
      }
      if (leftBytes != 0
          || !HexFormat.of().formatHex(in.getMessageDigest().digest()).equals(input.getDigest())) {
        throw new IOException("the input '" + input.getName() + "' has another size or digest");
      }
    } catch (NoSuchFileException e) {
      throw new IOException("the input '" + input.getName() + "' is not in the file store", e);
    }
  }

  /** Stores the wanted files, the standard streams first. One that cannot be had is reported. */
  SandboxOutput collect(Sandbox sandbox, Path work) throws IOException {
    List<String> problems = new ArrayList<>();
    long quotaBytes = limits.maxOutputBytes();
    if (sandbox.getMaxOutputBytes() > 0) {
      quotaBytes = Math.min(quotaBytes, sandbox.getMaxOutputBytes());
    }
    long leftBytes = quotaBytes;
    SandboxOutput.Builder output = SandboxOutput.newBuilder();
    for (Map.Entry<String, Path> found : find(sandbox, work, problems).entrySet()) {
      String name = found.getKey();
      Path file = found.getValue();
      if (output.getFilesCount() == MAX_FILES) {
        problems.add(0, "only the first " + MAX_FILES + " files were brought back");
        break;
      }
      if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        problems.add("'" + shown(name) + "' is a link or a special file, and was left");
        continue;
      }
      try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
        SandboxFile.Builder kept = SandboxFile.newBuilder().setName(SandboxNames.check(name));
        FileStore.Stored stored = files.put(in, leftBytes);
        leftBytes -= stored.sizeBytes();
        kept.setDigest(stored.digest()).setSizeBytes(stored.sizeBytes());
        output.addFiles(kept.setExecutable(Files.isExecutable(file)));
      } catch (FileStore.TooLarge e) {
        problems.add("'" + name + "' would pass the quota of " + quotaBytes + " bytes");
      } catch (AccessDeniedException | IllegalArgumentException e) {
        problems.add("'" + shown(name) + "' cannot be read, or cannot go by that name");
      }
    }
    if (problems.size() > MAX_PROBLEMS) {
      int more = problems.size() - MAX_PROBLEMS;
      problems.subList(MAX_PROBLEMS, problems.size()).clear();
      problems.add("and " + more + " more problems");
    }
    return output.addAllProblems(problems).build();
  }

  private static Map<String, Path> find(Sandbox sandbox, Path work, List<String> problems)
      throws IOException {
    Map<String, Path> found = new LinkedHashMap<>();
    // The service may have put a link in the place of its folder, or of one above it.
    if (!Files.isDirectory(work) || !work.toRealPath().equals(work)) {
      problems.add("the job's folder is gone, or has become a link");
      return found;
    }
    Map<String, TreeMap<String, Path>> matches = new LinkedHashMap<>();
    Stream.concat(streams(sandbox).stream(), sandbox.getOutputsList().stream())
        .forEach(pattern -> matches.put(pattern, new TreeMap<>()));
    Disk.walk(
        work,
        (file, attributes) -> {
          String name = work.relativize(file).toString();
          matches.forEach(
              (pattern, files) -> {
                if (takes(pattern, name) && !name.contains(GUEST_METADATA)) {
                  files.put(name, file);
                }
                // A job may leave millions of files, so only the first few are kept in memory.
                if (files.size() > MAX_FILES + 1) {
                  files.pollLastEntry();
                }
              });
        });
    matches.forEach(
        (pattern, files) -> {
          found.putAll(files);
          if (files.isEmpty()) {
            problems.add("no file matches '" + pattern + "'");
          }
        });
    return found;
  }

  /** Whether a pattern matches a file, or a folder that the file is in. */
  private static boolean takes(String pattern, String name) {
    for (int end = name.length(); end > 0; end = name.lastIndexOf('/', end - 1)) {
      if (Wildcards.matches(pattern, name.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  private static List<String> streams(Sandbox sandbox) {
    return Stream.of(sandbox.getStdout(), sandbox.getStderr())
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static String shown(String name) {
    return name.substring(0, Math.min(name.length(), 100)).replaceAll("\\p{Cc}", "?");
  }
}
