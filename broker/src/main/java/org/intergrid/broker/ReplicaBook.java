package org.intergrid.broker;

import static java.util.Comparator.comparingLong;

import com.google.protobuf.Message;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.intergrid.broker.wire.Replica;
import org.intergrid.broker.wire.ReplicaEntry;
import org.intergrid.protocol.time.Times;

/** The changes to the replica catalogue since the scenario: the latest for each name. */
final class ReplicaBook {
  /** A removal is remembered for so long, so that a late copy of the entry cannot undo it. */
  private static final long REMOVAL_KEPT_MS = 7 * Times.DAY;

  private static final Comparator<ReplicaEntry> AGE =
      comparingLong(ReplicaEntry::getAtMs)
          .thenComparing(ReplicaEntry::getGrid)
          .thenComparing(entry -> entry.getReplica().getName());

  private final Map<String, ReplicaEntry> entries = new TreeMap<>();
  private final NavigableSet<ReplicaEntry> removals = new TreeSet<>(AGE);
  private final Map<String, Integer> owned = new HashMap<>();

  Map<String, ReplicaEntry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  int size() {
    return entries.size() - removals.size();
  }

  int ownedBy(String user) {
    return owned.getOrDefault(user, 0);
  }

  /** The registered outputs, which outlive their jobs. */
  Stream<Replica> stored() {
    return entries.values().stream().map(ReplicaEntry::getReplica).filter(Replica::hasStored);
  }

  boolean isNews(ReplicaEntry entry) {
    ReplicaEntry known = entries.get(entry.getReplica().getName());
    return known == null || AGE.compare(known, entry) < 0;
  }

  void apply(Message event, long atMs) {
    if (event instanceof ReplicaEntry entry) {
      put(entry);
      while (!removals.isEmpty() && removals.first().getAtMs() < atMs - REMOVAL_KEPT_MS) {
        forget(removals.first());
      }
    }
  }

  void put(ReplicaEntry entry) {
    ReplicaEntry before = entries.get(entry.getReplica().getName());
    if (before != null) {
      forget(before);
    }
    entries.put(entry.getReplica().getName(), entry);
    owned.merge(entry.getReplica().getOwner(), 1, Integer::sum);
    if (entry.getRemoved() && !entry.getHides()) {
      removals.add(entry);
    }
  }

  private void forget(ReplicaEntry entry) {
    entries.remove(entry.getReplica().getName());
    removals.remove(entry);
    owned.computeIfPresent(entry.getReplica().getOwner(), (user, n) -> n == 1 ? null : n - 1);
  }
}
