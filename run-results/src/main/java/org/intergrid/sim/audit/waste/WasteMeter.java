package org.intergrid.sim.audit.waste;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/**
 * Adds up each job's needless wait. It looks on whole minutes of simulated time while any work
 * waits, and what a look finds holds until the next look or the end of the wait.
 */
public final class WasteMeter {
  private static final long LOOK_EVERY_MS = Times.MINUTE;

  /** A look that takes more steps than this is followed by a longer gap, in proportion. */
  private static final long STEPS_A_MINUTE = 250;

  private static final long LONGEST_GAP_MS = Times.HOUR;

  /** With no event, little changes, so the gaps grow to this part of the quiet so far. */
  private static final long QUIET_PARTS = 256;

  private final WasteObserver observer;
  private final WatchedFederation federation = new WatchedFederation();
  private final Waiters waiters = new Waiters(federation);

  /** Only the live jobs that have waited needlessly. */
  private final StringTable<Long> needlessMsByJob = new StringTable<>();

  private List<Waiter> needless = List.of();
  private long nowMs;
  private long nextLookMs;
  private boolean hasLooked;

  public WasteMeter(WasteObserver observer) {
    this.observer = observer;
  }

  /** Makes the looks that fall before a time. Call it before that time's events take effect. */
  public void advance(long toMs) {
    if (toMs > nextLookMs && !waiters.isEmpty()) {
      long lookMs = Times.roundUp(Math.max(nextLookMs, nowMs), LOOK_EVERY_MS);
      while (lookMs < toMs) {
        long steps = look(lookMs);
        long gapMs = Math.min(LONGEST_GAP_MS, (1 + steps / STEPS_A_MINUTE) * LOOK_EVERY_MS);
        nextLookMs = lookMs + (observer.needsEveryLook() ? LOOK_EVERY_MS : gapMs);
        lookMs =
            Times.roundUp(
                Math.max(nextLookMs, lookMs + (lookMs - nowMs) / QUIET_PARTS), LOOK_EVERY_MS);
      }
    }
    nowMs = toMs;
  }

  /** Lets time pass with no look, over events that do not tell all that was going on. */
  public void skipTo(long toMs) {
    nowMs = toMs;
    nextLookMs = toMs;
  }

  private long look(long atMs) {
    needless.forEach(waiter -> count(waiter, atMs));
    hasLooked = true;
    federation.beforeLook();
    WasteLook look = new WasteLook(atMs, observer);
    look.at(waiters);
    needless = look.needless;
    needless.forEach(waiter -> waiter.needlessSinceMs = atMs);
    observer.looked(atMs, look.found);
    return look.cost.steps;
  }

  private void count(@Nullable Waiter waiter, long untilMs) {
    if (waiter != null && waiter.needlessSinceMs != Times.NEVER) {
      long soFarMs = Objects.requireNonNullElse(needlessMsByJob.get(waiter.jobId), 0L);
      needlessMsByJob.put(waiter.jobId, soFarMs + untilMs - waiter.needlessSinceMs);
      waiter.needlessSinceMs = Times.NEVER;
    }
  }

  /** Says that a site has begun a turn, in which its use may change. */
  public void siteActs(String name) {
    // Only looks keep what they have worked out, and a run without trade has none.
    WatchedSite site = hasLooked ? federation.site(name) : null;
    if (site != null) {
      site.changed();
    }
  }

  public void atSite(String name, SiteUse use, Message event) {
    if (event instanceof LocalJobStarted e) {
      // An overflowed job waits no more once its own site has started it.
      count(waiters.remove(e.getId()), nowMs);
    } else if (event instanceof LeaseStarted e) {
      WatchedBooking booking = federation.booking(e.getId());
      count(booking == null ? null : waiters.leased(booking), nowMs);
    } else if (event instanceof JobEnded e) {
      count(waiters.ended(e.getId()), nowMs);
    } else if (event instanceof OverflowChanged e && e.getState() == Overflow.RETURNED) {
      waiters.cameBack(nowMs, e.getId());
    } else if (event instanceof CapacityChanged e) {
      WatchedSite site = federation.site(name);
      if (site != null) {
        site.health = e.getHealth();
      }
    } else if (event instanceof SiteConfigured e) {
      federation.configure(name, e.getConfig(), use);
    }
  }

  public void atGateway(String name, Message event) {
    if (event instanceof SlotsBooked e) {
      WatchedBooking booking = federation.booked(e.getBooking());
      if (booking != null) {
        waiters.booked(booking);
      }
    } else {
      federation.accept(name, event);
    }
  }

  public void atManager(String grid, Message event) {
    count(waiters.accept(nowMs, grid, event), nowMs);
  }

  /** How long a job that has just ended waited needlessly. The job is then forgotten. */
  public long takeNeedlessWaitMs(String jobId) {
    count(waiters.remove(jobId), nowMs);
    Long needlessMs = needlessMsByJob.remove(jobId);
    return needlessMs == null ? 0 : needlessMs;
  }
}
