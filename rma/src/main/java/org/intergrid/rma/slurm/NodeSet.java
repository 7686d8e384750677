package org.intergrid.rma.slurm;

import java.util.Arrays;
import java.util.BitSet;

/** Some of a site's nodes. Backfill combines so many sets that each has a fixed width. */
final class NodeSet {
  private final long[] words;

  /** An empty set at a site of so many nodes. */
  NodeSet(int nodes) {
    this(new long[(nodes + Long.SIZE - 1) / Long.SIZE]);
  }

  private NodeSet(long[] words) {
    this.words = words;
  }

  static NodeSet of(BitSet members, int nodes) {
    return new NodeSet(Arrays.copyOf(members.toLongArray(), (nodes + Long.SIZE - 1) / Long.SIZE));
  }

  /** A set that is only as wide as its last node, which serves for {@link #countAmong} alone. */
  static NodeSet of(int[] members) {
    NodeSet set = new NodeSet(Arrays.stream(members).max().orElse(0) + 1);
    for (int node : members) {
      set.add(node);
    }
    return set;
  }

  BitSet toBitSet() {
    return BitSet.valueOf(words);
  }

  NodeSet copy() {
    return new NodeSet(words.clone());
  }

  boolean has(int node) {
    return (words[node >> 6] & (1L << node)) != 0;
  }

  void add(int node) {
    words[node >> 6] |= 1L << node;
  }

  /** Adds the nodes from one up to, but not with, another. */
  void addRange(int from, int to) {
    for (int at = from >> 6; at << 6 < to; at++) {
      long fromOn = at << 6 < from ? -1L << from : -1L;
      long below = (at + 1) << 6 > to ? ~(-1L << to) : -1L;
      words[at] |= fromOn & below;
    }
  }

  /** Those of these nodes whose predecessor is here too. */
  NodeSet followers() {
    long[] followers = new long[words.length];
    long carry = 0;
    for (int i = 0; i < words.length; i++) {
      followers[i] = words[i] & (words[i] << 1 | carry);
      carry = words[i] >>> (Long.SIZE - 1);
    }
    return new NodeSet(followers);
  }

  void set(int node, boolean member) {
    words[node >> 6] = words[node >> 6] & ~(1L << node) | (member ? 1L << node : 0);
  }

  NodeSet addAll(NodeSet other) {
    for (int i = 0; i < words.length; i++) {
      words[i] |= other.words[i];
    }
    return this;
  }

  NodeSet removeAll(NodeSet other) {
    for (int i = 0; i < words.length; i++) {
      words[i] &= ~other.words[i];
    }
    return this;
  }

  NodeSet retainAll(NodeSet other) {
    for (int i = 0; i < words.length; i++) {
      words[i] &= other.words[i];
    }
    return this;
  }

  boolean intersects(NodeSet other) {
    for (int i = 0; i < words.length; i++) {
      if ((words[i] & other.words[i]) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether one of these nodes is in neither of two other sets. */
  boolean hasAnyOutside(NodeSet first, NodeSet second) {
    for (int i = 0; i < words.length; i++) {
      if ((words[i] & ~first.words[i] & ~second.words[i]) != 0) {
        return true;
      }
    }
    return false;
  }

  int countAmong(NodeSet other) {
    int count = 0;
    for (int i = 0; i < words.length; i++) {
      count += Long.bitCount(words[i] & other.words[i]);
    }
    return count;
  }

  int size() {
    int size = 0;
    for (long word : words) {
      size += Long.bitCount(word);
    }
    return size;
  }

  /** The first node from this one on, or -1. */
  int next(int from) {
    int at = from >> 6;
    long word = at < words.length ? words[at] & (-1L << from) : 0;
    while (word == 0) {
      if (++at >= words.length) {
        return -1;
      }
      word = words[at];
    }
    return at * Long.SIZE + Long.numberOfTrailingZeros(word);
  }

  /** The first node from this one on that is not here. It may be one past the site's last. */
  int nextAbsent(int from) {
    for (int at = from >> 6; at < words.length; at++) {
      long word = ~words[at] & (at == from >> 6 ? -1L << from : -1L);
      if (word != 0) {
        return at * Long.SIZE + Long.numberOfTrailingZeros(word);
      }
    }
    return words.length * Long.SIZE;
  }
}
