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
  /**
   * While a deletion runs, H2 stores its rows twice more and reuses no room in its file. After the
   * history was held up, one deletion of the backlog would triple the file.
   */
  private static final int ROWS_PER_DELETE = 128;

  private final Tables tables;
  private final boolean embedded;
  private final Map<String, Long> deletedBelow = new HashMap<>();

  /**
   * An entity that restarted while a snapshot was being stored may be recovering from the one
   * before, so each snapshot counts only from the second time that it is seen.
   */
  private Map<String, Long> earlierSnapshots = Map.of();

  public JournalTrimmer(Journal journal) {
    tables = new Tables(journal);
    embedded = !journal.database().isPostgres();
  }

  /** Takes the cursors as they are stored. */
  public void trim(JournalCursors taken) {
    List<List<Object>> snapshots = new ArrayList<>();
    List<List<Object>> rows = new ArrayList<>();
    for (JournalCursor cursor : taken.getCursorsList()) {
      String id = LiveIds.of(Address.parse(cursor.getEntity()));
      // The snapshot's own row stays, because Akka numbers the next from the highest that it finds.
      long below = Math.min(cursor.getSequence() + 1, earlierSnapshots.getOrDefault(id, 0L));
      if (below > deletedBelow.getOrDefault(id, 0L)) {
        snapshots.add(List.of(id, below));
        for (long upTo = deletedBelow.computeIfAbsent(id, this::firstSequence); upTo < below; ) {
          upTo = Math.min(below, embedded ? upTo + ROWS_PER_DELETE : below);
          rows.add(List.of(id, upTo));
        }
        deletedBelow.put(id, below);
      }
    }
    String older = " WHERE persistence_id = ? AND sequence_number < ?";
    delete("DELETE FROM snapshot" + older, snapshots);
    delete("DELETE FROM event_journal" + older, rows);
    earlierSnapshots =
        tables
            .select(
                "SELECT persistence_id, MAX(sequence_number) FROM snapshot GROUP BY persistence_id",
                row -> Map.entry(row.getString(1), row.getLong(2)))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** H2 commits a batch as a whole. */
  private void delete(String sql, List<List<Object>> bounds) {
    if (embedded) {
      bounds.forEach(values -> tables.update(sql, values.toArray()));
    } else {
      tables.updateEach(sql, bounds);
    }
  }

  private long firstSequence(String id) {
    return tables
        .select(
            "SELECT MIN(sequence_number) FROM event_journal WHERE persistence_id = ?",
            row -> row.getLong(1),
            id)
        .get(0);
  }
}
