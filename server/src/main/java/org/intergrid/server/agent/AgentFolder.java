package org.intergrid.server.agent;

import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.AgentRun;

/** An agent's data folder, which is also who the agent is. One process holds it, for one site. */
final class AgentFolder implements Closeable {
  private static final String NOTE = "agent.properties";

  /** Closing any channel to a file drops the process's lock on it, so no second is opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  final Path path;

  private final FileChannel lock;

  private AgentFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  static AgentFolder claim(Path data) throws IOException {
    if (Files.isRegularFile(data)) {
      throw new BadInput(data.toString(), 0, "is a file; --data names a folder");
    }
    SecretFiles.folderIfNew(data);
    Path path = data.toRealPath();
    for (String part : List.of("drivers", "files")) {
      SecretFiles.folder(path.resolve(part));
    }
    BadInput taken =
        new BadInput(data.toString(), 0, "another agent or a server is using this data folder");
    if (!HELD.add(path)) {
      throw taken;
    }
    AgentFolder folder;
    try {
      folder =
          new AgentFolder(
              path,
              FileChannel.open(
                  path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    } catch (IOException e) {
      HELD.remove(path);
      throw e;
    }
    if (folder.lock.tryLock() == null) {
      folder.close();
      throw taken;
    }
    return folder;
  }

  /** Counts a start, durably, and says who this process is. */
  AgentRun beginRun(String site, String driver) throws IOException {
    Path file = path.resolve(NOTE);
    Properties note = new Properties();
    if (Files.exists(file)) {
      read(file, note, site);
    } else if (Files.exists(path.resolve("token"))) {
      throw new BadInput(path.toString(), 0, "is a server's data folder; give the agent its own");
    } else {
      note.setProperty("site", site);
      note.setProperty("id", UUID.randomUUID().toString());
    }
    long number = Long.parseLong(note.getProperty("starts", "0")) + 1;
    note.setProperty("starts", Long.toString(number));
    StringWriter text = new StringWriter();
    note.store(text, "The site knows its agent by this file.");
    Disk.write(file, text.toString());
    return AgentRun.newBuilder()
        .setFolder(note.getProperty("id"))
        .setPlace(DigestUtils.sha256Hex(systemFile("/etc/machine-id") + "\n" + path))
        .setNumber(number)
        .setProcess(UUID.randomUUID().toString())
        .setHost(systemFile("/proc/sys/kernel/hostname"))
        .setDriver(driver)
        .build();
  }

  private static void read(Path file, Properties note, String site) throws IOException {
    try {
      note.load(new StringReader(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)));
    } catch (IllegalArgumentException damaged) {
      note.clear();
    }
    if (!note.getProperty("id", "").matches("[\\w-]{1,64}")
        || !note.getProperty("starts", "").matches("[0-9]{1,15}")
        || !note.containsKey("site")) {
      throw new BadInput(
          file.toString(), 0, "is damaged; restore it, or remove it to start as a new agent");
    }
    if (!site.equals(note.getProperty("site"))) {
      throw new BadInput(
          file.toString(),
          0,
          "this folder belongs to the agent of "
              + note.getProperty("site")
              + "; give each site its own");
    }
  }

  private static String systemFile(String name) throws IOException {
    return Files.isReadable(Path.of(name))
        ? new String(Files.readAllBytes(Path.of(name)), StandardCharsets.UTF_8).strip()
        : "";
  }

  @Override
  public void close() throws IOException {
    if (lock.isOpen()) {
      lock.close();
      HELD.remove(path);
    }
  }
}
