package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.intergrid.cluster.journal.Journal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalHeartbeatTest {
  private static final Duration BRIEF = Duration.ofMillis(20);

  @TempDir Path folder;

  @Test
  void aClusterIsFoundedOnlyOnAJournalThatNobodyIsUsing() throws Exception {
    try (Journal journal = Journal.open(null, folder)) {
      try (JournalHeartbeat first = new JournalHeartbeat(journal, BRIEF);
          JournalHeartbeat second = new JournalHeartbeat(journal, Duration.ofSeconds(2))) {
        assertThat(first.isAlone()).isTrue();
        first.start();
        assertThat(second.isAlone()).isFalse();
      }
      try (JournalHeartbeat afterACrash = new JournalHeartbeat(journal, BRIEF)) {
        assertThat(afterACrash.isAlone()).isTrue();
      }
    }
  }
}
