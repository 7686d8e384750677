package org.intergrid.protocol.time;

import java.util.function.IntBinaryOperator;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.Steps;

/**
 * A count of slots over time. Counts may be negative. A few hundred steps are kept in arrays, and
 * more in a tree. Even questions may change what the tree remembers, so keep it to one thread.
 */
@PublicApi
public final class SlotProfile implements Availability {
  private static final int MOST_FLAT_STEPS = 512;

  /** More steps than this are quicker to merge in than to add one by one. */
  private static final int FEW_STEPS = 24;

  private Stretch root;

  /** The same count at all times. */
  public SlotProfile(int slots) {
    root = new FlatStretch(Long.MIN_VALUE, slots, 0);
  }

  private SlotProfile(Stretch counts) {
    root = inBestForm(counts);
  }

  private static Stretch inBestForm(Stretch counts) {
    return counts instanceof FlatStretch && counts.size() > MOST_FLAT_STEPS
        ? SplitStretch.balanced(counts)
        : counts;
  }

  public static SlotProfile of(Steps steps) {
    return new SlotProfile(FlatStretch.of(steps));
  }

  /** Two counts joined instant by instant, from a time on. */
  @InternalApi
  public static SlotProfile combine(
      Availability a, Availability b, long fromMs, IntBinaryOperator join) {
    return new SlotProfile(
        FlatStretch.joined(flat(a, fromMs), flat(b, fromMs), Long.MIN_VALUE, fromMs, join));
  }

  /** The counts from a time on in one array, which is the profile's own if it has one. */
  private static FlatStretch flat(Availability counts, long fromMs) {
    if (counts instanceof SlotProfile profile && profile.root instanceof FlatStretch own) {
      return own;
    }
    FlatStretch flat = new FlatStretch(Long.MIN_VALUE, counts.at(fromMs), 0);
    for (long atMs = counts.nextChange(fromMs);
        atMs != Times.NEVER;
        atMs = counts.nextChange(atMs)) {
      flat.append(atMs, counts.at(atMs));
    }
    return flat;
  }

  @Override
  public SlotProfile copy() {
    return new SlotProfile(root.copy());
  }

  /** Changes the count throughout a window. What has been forgotten is left alone. */
  public void add(long startMs, long endMs, int delta) {
    if (delta != 0 && Math.max(startMs, root.startMs()) < endMs) {
      replaceRoot(inBestForm(root.add(startMs, endMs, delta)));
    }
  }

  /** Adds the steps, or with a sign of -1 takes them away. */
  public void add(Steps steps, int sign) {
    if (root instanceof FlatStretch own && steps.getAtMsCount() > FEW_STEPS) {
      long startMs = own.startMs();
      root =
          inBestForm(
              FlatStretch.joined(
                  own, FlatStretch.of(steps), startMs, startMs, (had, more) -> had + sign * more));
      return;
    }
    for (int i = 0; i + 1 < steps.getAtMsCount(); i++) {
      add(steps.getAtMs(i), steps.getAtMs(i + 1), sign * steps.getSlots(i));
    }
  }

  /** Drops what lies before a time. No later call may ask about it. */
  @InternalApi
  public void forget(long beforeMs) {
    if (beforeMs > root.startMs()) {
      replaceRoot(root.forget(beforeMs));
    }
  }

  // Storing a reference, even the same one, makes work for the garbage collector.
  private void replaceRoot(Stretch changed) {
    if (changed != root) {
      root = changed;
    }
  }

  @Override
  public int at(long atMs) {
    return root.at(atMs);
  }

  @Override
  public int min(long startMs, long endMs) {
    return root.min(startMs, endMs);
  }

  @Override
  public boolean fits(long startMs, long endMs, int slots) {
    return root instanceof FlatStretch flat
        ? flat.fits(startMs, endMs, slots)
        : root.min(startMs, endMs) >= slots;
  }

  @Override
  public long earliestFit(long fromMs, long spanMs, int slots) {
    return earliestFitBy(fromMs, Times.NEVER, spanMs, slots);
  }

  /** Like {@link #earliestFit}, but it may give up with any time after {@code lastMs}. */
  @InternalApi
  public long earliestFitBy(long fromMs, long lastMs, long spanMs, int slots) {
    return root instanceof FlatStretch flat
        ? flat.fitBy(fromMs, lastMs, spanMs, slots)
        : earliestMove(fromMs, Times.NEVER, spanMs, slots);
  }

  /**
   * The earliest start for a window that is in this profile already, at {@code heldMs}. The answer
   * is never later than that.
   */
  @InternalApi
  public long earliestMove(long fromMs, long heldMs, long spanMs, int slots) {
    long startMs = fromMs;
    if (root instanceof SplitStretch && slots > 0 && Integer.bitCount(slots) > 1) {
      // A window cannot start before a narrower one could, so that start is a lower bound. The tree
      // caches its gaps by width, and rounding to a power of two makes it reuse them.
      startMs = earliestMove(fromMs, heldMs, spanMs, Integer.highestOneBit(slots));
    }
    // From heldMs on the window has its own slots, so only the time before needs to be free.
    return Math.min(heldMs, root.fit(startMs, spanMs, heldMs, slots, Times.NEVER, false));
  }

  @Override
  public long firstAtLeast(long fromMs, int slots) {
    return root.firstAtLeast(fromMs, slots);
  }

  @Override
  public long firstBelow(long fromMs, int slots) {
    return root.firstBelow(fromMs, slots);
  }

  @Override
  public Steps steps(long startMs, long endMs) {
    return root instanceof FlatStretch flat
        ? flat.steps(startMs, endMs)
        : Availability.super.steps(startMs, endMs);
  }

  @Override
  public long nextChange(long afterMs) {
    return root.nextChange(afterMs);
  }
}
