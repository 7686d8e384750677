package org.intergrid.cluster.journal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.tools.Server;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.protocol.BadInput;

/** An H2 database in a folder, served on loopback by the launcher, which outlives its nodes. */
final class EmbeddedServer implements AutoCloseable {
  private static final String USER = "intergrid";
  private static final String NAME = "journal";
  static final String PASSWORD_FILE = "password";
  private static final String PORT_FILE = "port";
  private static final int HEADER_BYTES = 512;

  // Without WRITE_DELAY=0, H2 loses acknowledged writes when it is killed.
  static final String OPTIONS =
      ";WRITE_DELAY=0;DATABASE_TO_LOWER=TRUE;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0"
          + ";LOCK_TIMEOUT=20000;MAX_COMPACT_TIME=0";

  static {
    System.setProperty("h2.bindAddress", "127.0.0.1");
  }

  private final Path portFile;
  private final Database direct;
  private final Connection owner;
  private final Server server;
  private final ScheduledExecutorService watchdog =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "journal-watchdog");
            thread.setDaemon(true);
            return thread;
          });

  EmbeddedServer(Path folder) throws IOException, SQLException {
    String file = folder.toAbsolutePath().resolve(NAME).toString();
    if (file.contains(";")) {
      throw new BadInput(folder.toString(), 0, "the embedded journal's path cannot hold a ';'");
    }
    SecretFiles.folder(folder);
    direct = new Database("jdbc:h2:file:" + file + OPTIONS, USER, password(folder));
    findLastCommit(folder);
    owner = direct.connect();
    SecretFiles.restrict(dataFile(folder));
    server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-key", NAME, file).start();
    portFile = Files.writeString(folder.resolve(PORT_FILE), server.getPort() + "\n");
    watchdog.scheduleWithFixedDelay(this::abortIdleTransactions, 2, 2, TimeUnit.SECONDS);
    long periodMs = EmbeddedUpkeep.PERIOD.toMillis();
    watchdog.scheduleWithFixedDelay(
        new EmbeddedUpkeep(owner)::tend, periodMs, periodMs, TimeUnit.MILLISECONDS);
  }

  // After a crash, H2's usual search for its newest chunk can miss those that were written into
  // reused space, and so drop the last few commits. Its recovery mode looks through the whole file.
  static void findLastCommit(Path folder) throws IOException {
    Path file = dataFile(folder).toAbsolutePath();
    if (!Files.exists(file) || wasClosed(file)) {
      return;
    }
    try {
      new MVStore.Builder()
          .fileName(file.toString())
          .recoveryMode()
          .autoCommitDisabled()
          .open()
          .close(0);
    } catch (MVStoreException e) {
      if (e.getErrorCode() == DataUtils.ERROR_FILE_LOCKED) {
        throw new BadInput(folder.toString(), 0, "another process is using this journal");
      }
      throw new IOException(e);
    }
  }

  private static boolean wasClosed(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEADER_BYTES), StandardCharsets.ISO_8859_1)
          .contains(",clean:1");
    }
  }

  static Path dataFile(Path folder) {
    return folder.resolve(NAME + ".mv.db");
  }

  private static String password(Path folder) throws IOException {
    Path file = folder.resolve(PASSWORD_FILE);
    if (!Files.exists(file) || Files.size(file) == 0) {
      Files.deleteIfExists(file);
      SecretFiles.create(file, UUID.randomUUID() + "\n");
    }
    return Files.readString(file).strip();
  }

  /** For this JVM. */
  Database direct() {
    return direct;
  }

  /** For other JVMs on this machine. */
  Database served() {
    return servedAt(server.getPort(), direct.password());
  }

  /** How to reach the process that has a folder's journal open. Empty if it has not said. */
  static Optional<Database> servedFrom(Path folder) throws IOException {
    Path file = folder.resolve(PORT_FILE);
    String port = Files.exists(file) ? Files.readString(file).strip() : "";
    return port.matches("\\d{1,5}")
        ? Optional.of(servedAt(Integer.parseInt(port), password(folder)))
        : Optional.empty();
  }

  private static Database servedAt(int port, String password) {
    return new Database("jdbc:h2:tcp://127.0.0.1:" + port + "/" + NAME + OPTIONS, USER, password);
  }

  // A frozen node's open transaction would block its successor.
  private void abortIdleTransactions() {
    try (Statement sql = owner.createStatement()) {
      sql.execute(
          "SELECT ABORT_SESSION(session_id) FROM information_schema.sessions"
              + " WHERE contains_uncommitted AND sleep_since < DATEADD(SECOND, -"
              + Database.IDLE_TRANSACTION_SECONDS
              + ", CURRENT_TIMESTAMP)");
    } catch (SQLException e) {
      // The database has failed, and those who write to it report that.
      watchdog.shutdown();
    }
  }

  @Override
  public void close() throws SQLException {
    // An interrupt would close the database's file under it.
    watchdog.shutdown();
    try {
      watchdog.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    portFile.toFile().delete();
    server.stop();
    owner.close();
  }
}
