package org.intergrid.rma.jobs;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.QueueReordered;
import org.jspecify.annotations.Nullable;

/** Neighbours in the queue that have one rank, and are in submit order among themselves. */
record RankedStretch(int from, int length, double rank) {
  /**
   * The event that sorts a queue by rank and then by submit order, or null if it is sorted. However
   * the queue was cut into stretches, the event is the same.
   *
   * @param stretches all of the queue. The list is sorted in place.
   */
  static @Nullable QueueReordered sort(List<RankedStretch> stretches, JobQueue queue) {
    Comparator<RankedStretch> byFirstJob =
        Comparator.comparingLong(one -> queue.get(one.from).submitOrder);
    stretches.sort(Comparator.comparingDouble(RankedStretch::rank).thenComparing(byFirstJob));
    QueueReordered.Builder event = QueueReordered.newBuilder();
    int start = 0;
    while (start < stretches.size()) {
      int end = start + 1;
      boolean interleaved = false;
      for (;
          end < stretches.size() && stretches.get(end).rank == stretches.get(start).rank;
          end++) {
        interleaved |= stretches.get(end - 1).endsAfter(stretches.get(end), queue);
      }
      List<RankedStretch> tied = stretches.subList(start, end);
      for (RankedStretch next :
          interleaved
              ? tied.stream().flatMap(RankedStretch::singles).sorted(byFirstJob).toList()
              : tied) {
        next.appendTo(event);
      }
      start = end;
    }
    return event.getFromCount() < 2 ? null : event.build();
  }

  private boolean endsAfter(RankedStretch next, JobQueue queue) {
    return queue.get(from + length - 1).submitOrder > queue.get(next.from).submitOrder;
  }

  private Stream<RankedStretch> singles() {
    return IntStream.range(from, from + length).mapToObj(at -> new RankedStretch(at, 1, rank));
  }

  private void appendTo(QueueReordered.Builder event) {
    int last = event.getFromCount() - 1;
    if (last >= 0 && event.getFrom(last) + event.getLength(last) == from) {
      event.setLength(last, event.getLength(last) + length);
    } else {
      event.addFrom(from).addLength(length);
    }
  }
}
