package org.intergrid.sim.scenario.peering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The links of the named topologies, among grids numbered from zero. */
final class Topologies {
  private static final int SWAPS_PER_LINK = 10;

  /** Two grids, in no particular order. */
  record Edge(int first, int second) {
    long key() {
      return (long) Math.min(first, second) << 32 | Math.max(first, second);
    }
  }

  private Topologies() {}

  static List<Edge> mesh(int grids) {
    List<Edge> edges = new ArrayList<>();
    for (int a = 0; a < grids; a++) {
      for (int b = a + 1; b < grids; b++) {
        edges.add(new Edge(a, b));
      }
    }
    return edges;
  }

  static List<Edge> ring(int grids) {
    int links = grids < 3 ? grids - 1 : grids;
    return IntStream.range(0, links).mapToObj(a -> new Edge(a, (a + 1) % grids)).toList();
  }

  static List<Edge> star(int grids, int hub) {
    return IntStream.range(0, grids).filter(a -> a != hub).mapToObj(a -> new Edge(hub, a)).toList();
  }

  /**
   * Every grid gets {@code degree} links, but for one that gets a link fewer when both numbers are
   * odd. From degree 2 on, every grid can reach every other.
   */
  static List<Edge> random(int grids, int degree, long seed) {
    if (degree >= grids - 1) {
      return mesh(grids);
    }
    // A regular lattice is rewired by swaps, which keep every degree. Its ring is left alone,
    // which keeps the grids connected; the shuffle then makes that ring a random one.
    List<Edge> ring = degree >= 2 ? ring(grids) : List.of();
    List<Edge> chords = new ArrayList<>();
    for (int a = 0; a < grids; a++) {
      for (int reach = 2; reach <= degree / 2; reach++) {
        chords.add(new Edge(a, (a + reach) % grids));
      }
      if (degree % 2 == 1 && a < grids / 2) {
        chords.add(new Edge(a, a + grids / 2));
      }
    }
    // Random's sequence is fixed by the Java specification, so every JVM draws the same links.
    Random random = new Random(seed);
    rewire(chords, ring, random);
    List<Integer> order = new ArrayList<>(IntStream.range(0, grids).boxed().toList());
    for (int i = grids - 1; i > 0; i--) {
      Collections.swap(order, i, random.nextInt(i + 1));
    }
    return Stream.concat(ring.stream(), chords.stream())
        .map(edge -> new Edge(order.get(edge.first()), order.get(edge.second())))
        .toList();
  }

  private static void rewire(List<Edge> chords, List<Edge> ring, Random random) {
    Set<Long> taken = new HashSet<>();
    Stream.concat(ring.stream(), chords.stream()).forEach(edge -> taken.add(edge.key()));
    for (int swap = 0; swap < SWAPS_PER_LINK * chords.size(); swap++) {
      int i = random.nextInt(chords.size());
      int j = random.nextInt(chords.size());
      Edge one = chords.get(i);
      Edge other = chords.get(j);
      boolean turned = random.nextBoolean();
      Edge a = new Edge(one.first(), turned ? other.first() : other.second());
      Edge b = new Edge(one.second(), turned ? other.second() : other.first());
      boolean loop = a.first() == a.second() || b.first() == b.second();
      if (i != j && !loop && !taken.contains(a.key()) && !taken.contains(b.key())) {
        taken.remove(chords.set(i, a).key());
        taken.remove(chords.set(j, b).key());
        taken.add(a.key());
        taken.add(b.key());
      }
    }
  }
}
