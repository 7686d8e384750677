package org.intergrid.server;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.http.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;

/** A server's data folder, which one server uses at a time. */
public final class DataFolder {
  static final String NODES = "cluster.json";
  private static final String URLS = "urls";
  private static final String LOCK = "lock";

  private DataFolder() {}

  /** Whether a server is using it now. */
  public static boolean isServed(Path data) {
    Path lock = data.resolve(LOCK);
    if (!Files.exists(lock)) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(lock)) {
      return !tryLock(channel, true);
    } catch (IOException e) {
      throw new BadInput(lock.toString(), 0, "cannot be read: " + e);
    }
  }

  /** Opens the PostgreSQL journal at a URL or, given none, the folder's own, which must exist. */
  public static Journal openJournal(@Nullable String url, Path data) {
    if (url == null && !Journal.existsIn(data.resolve("journal"))) {
      throw new BadInput(
          data.toString(),
          0,
          "there is no journal here; give the --data of `serve`, or its --journal if it had one");
    }
    return Journal.open(url, data.resolve("journal"));
  }

  /** Makes the folder this server's, until what is returned is closed. */
  static AutoCloseable claim(Path data) throws IOException {
    if (Files.isRegularFile(data)) {
      throw new BadInput(data.toString(), 0, "is a file; --data names a folder");
    }
    SecretFiles.folderIfNew(data);
    for (String part : List.of("logs", "files", "drivers")) {
      SecretFiles.folder(data.resolve(part));
    }
    FileChannel lock =
        FileChannel.open(data.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (!tryLock(lock, false)) {
        throw new BadInput(data.toString(), 0, "another server is using this data folder");
      }
      Files.deleteIfExists(data.resolve(URLS));
      Files.deleteIfExists(data.resolve(NODES));
      return lock;
    } catch (IOException | BadInput e) {
      lock.close();
      throw e;
    }
  }

  private static boolean tryLock(FileChannel lock, boolean shared) throws IOException {
    try {
      return lock.tryLock(0, Long.MAX_VALUE, shared) != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /** Tells operators and local clients which nodes are ready. */
  static void publishNodes(Path data, List<ReadyNode> ready) {
    ArrayNode list = Json.array();
    for (ReadyNode node : ready) {
      list.addObject()
          .put("pid", node.pid())
          .put("address", node.address().toString())
          .put("node", node.index() + 1)
          .put("url", node.url());
    }
    publish(data.resolve(NODES), list + "\n");
    // A client that finds no address here would try the default one, which may be another server's.
    if (!ready.isEmpty()) {
      publish(
          data.resolve(URLS),
          ready.stream().map(node -> node.url() + "\n").collect(Collectors.joining()));
    }
  }

  /** Writes a file that others may be waiting to read. */
  static void publish(Path file, String text) {
    try {
      Path draft = file.resolveSibling(file.getFileName() + ".new");
      Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new CouldNotFinish(file + ": cannot be written: " + e, e);
    }
  }
}
