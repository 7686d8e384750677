package org.intergrid.protocol.time;

import org.jspecify.annotations.Nullable;

/**
 * Two stretches end to end: a node of a tree that is rebuilt wherever it grows lopsided.
 *
 * <p>Minima and maxima alone would leave a search to visit every gap that is wide enough but too
 * brief. So a node also remembers, until it next changes, its longest gap for each width that it
 * has been asked about, and a search passes over it in one step.
 */
final class SplitStretch extends Stretch {
  private static final int LEAF_STEPS = 48;
  private static final int WIDTHS_REMEMBERED = 256;

  private final long splitMs;
  private Stretch left;
  private Stretch right;

  /** Added to every count of both halves. Nothing else in this node includes it. */
  private int shift;

  private long startMs;
  private int size;
  private int lowest;
  private int highest;
  private @Nullable Gaps @Nullable [] known;

  private SplitStretch(Stretch left, Stretch right) {
    this.left = left;
    this.right = right;
    splitMs = right.startMs();
    summarise();
  }

  /** The same counts as a balanced tree. */
  static Stretch balanced(Stretch stretch) {
    long startMs = stretch.startMs();
    FlatStretch all = new FlatStretch(startMs, stretch.at(startMs), stretch.size());
    stretch.appendTo(all, 0);
    return tree(all, 0, all.size());
  }

  private static Stretch tree(FlatStretch all, int first, int after) {
    int middle = (first + after) >>> 1;
    return after - first <= LEAF_STEPS
        ? new FlatStretch(all, first, after)
        : new SplitStretch(tree(all, first, middle), tree(all, middle, after));
  }

  private void summarise() {
    startMs = left.startMs();
    size = left.size() + right.size();
    lowest = Math.min(left.lowest(), right.lowest());
    highest = Math.max(left.highest(), right.highest());
    known = null;
  }

  private Stretch afterChange() {
    summarise();
    boolean lopsided = size > LEAF_STEPS && Math.min(left.size(), right.size()) < size / 8;
    return lopsided || size < LEAF_STEPS / 2 ? balanced(this) : this;
  }

  private static Stretch withinBounds(Stretch half) {
    return half instanceof FlatStretch && half.size() > 2 * LEAF_STEPS ? balanced(half) : half;
  }

  @Override
  void appendTo(FlatStretch all, int outerShift) {
    left.appendTo(all, outerShift + shift);
    right.appendTo(all, outerShift + shift);
  }

  @Override
  long startMs() {
    return startMs;
  }

  @Override
  int size() {
    return size;
  }

  @Override
  int lowest() {
    return lowest + shift;
  }

  @Override
  int highest() {
    return highest + shift;
  }

  @Override
  int at(long atMs) {
    return (atMs < splitMs ? left : right).at(atMs) + shift;
  }

  @Override
  int min(long fromMs, long endMs) {
    if (fromMs <= startMs && endMs == Times.NEVER) {
      return lowest();
    } else if (fromMs >= splitMs) {
      return right.min(fromMs, endMs) + shift;
    } else if (endMs <= splitMs) {
      return left.min(fromMs, endMs) + shift;
    }
    return Math.min(left.min(fromMs, Times.NEVER), right.min(splitMs, endMs)) + shift;
  }

  @Override
  long firstAtLeast(long fromMs, int slots) {
    if (highest() < slots) {
      return Times.NEVER;
    }
    long foundMs = fromMs < splitMs ? left.firstAtLeast(fromMs, within(slots)) : Times.NEVER;
    return foundMs != Times.NEVER ? foundMs : right.firstAtLeast(fromMs, within(slots));
  }

  @Override
  long firstBelow(long fromMs, int slots) {
    if (lowest() >= slots) {
      return Times.NEVER;
    }
    long foundMs = fromMs < splitMs ? left.firstBelow(fromMs, within(slots)) : Times.NEVER;
    return foundMs != Times.NEVER ? foundMs : right.firstBelow(fromMs, within(slots));
  }

  /**
   * A width in the halves' own counts, which lack {@link #shift}. It is clamped to their range,
   * because all widths beyond that have the same answers.
   */
  private int within(int slots) {
    return (int) Math.max(lowest, Math.min(highest + 1L, (long) slots - shift));
  }

  @Override
  long nextChange(long afterMs) {
    if (afterMs >= splitMs) {
      return right.nextChange(afterMs);
    }
    long nextMs = left.nextChange(afterMs);
    if (nextMs != Times.NEVER) {
      return nextMs;
    }
    return left.at(afterMs) != right.at(splitMs) ? splitMs : right.nextChange(splitMs);
  }

  @Override
  long fit(long fromMs, long spanMs, long capMs, int slots, long endMs, boolean passing) {
    if (passing) {
      Gaps gaps = gaps(slots, endMs);
      if (reaches(fromMs, spanMs, capMs, gaps.headEndMs())) {
        return fromMs;
      } else if (gaps.longestMs() < spanMs && capMs >= endMs) {
        return gaps.tailStartMs();
      }
    }
    if (fromMs >= splitMs) {
      return right.fit(fromMs, spanMs, capMs, within(slots), endMs, false);
    }
    long foundMs = left.fit(fromMs, spanMs, capMs, within(slots), splitMs, passing);
    return foundMs >= capMs || reaches(foundMs, spanMs, capMs, splitMs)
        ? foundMs
        : right.fit(foundMs, spanMs, capMs, within(slots), endMs, true);
  }

  /** Whether a window is complete if its slots are there from its start until a time. */
  private static boolean reaches(long fromMs, long spanMs, long capMs, long untilMs) {
    return untilMs > fromMs && untilMs >= Math.min(capMs, Times.plus(fromMs, spanMs));
  }

  @Override
  Gaps gaps(int wanted, long endMs) {
    int slots = within(wanted);
    if (slots == lowest) {
      return new Gaps(slots, Times.NEVER, Times.NEVER, -1);
    } else if (slots > highest) {
      return new Gaps(slots, startMs, endMs, -1);
    }
    if (known == null) {
      known = new Gaps[(int) Math.min(WIDTHS_REMEMBERED, (long) highest - lowest)];
    }
    int place = Math.floorMod(slots, known.length);
    Gaps gaps = known[place];
    if (gaps == null || gaps.slots() != slots) {
      gaps = joined(slots, left.gaps(slots, splitMs), right.gaps(slots, endMs));
      known[place] = gaps;
    }
    return gaps;
  }

  private static Gaps joined(int slots, Gaps a, Gaps b) {
    if (a.headEndMs() == Times.NEVER || b.headEndMs() == Times.NEVER) {
      Gaps only = a.headEndMs() == Times.NEVER ? b : a;
      return new Gaps(slots, only.headEndMs(), only.tailStartMs(), only.longestMs());
    }
    long acrossMs = b.headEndMs() > a.tailStartMs() ? b.headEndMs() - a.tailStartMs() : -1;
    long longestMs = Math.max(acrossMs, Math.max(a.longestMs(), b.longestMs()));
    return new Gaps(slots, a.headEndMs(), b.tailStartMs(), longestMs);
  }

  @Override
  Stretch add(long fromMs, long endMs, int delta) {
    if (fromMs <= startMs && endMs == Times.NEVER) {
      shift += delta;
      return this;
    }
    if (fromMs < splitMs) {
      left = withinBounds(left.add(fromMs, endMs >= splitMs ? Times.NEVER : endMs, delta));
    }
    if (endMs > splitMs) {
      right = withinBounds(right.add(fromMs, endMs, delta));
    }
    return afterChange();
  }

  @Override
  Stretch forget(long beforeMs) {
    if (beforeMs >= splitMs) {
      return right.forget(beforeMs).add(beforeMs, Times.NEVER, shift);
    }
    left = left.forget(beforeMs);
    return afterChange();
  }

  @Override
  Stretch copy() {
    SplitStretch copy = new SplitStretch(left.copy(), right.copy());
    copy.shift = shift;
    return copy;
  }
}
