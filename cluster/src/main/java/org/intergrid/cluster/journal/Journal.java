package org.intergrid.cluster.journal;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.Wire;
import org.jspecify.annotations.Nullable;

/**
 * An open journal with an up-to-date schema. Akka writes its events; this reads them without Akka,
 * and keeps named notes beside them. A call that fails throws {@link Unavailable}, and the next one
 * connects afresh.
 */
public final class Journal implements AutoCloseable {
  /** The database did not do what was asked. It may do so later. */
  public static final class Unavailable extends CouldNotFinish {
    private static final long serialVersionUID = 1;

    Unavailable(String journal, Exception origin) {
      super(journal + ": the journal is not available: " + causeOf(origin), origin);
    }
  }

  /** An entity's event. Sequence numbers count from 1. */
  public record StoredEvent(long sequence, Message event) {}

  /** Binds a statement's parameters, runs it, and reads its result. */
  public interface Query<T> {
    T on(PreparedStatement statement) throws SQLException;
  }

  private final String name;
  private final Database database;
  private final @Nullable EmbeddedServer server;
  private @Nullable Connection connection;

  private Journal(String name, Database database, @Nullable EmbeddedServer server) {
    this.name = name;
    this.database = database;
    this.server = server;
  }

  /** Opens the PostgreSQL journal at a URL or, given none, the embedded one in a folder. */
  public static Journal open(@Nullable String url, Path folder) {
    return at(url, folder).migrated(Schema.FORMAT);
  }

  /**
   * Likewise, but leaves an older format as it is, so that the release that wrote the journal can
   * still open it. Only events and notes are sure to be there.
   */
  public static Journal openUnmigrated(@Nullable String url, Path folder) {
    return at(url, folder).migrated(Schema.FIRST_FORMAT);
  }

  private static Journal at(@Nullable String url, Path folder) {
    if (url != null) {
      Database database = Database.postgres(url, System.getenv());
      return new Journal(database.toString(), database, null);
    }
    try {
      EmbeddedServer server = new EmbeddedServer(folder);
      return new Journal(folder.toString(), server.direct(), server);
    } catch (IOException | SQLException e) {
      throw new Unavailable(folder.toString(), e);
    }
  }

  /** Whether a folder holds an embedded journal. */
  public static boolean existsIn(Path folder) {
    return Files.exists(EmbeddedServer.dataFile(folder));
  }

  /** Deletes a folder's embedded journal, which nothing may have open. */
  public static void deleteFrom(Path folder) throws IOException {
    Files.deleteIfExists(EmbeddedServer.dataFile(folder));
  }

  /** Opens a journal that something else serves. */
  public static Journal open(Database database) {
    return new Journal(database.toString(), database, null).migrated(Schema.FORMAT);
  }

  private Journal migrated(int format) {
    try {
      Schema.migrate(connection(), database.isPostgres(), name, format);
      return this;
    } catch (SQLException e) {
      close();
      throw new Unavailable(name, e);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The first line of the innermost reason for a failure of the database. */
  public static String causeOf(Throwable failure) {
    String cause = failure.toString();
    for (Throwable inner = failure; inner != null; inner = inner.getCause()) {
      if (inner.getMessage() != null) {
        cause = inner.getMessage();
      }
    }
    return cause.lines().findFirst().orElse(cause);
  }

  /** How nodes reach this journal. */
  public Database database() {
    return server == null ? database : server.served();
  }

  /** Up to {@code limit} of an entity's events, from the one after a sequence number. */
  public List<StoredEvent> events(String persistenceId, long afterSequence, int limit) {
    return run(
        "SELECT sequence_number, event_ser_manifest, event_payload FROM event_journal"
            + " WHERE persistence_id = ? AND sequence_number > ? AND NOT deleted"
            + " ORDER BY persistence_id, sequence_number LIMIT ?",
        statement -> {
          statement.setString(1, persistenceId);
          statement.setLong(2, afterSequence);
          statement.setInt(3, limit);
          List<StoredEvent> entries = new ArrayList<>();
          try (ResultSet row = statement.executeQuery()) {
            while (row.next()) {
              Message event = Wire.parse(row.getString(2), ByteString.copyFrom(row.getBytes(3)));
              entries.add(new StoredEvent(row.getLong(1), event));
            }
          }
          return entries;
        });
  }

  public Optional<byte[]> note(String key) {
    return run(
        "SELECT body FROM intergrid_note WHERE name = ?",
        statement -> {
          statement.setString(1, key);
          try (ResultSet row = statement.executeQuery()) {
            return row.next() ? Optional.of(row.getBytes(1)) : Optional.empty();
          }
        });
  }

  /** Writes a note, in place of any with that key. */
  public void putNote(String key, byte[] body) {
    run(
        database.isPostgres()
            ? "INSERT INTO intergrid_note VALUES (?, ?)"
                + " ON CONFLICT (name) DO UPDATE SET body = EXCLUDED.body"
            : "MERGE INTO intergrid_note KEY (name) VALUES (?, ?)",
        statement -> {
          statement.setString(1, key);
          statement.setBytes(2, body);
          return statement.executeUpdate();
        });
  }

  /** Deletes the notes, events and snapshots whose key or persistence id starts with a prefix. */
  public void erase(String prefix) {
    for (String rows :
        List.of(
            "intergrid_note WHERE LEFT(name",
            "snapshot WHERE LEFT(persistence_id",
            "event_journal WHERE LEFT(persistence_id")) {
      run(
          "DELETE FROM " + rows + ", ?) = ?",
          statement -> {
            statement.setInt(1, prefix.length());
            statement.setString(2, prefix);
            return statement.executeUpdate();
          });
    }
  }

  /** Makes the calls within the work take effect together, or not at all. Transactions may nest. */
  public synchronized void transaction(Runnable work) {
    try {
      Connection open = connection();
      if (!open.getAutoCommit()) {
        work.run();
        return;
      }
      open.setAutoCommit(false);
      if (database.isPostgres()) {
        // A frozen node's open transaction would block its successor.
        run("SET LOCAL " + Database.IDLE_TRANSACTION_LIMIT, PreparedStatement::execute);
      }
      work.run();
      open.commit();
      open.setAutoCommit(true);
    } catch (SQLException e) {
      disconnect();
      throw new Unavailable(name, e);
    } catch (RuntimeException e) {
      disconnect();
      throw e;
    }
  }

  /** Both databases roll back what a closed connection has not committed. */
  private void disconnect() {
    release(connection);
    connection = null;
  }

  /** Runs one statement, for tables that are kept beside the journal's own. */
  public synchronized <T> T run(String sql, Query<T> query) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      return query.on(statement);
    } catch (SQLException e) {
      disconnect();
      throw new Unavailable(name, e);
    }
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      connection = database.connect();
    }
    return connection;
  }

  @Override
  public synchronized void close() {
    release(connection);
    release(server);
  }

  private static void release(@Nullable AutoCloseable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (Exception e) {
      // Every write was committed or reported when it was made.
    }
  }

  /** The folder or the URL, for messages. */
  @Override
  public String toString() {
    return name;
  }
}
