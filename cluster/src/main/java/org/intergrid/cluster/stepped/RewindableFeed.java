package org.intergrid.cluster.stepped;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Supplier;
import org.intergrid.engine.Feed;
import org.jspecify.annotations.Nullable;

/** A component's feed, which keeps each message until a settled turn has taken it. */
final class RewindableFeed {
  private final Iterator<Feed> source;
  private final Deque<Feed> kept = new ArrayDeque<>();
  private long settled;
  private @Nullable RuntimeException failure;

  /** Passes over the messages that were taken before. */
  RewindableFeed(Iterator<Feed> source, long taken) {
    this.source = source;
    for (; settled < taken; settled++) {
      source.next();
    }
  }

  /** The messages that are due later than a time. An earlier iterator must not be used again. */
  Iterator<Feed> after(long takenMs) {
    Iterator<Feed> again = kept.stream().filter(feed -> feed.atMs() > takenMs).toList().iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return again.hasNext() || read(source::hasNext);
      }

      @Override
      public Feed next() {
        if (again.hasNext()) {
          return again.next();
        }
        kept.add(read(source::next));
        return kept.getLast();
      }
    };
  }

  // A tentative turn that fails is taken again, and a log that could not be read must fail again.
  private <T> T read(Supplier<T> reading) {
    if (failure != null) {
      throw failure;
    }
    try {
      return reading.get();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  void settleThrough(long atMs) {
    while (!kept.isEmpty() && kept.getFirst().atMs() <= atMs) {
      kept.removeFirst();
      settled++;
    }
  }

  /** How many messages settled turns have taken since the run began. */
  long settled() {
    return settled;
  }
}
