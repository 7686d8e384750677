package org.intergrid.server.peering;

import com.google.protobuf.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.http.Problem;

/**
 * The sandbox files that one peer has sent. A frame that names files is held back until all are
 * here. That the store has a digest is not enough, or naming another's file would fetch it.
 */
public final class SandboxInbox {
  /** The most that one call may bring. */
  static final int PIECE_BYTES = 1 << 20;

  /** More than a job's description can list. */
  private static final int MOST_FILES = 3000;

  /** What becomes of a frame. */
  public sealed interface Reception {}

  /** It is delivered, and every file that it still names is in the store. */
  public record Complete(Message content) implements Reception {}

  /**
   * It is not delivered, so its link will repeat it.
   *
   * @param offsets for the digest of each file to send, how many of its bytes are here
   */
  public record FilesWanted(String ticket, Map<String, Long> offsets) implements Reception {}

  private final Path folder;
  private final FolderFileStore store;

  SandboxInbox(Path folder, FolderFileStore store) {
    this.folder = folder;
    this.store = store;
  }

  /** For a frame that the filter has admitted. */
  public Reception receive(PeerFrame peerFrame, SandboxRights rights) throws IOException {
    List<SandboxFile> files = FrameFiles.of(peerFrame.content());
    if (files.isEmpty()) {
      return new Complete(peerFrame.content());
    }
    Frame frame = (Frame) peerFrame.content();
    Optional<SandboxRights.FileAllowance> allowance =
        rights.of(peerFrame.from(), peerFrame.to(), Wire.unpack(frame.getPayload()));
    if (allowance.isEmpty() || files.size() > MOST_FILES) {
      return new Complete(FrameFiles.without(frame, file -> "it was not expected"));
    }
    Map<SandboxFile, String> faults = faults(files, allowance.get().mostBytes());
    List<SandboxFile> sound = files.stream().filter(file -> !faults.containsKey(file)).toList();
    String ticket = PeerFiles.fileName(allowance.get().subject());
    Set<String> listed = list(ticket, sound);
    Map<String, Long> offsets = new TreeMap<>();
    for (SandboxFile file : sound) {
      Path held = folder.resolve(file.getDigest());
      if (!listed.contains(line(file))) {
        faults.put(file, "another list of files came first");
      } else if (!touch(held)) {
        offsets.put(file.getDigest(), part(ticket, file.getDigest()).toFile().length());
      } else if (Files.size(held) != file.getSizeBytes()) {
        faults.put(file, "it has another size");
      }
    }
    if (!offsets.isEmpty()) {
      return new FilesWanted(ticket, offsets);
    }
    for (SandboxFile file : sound) {
      if (!faults.containsKey(file)) {
        adopt(file);
      }
    }
    return new Complete(FrameFiles.without(frame, file -> faults.getOrDefault(file, "")));
  }

  private static Map<SandboxFile, String> faults(List<SandboxFile> files, long mostBytes) {
    Map<SandboxFile, String> faults = new HashMap<>();
    long leftBytes = mostBytes;
    for (SandboxFile file : files) {
      if (!file.getDigest().matches("[0-9a-f]{64}") || !isTidy(file.getName())) {
        faults.put(file, "its name or its digest is not valid");
      } else if (file.getSizeBytes() > leftBytes) {
        faults.put(file, "it would pass the quota of " + mostBytes + " bytes");
      } else {
        leftBytes -= file.getSizeBytes();
      }
    }
    return faults;
  }

  private static boolean isTidy(String name) {
    try {
      return SandboxNames.check(name).equals(name);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * The files that may be sent under a ticket. Only the first list counts, or a peer could send a
   * whole quota with each new one.
   */
  private Set<String> list(String ticket, List<SandboxFile> files) throws IOException {
    Path list = Files.createDirectories(folder).resolve("ticket-" + ticket);
    if (!touch(list)) {
      // Two nodes may have the same frame at once, so each writes a draft of its own.
      Path draft = Files.createTempFile(folder, "draft-", "");
      Files.writeString(
          draft, files.stream().map(SandboxInbox::line).collect(Collectors.joining("\n")));
      Disk.commit(draft, list);
    }
    return Set.copyOf(Files.readAllLines(list));
  }

  private static String line(SandboxFile file) {
    return file.getDigest() + " " + file.getSizeBytes();
  }

  private Path part(String ticket, String digest) {
    return folder.resolve("part-" + ticket + "-" + digest);
  }

  private void adopt(SandboxFile file) throws IOException {
    if (!touch(store.path(file.getDigest()))) {
      try (InputStream contents = Files.newInputStream(folder.resolve(file.getDigest()))) {
        store.put(contents, file.getSizeBytes());
      }
    }
  }

  /** Keeps a file from being pruned for a while. Returns whether it exists. */
  private static boolean touch(Path file) throws IOException {
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      return true;
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  /**
   * Takes a piece of a file that was wanted, and returns how many of its bytes are now here. A
   * piece that would leave a gap is dropped, and the sender goes on from the answer.
   */
  public long take(String ticket, String digest, long offset, byte[] piece) throws IOException {
    long sizeBytes = wantedBytes(ticket, digest);
    Path part = part(ticket, digest);
    if (touch(folder.resolve(digest))) {
      return sizeBytes;
    } else if (offset > sizeBytes - piece.length) {
      throw new Problem(413, "the file was announced with " + sizeBytes + " bytes");
    }
    try (RandomAccessFile file = new RandomAccessFile(part.toFile(), "rw")) {
      if (offset <= file.length()) {
        file.seek(offset);
        file.write(piece);
      }
      if (file.length() < sizeBytes) {
        return file.length();
      }
    }
    boolean intact;
    try (InputStream whole = Files.newInputStream(part)) {
      intact = DigestUtils.sha256Hex(whole).equals(digest);
    }
    if (!intact) {
      Files.deleteIfExists(part);
      throw new Problem(422, "the contents do not have that SHA-256 digest");
    }
    Disk.commit(part, folder.resolve(digest));
    return sizeBytes;
  }

  private long wantedBytes(String ticket, String digest) throws IOException {
    if (ticket.matches("[0-9a-f]{32}") && touch(folder.resolve("ticket-" + ticket))) {
      for (String line : Files.readAllLines(folder.resolve("ticket-" + ticket))) {
        if (line.startsWith(digest + " ")) {
          return Long.parseLong(line.substring(digest.length() + 1));
        }
      }
    }
    throw Problem.notFound("no such file was asked of you");
  }
}
