package org.intergrid.cluster.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
  @TempDir Path folder;

  @Test
  void notesOutliveTheProcessAndAreErasedByPrefix() {
    try (Journal journal = Journal.open(null, folder.resolve("with spaces"))) {
      journal.putNote("a_/x", new byte[] {1});
      journal.putNote("ab/x", new byte[] {2});
      journal.putNote("ab/x", new byte[] {3});
    }
    try (Journal journal = Journal.open(null, folder.resolve("with spaces"));
        Journal served = Journal.open(journal.database())) {
      served.erase("a_");
      assertThat(journal.note("a_/x")).isEmpty();
      assertThat(served.note("ab/x").orElseThrow()).containsExactly(3);
    }
  }

  @Test
  void noCommitIsLostInACrashOnceSpaceIsBeingReused() throws Exception {
    Path running = folder.resolve("running");
    Random random = new Random(1);
    try (Journal journal = Journal.open(null, running);
        Connection connection = journal.database().connect()) {
      connection.createStatement().execute("SET RETENTION_TIME 0");
      for (int commit = 1; commit <= 100; commit++) {
        journal.putNote("filler-" + random.nextInt(20), new byte[random.nextInt(9) * 3000]);
        journal.putNote("last", new byte[] {(byte) commit});
        if (commit > 80) {
          // A copy of an open database is what kill -9 would leave.
          Path crashed = Files.createDirectory(folder.resolve("crashed-" + commit));
          for (String file : List.of("journal.mv.db", "password")) {
            Files.copy(running.resolve(file), crashed.resolve(file));
          }
          try (Journal recovered = Journal.open(null, crashed)) {
            assertThat(recovered.note("last").orElseThrow()).containsExactly(commit);
          }
        }
      }
    }
  }

  @Test
  void theEmbeddedServerWantsItsPassword() {
    try (Journal journal = Journal.open(null, folder)) {
      Database real = journal.database();
      assertThatThrownBy(() -> new Database(real.url(), real.user(), "").connect())
          .isInstanceOf(SQLException.class);
      assertThat(real.toString()).doesNotContain(real.password());
    }
  }

  @Test
  void aNewerFormatIsRefused() throws SQLException {
    try (Journal journal = Journal.open(null, folder);
        Connection connection = journal.database().connect()) {
      connection.createStatement().execute("INSERT INTO intergrid_format VALUES (99)");
    }
    assertThatThrownBy(() -> Journal.open(null, folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("format 99", "up to " + Schema.FORMAT);
  }

  @Test
  @Tag("slow")
  void anIdleTransactionDoesNotBlockAnotherWriterForEver() throws SQLException {
    try (Journal journal = Journal.open(null, folder)) {
      Connection frozen = journal.database().connect();
      frozen.setAutoCommit(false);
      frozen.createStatement().execute("INSERT INTO intergrid_note VALUES ('key', X'01')");
      journal.putNote("key", new byte[] {2});
      assertThat(journal.note("key").orElseThrow()).containsExactly(2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://db/grid?user=a&password=hunter2",
        "jdbc:postgresql://db/grid?PASSWORD=hunter2",
        "jdbc:postgresql://db/grid?sslpassword=hunter2",
        "jdbc:postgresql://db/grid?p%61ssword=hunter2",
        "jdbc:postgresql://a:hunter2@db/grid",
        "postgres://a:hunter2@db/grid",
        "jdbc:mysql://db/hunter2"
      })
  void aUrlWithAPasswordOrOfAnotherKindIsRefusedAndNotRepeated(String url) {
    assertThatThrownBy(() -> Database.postgres(url, Map.of()))
        .isInstanceOf(BadInput.class)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aPasswordFileIsReadAsEditorsSaveIt() throws Exception {
    Path file = Files.writeString(folder.resolve("secret"), "\uFEFFtwo words\r\n");
    Map<String, String> environment =
        Map.of("INTERGRID_JOURNAL_PASSWORD_FILE", file.toString(), "PGPASSWORD", "other");
    assertThat(Database.postgres("jdbc:postgresql://db/grid", environment).password())
        .isEqualTo("two words");
  }
}
