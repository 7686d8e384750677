package org.intergrid.cluster.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests run the rounds themselves, and nothing in them waits for time to pass. */
class EmbeddedUpkeepTest {
  private static final int ROWS_PER_BATCH = 1000;
  private static final int ROW_BYTES = 2000;
  private static final long BATCH_BYTES = (long) ROWS_PER_BATCH * ROW_BYTES;
  private static final int BATCHES_KEPT = 2;

  @TempDir Path folder;
  private Connection connection;
  private EmbeddedUpkeep upkeep;
  private int batches;

  @BeforeEach
  void create() throws SQLException {
    open();
    execute(
        "CREATE TABLE queue (entity INT, serial INT, body BYTEA, PRIMARY KEY (entity, serial))");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void theFileLevelsOffUnderInsertsAndTrimsAndShrinksAfterwards() throws Exception {
    for (int round = 0; round < 16; round++) {
      insertAndTrim();
      upkeep.tend();
      assertThat(fileBytes()).isLessThan(20 * BATCH_BYTES);
    }
    execute("DELETE FROM queue");
    tend(10);
    assertThat(fileBytes()).isLessThanOrEqualTo(EmbeddedUpkeep.SMALL_FILE_BYTES);
  }

  @Test
  void aFileThatGrewWithoutUpkeepShrinksAndThenRests() throws Exception {
    for (int round = 0; round < 12; round++) {
      insertAndTrim();
    }
    connection.close();
    open();
    assertThat(fileBytes()).isGreaterThan(30 * BATCH_BYTES);
    tend(10);
    assertThat(fileBytes()).isLessThan(3 * BATCHES_KEPT * BATCH_BYTES);
    String writes = writes();
    tend(3);
    assertThat(writes()).isEqualTo(writes);
    assertThat(checkedSerials(connection)).isEqualTo(keptSerials());
  }

  /** Each leak here fills its chunk, which H2's own figures therefore show as well used. */
  @Test
  void theFileLevelsOffWhileEachLargeRowReplacesTheOneBefore() throws Exception {
    int rowBytes = 900_000;
    try (PreparedStatement fill =
        connection.prepareStatement("UPDATE queue SET body = ? WHERE serial = ?")) {
      for (int serial = 0; serial < 60; serial++) {
        // An insert stores the row's neighbour with it, and an update does not.
        execute("INSERT INTO queue VALUES (0, " + serial + ", NULL)");
        fill.setBytes(1, new byte[rowBytes]);
        fill.setInt(2, serial);
        fill.execute();
        execute("DELETE FROM queue WHERE serial < " + serial);
        upkeep.tend();
        assertThat(fileBytes()).isLessThan(30L * rowBytes);
      }
    }
  }

  @Test
  void aCrashAfterAnyRoundLosesNoCommittedRowAndKeepsNoOther() throws Exception {
    try (Connection unfinished = connect(folder)) {
      unfinished.setAutoCommit(false);
      for (int round = 0; round < 8; round++) {
        insertAndTrim();
        unfinished.createStatement().execute("DELETE FROM queue WHERE MOD(serial, 500) = 0");
        upkeep.tend();
        // A copy of an open database is what kill -9 would leave.
        Path crashed = Files.createDirectory(folder.resolve("crashed-" + round));
        Files.copy(EmbeddedServer.dataFile(folder), EmbeddedServer.dataFile(crashed));
        EmbeddedServer.findLastCommit(crashed);
        try (Connection recovered = connect(crashed)) {
          assertThat(checkedSerials(recovered)).isEqualTo(keptSerials());
        }
        unfinished.rollback();
      }
    }
  }

  @Test
  void nothingMovesOnceABackupHasBegun() throws Exception {
    for (int round = 0; round < 4; round++) {
      insertAndTrim();
    }
    execute("DELETE FROM queue");
    SessionLocal session = (SessionLocal) ((JdbcConnection) connection).getSession();
    try (Connection other = connect(folder);
        PreparedStatement sql = other.prepareStatement("BACKUP TO ?")) {
      sql.setString(1, folder.resolve("backup.zip").toString());
      FutureTask<Boolean> backup = new FutureTask<>(sql::execute);
      Thread thread = new Thread(backup);
      // This holds the backup between its opening flush and its copying.
      synchronized (session.getDatabase().getLobSyncObject()) {
        thread.start();
        while (thread.isAlive() && !isBlockedInBackup(thread)) {
          Thread.yield();
        }
        String writes = writes();
        tend(5);
        assertThat(writes()).isEqualTo(writes);
      }
      backup.get();
    }
    tend(10);
    assertThat(fileBytes()).isLessThanOrEqualTo(EmbeddedUpkeep.SMALL_FILE_BYTES);
  }

  private static boolean isBlockedInBackup(Thread thread) {
    StackTraceElement[] stack = thread.getStackTrace();
    return thread.getState() == Thread.State.BLOCKED
        && stack.length > 0
        && stack[0].getMethodName().equals("backupTo");
  }

  private void open() throws SQLException {
    connection = connect(folder);
    upkeep = new EmbeddedUpkeep(connection);
    execute("SET RETENTION_TIME 0");
  }

  private static Connection connect(Path folder) throws SQLException {
    String url = "jdbc:h2:file:" + folder.resolve("journal") + EmbeddedServer.OPTIONS;
    return new Database(url, "", "").connect();
  }

  private void tend(int rounds) {
    for (int round = 0; round < rounds; round++) {
      upkeep.tend();
    }
  }

  private void insertAndTrim() throws SQLException {
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO queue VALUES (?, ?, ?)")) {
      for (int row = 0; row < ROWS_PER_BATCH; row++) {
        int serial = batches * ROWS_PER_BATCH + row;
        insert.setInt(1, serial % 4);
        insert.setInt(2, serial);
        insert.setBytes(3, bodyOf(serial));
        insert.execute();
      }
    }
    connection.commit();
    batches++;
    execute("DELETE FROM queue WHERE serial < " + firstKept());
    // Only stored pages leak. Under load, others' commits store those of an unfinished deletion.
    execute("CHECKPOINT");
    connection.setAutoCommit(true);
  }

  private int firstKept() {
    return Math.max(0, batches - BATCHES_KEPT) * ROWS_PER_BATCH;
  }

  private List<Integer> keptSerials() {
    return IntStream.range(firstKept(), batches * ROWS_PER_BATCH).boxed().toList();
  }

  /** Reads through the index, and compares each row with what was written. */
  private static List<Integer> checkedSerials(Connection database) throws SQLException {
    List<Integer> serials = new ArrayList<>();
    try (Statement sql = database.createStatement();
        ResultSet row =
            sql.executeQuery("SELECT serial, body FROM queue ORDER BY entity, serial")) {
      while (row.next()) {
        serials.add(row.getInt(1));
        assertThat(row.getBytes(2)).isEqualTo(bodyOf(row.getInt(1)));
      }
    }
    return serials.stream().sorted().toList();
  }

  private static byte[] bodyOf(int serial) {
    byte[] body = new byte[ROW_BYTES];
    new Random(serial).nextBytes(body);
    return body;
  }

  private String writes() throws SQLException {
    try (Statement sql = connection.createStatement();
        ResultSet row =
            sql.executeQuery(
                "SELECT setting_value FROM information_schema.settings"
                    + " WHERE setting_name = 'info.FILE_WRITE'")) {
      row.next();
      return row.getString(1);
    }
  }

  private void execute(String statement) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      sql.execute(statement);
    }
  }

  private long fileBytes() throws IOException {
    return Files.size(EmbeddedServer.dataFile(folder));
  }
}
