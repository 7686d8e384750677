package org.intergrid.sim.results.rows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Numbers the slots of one site's leases after the event, for exports: sites count slots and never
 * name them. Each lease takes the lowest numbers that are free when it starts.
 */
public final class SlotRanges {
  private final TreeMap<Long, Long> freeEnds = new TreeMap<>(Map.of(0L, Long.MAX_VALUE));
  private long used;

  /** Slot numbers from {@code first} up to, but not including, {@code end}. */
  public record Range(long first, long end) {}

  private record Taken(long untilMs, List<Range> ranges) {}

  private SlotRanges() {}

  /** Gives each lease with its slots, in order of start, and returns how many numbers it used. */
  public static long assign(List<LeaseRow> leases, BiConsumer<LeaseRow, List<Range>> assigned) {
    List<LeaseRow> ordered = new ArrayList<>(leases);
    // A lease of no length goes first at its instant, so that its slots can be used again.
    ordered.sort(Comparator.comparingLong(LeaseRow::startMs).thenComparingLong(LeaseRow::endMs));
    SlotRanges slots = new SlotRanges();
    PriorityQueue<Taken> running = new PriorityQueue<>(Comparator.comparingLong(Taken::untilMs));
    for (LeaseRow lease : ordered) {
      while (!running.isEmpty() && running.element().untilMs <= lease.startMs()) {
        running.remove().ranges.forEach(slots::free);
      }
      List<Range> ranges = slots.take(lease.slots());
      running.add(new Taken(lease.endMs(), ranges));
      assigned.accept(lease, ranges);
    }
    return slots.used;
  }

  private List<Range> take(int count) {
    List<Range> ranges = new ArrayList<>(2);
    long wanted = count;
    while (wanted > 0) {
      Map.Entry<Long, Long> gap = freeEnds.pollFirstEntry();
      long end = Math.min(gap.getValue(), gap.getKey() + wanted);
      ranges.add(new Range(gap.getKey(), end));
      wanted -= end - gap.getKey();
      used = Math.max(used, end);
      if (end < gap.getValue()) {
        freeEnds.put(end, gap.getValue());
      }
    }
    return ranges;
  }

  private void free(Range range) {
    Map.Entry<Long, Long> below = freeEnds.lowerEntry(range.first);
    Long above = freeEnds.remove(range.end);
    freeEnds.put(
        below != null && below.getValue() == range.first ? below.getKey() : range.first,
        above != null ? above : range.end);
  }
}
