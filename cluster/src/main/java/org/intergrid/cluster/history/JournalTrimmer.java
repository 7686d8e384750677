package org.intergrid.cluster.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.cluster.history.wire.JournalCursor;
import org.intergrid.cluster.history.wire.JournalCursors;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.LiveIds;
import org.intergrid.protocol.Address;

/** Deletes old snapshots, and the journal rows that the history has taken and a snapshot covers. */
public final class JournalTrimmer {
  private final Tables tables;
  private final Map<String, Long> deletedBelow = new HashMap<>();

  /**
   * An entity that restarted while a snapshot was being stored may be recovering from the one
   * before, so each snapshot counts only from the second time that it is seen.
   */
  private Map<String, Long> earlierSnapshots = Map.of();

  public JournalTrimmer(Journal journal) {
    tables = new Tables(journal);
  }

  /** Takes the cursors as they are stored. */
  public void trim(JournalCursors taken) {
    List<List<Object>> deletions = new ArrayList<>();
    for (JournalCursor cursor : taken.getCursorsList()) {
      String id = LiveIds.of(Address.parse(cursor.getEntity()));
      // The snapshot's own row stays, because Akka numbers the next from the highest that it finds.
      long below = Math.min(cursor.getSequence() + 1, earlierSnapshots.getOrDefault(id, 0L));
      if (below > deletedBelow.getOrDefault(id, 0L)) {
        deletions.add(List.of(id, below));
        deletedBelow.put(id, below);
      }
    }
    for (String table : List.of("snapshot", "event_journal")) {
      tables.updateEach(
          "DELETE FROM " + table + " WHERE persistence_id = ? AND sequence_number < ?", deletions);
    }
    earlierSnapshots =
        tables
            .select(
                "SELECT persistence_id, MAX(sequence_number) FROM snapshot GROUP BY persistence_id",
                row -> Map.entry(row.getString(1), row.getLong(2)))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
