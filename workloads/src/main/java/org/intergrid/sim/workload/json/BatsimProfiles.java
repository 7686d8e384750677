package org.intergrid.sim.workload.json;

import java.util.List;
import java.util.Set;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.Labels;
import org.intergrid.sim.workload.log.LongArray;
import org.intergrid.sim.workload.log.RowIndex;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * How long each profile of a Batsim workload takes. There may be one for every job, so they can
 * spill.
 */
final class BatsimProfiles {
  /** The time of a profile that computes or communicates. */
  static final long NEEDS_PLATFORM = -1;

  private static final long UNRESOLVED = -2;
  private static final Set<String> DELAYS = Set.of("delay", "DelayProfile");
  private static final Set<String> SEQUENCES =
      Set.of("composed", "sequence", "sequential_composition", "SequentialCompositionProfile");

  private final Labels labels;
  private final LongArray names;
  private final LongArray timesMs;

  /** For a sequence, its place in {@link #sequences}. */
  private final LongArray places;

  /** Of each: its repeats, its length and its profiles' names. */
  private final LongArray sequences;

  private RowIndex byName = new RowIndex(0);

  BatsimProfiles(Arena arena) {
    labels = new Labels(arena);
    names = new LongArray(arena);
    timesMs = new LongArray(arena);
    places = new LongArray(arena);
    sequences = new LongArray(arena);
  }

  void add(String name, JsonValues profile) {
    profile.requireWithinLimits();
    if (names.size() == TraceLimits.RECORDS) {
      throw new UnreadableRecord("the workload has over " + TraceLimits.RECORDS + " profiles");
    }
    String type = profile.required("type");
    long timeMs = SEQUENCES.contains(type) ? UNRESOLVED : NEEDS_PLATFORM;
    if (DELAYS.contains(type)) {
      timeMs = Cells.durationMs("delay", profile.required("delay"), Times.SECOND);
      if (timeMs < 0) {
        throw new UnreadableRecord("delay", profile.text("delay"), "is not a number of seconds");
      }
    }
    long repeats = 1;
    for (String key : List.of("nb", "repeat")) {
      repeats =
          timeMs == UNRESOLVED && profile.has(key) ? Cells.count(key, profile.text(key)) : repeats;
    }
    List<String> parts = profile.list("seq");
    if (timeMs == UNRESOLVED && (repeats < 0 || parts.isEmpty())) {
      throw new UnreadableRecord(
          "a sequence needs profiles in 'seq', and a 'repeat' that is not negative");
    }
    names.add(labels.encode(name));
    timesMs.add(timeMs);
    places.add(sequences.size());
    if (timeMs == UNRESOLVED) {
      sequences.add(repeats);
      sequences.add(parts.size());
      parts.forEach(part -> sequences.add(labels.encode(part)));
    }
  }

  /** Call this after the last profile is added. */
  void index() {
    byName = new RowIndex(names.size());
    for (long row = 0; row < names.size(); row++) {
      String name = labels.decode(names.get(row));
      byName.put(row, Draws.mix(0, name), other -> isNamed(other, name));
    }
  }

  private boolean isNamed(long row, String name) {
    return labels.decode(names.get(row)).equals(name);
  }

  /** Or {@link #NEEDS_PLATFORM}. */
  long timeMs(String name) {
    return timeMs(name, 0);
  }

  private long timeMs(String name, int depth) {
    long row = byName.find(Draws.mix(0, name), other -> isNamed(other, name));
    if (row == RowIndex.NONE) {
      throw new UnreadableRecord("the profile", name, "is not in 'profiles'");
    }
    if (timesMs.get(row) == UNRESOLVED) {
      if (depth == TraceLimits.JSON_DEPTH) {
        throw new UnreadableRecord(
            "the profile", name, "contains itself, or is nested over " + depth + " deep");
      }
      long place = places.get(row);
      double sumMs = 0;
      boolean timed = true;
      for (long i = 0; i < sequences.get(place + 1); i++) {
        long partMs = timeMs(labels.decode(sequences.get(place + 2 + i)), depth + 1);
        timed &= partMs != NEEDS_PLATFORM;
        sumMs += (double) partMs;
      }
      timesMs.set(row, timed ? Math.round(sumMs * (double) sequences.get(place)) : NEEDS_PLATFORM);
    }
    return timesMs.get(row);
  }
}
