package org.intergrid.engine;

import java.util.Arrays;
import org.intergrid.protocol.time.Times;

/**
 * Says which component is due first. Components are known by their ranks, and among equal times the
 * lower rank wins. It is a tournament tree in two arrays of numbers, so a change reads one short
 * path and follows no reference.
 */
final class Agenda {
  /** Rank r is the leaf at {@code leaves + r}. Node i holds the earlier of nodes 2i and 2i + 1. */
  private final int leaves;

  private final long[] timesMs;
  private final int[] ranks;

  /** Nothing is due yet. */
  Agenda(int capacity) {
    leaves = Integer.highestOneBit(2 * Math.max(1, capacity) - 1);
    timesMs = new long[2 * leaves];
    ranks = new int[2 * leaves];
    Arrays.fill(timesMs, Times.NEVER);
    for (int i = 2 * leaves - 1; i > 0; i--) {
      ranks[i] = i >= leaves ? i - leaves : ranks[2 * i];
    }
  }

  int firstRank() {
    return ranks[1];
  }

  long firstMs() {
    return timesMs[1];
  }

  long dueMs(int rank) {
    return timesMs[leaves + rank];
  }

  void move(int rank, long dueMs) {
    int node = leaves + rank;
    long winnerMs = dueMs;
    int winner = rank;
    // Above a node that stays as it was, nothing changes.
    while (timesMs[node] != winnerMs || ranks[node] != winner) {
      timesMs[node] = winnerMs;
      ranks[node] = winner;
      if (node == 1) {
        return;
      }
      long rivalMs = timesMs[node ^ 1];
      int rival = ranks[node ^ 1];
      // A rival on the left has the lower rank, and so wins a tie too.
      winner = rivalMs - (node & 1) < winnerMs ? rival : winner;
      winnerMs = Math.min(rivalMs, winnerMs);
      node >>= 1;
    }
  }
}
