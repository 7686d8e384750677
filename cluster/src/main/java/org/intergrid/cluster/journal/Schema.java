package org.intergrid.cluster.journal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.intergrid.protocol.BadInput;

/** Brings a journal's tables up to date. The script {@code format-N.sql} leads to format N. */
final class Schema {
  static final int FIRST_FORMAT = 1;
  static final int FORMAT = 2;

  private static final long MIGRATION_LOCK = 0x1276_6e1dL;

  private Schema() {}

  /** Raises the format to the target if it is lower, and refuses one that is too new to read. */
  static void migrate(Connection connection, boolean postgres, String name, int target)
      throws SQLException {
    connection.setAutoCommit(false);
    try (Statement sql = connection.createStatement()) {
      if (postgres) {
        // Several hosts may start at once.
        sql.execute("SELECT pg_advisory_xact_lock(" + MIGRATION_LOCK + ")");
      }
      sql.execute("CREATE TABLE IF NOT EXISTS intergrid_format (version INTEGER PRIMARY KEY)");
      int found = format(sql);
      if (found > FORMAT) {
        throw new BadInput(
            name,
            0,
            ("the journal has format %d, and this release reads formats up to %d;"
                    + " use the newer InterGrid that wrote it")
                .formatted(found, FORMAT));
      }
      for (int format = found + 1; format <= target; format++) {
        sql.execute(script(format));
        sql.execute("INSERT INTO intergrid_format VALUES (" + format + ")");
      }
    }
    connection.commit();
    connection.setAutoCommit(true);
  }

  private static int format(Statement sql) throws SQLException {
    try (ResultSet row = sql.executeQuery("SELECT MAX(version) FROM intergrid_format")) {
      return row.next() ? row.getInt(1) : 0;
    }
  }

  private static String script(int format) {
    try (InputStream in = Schema.class.getResourceAsStream("format-" + format + ".sql")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
