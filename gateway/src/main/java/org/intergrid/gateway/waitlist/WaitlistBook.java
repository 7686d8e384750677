package org.intergrid.gateway.waitlist;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.SortedQueue;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Earmark;
import org.intergrid.protocol.wire.EarmarksLapsed;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.NoticesHeld;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.RoomOffered;
import org.intergrid.protocol.wire.WaitlistEntryState;
import org.intergrid.protocol.wire.WaitlistJoined;
import org.intergrid.protocol.wire.WaitlistLeft;
import org.jspecify.annotations.Nullable;

/**
 * The demands that a gateway is to tell of room, and what it has told them. Only events change it.
 */
public final class WaitlistBook {
  private final Map<String, WaitlistEntry> entries = new HashMap<>();
  private final SortedQueue<WaitlistEntry> listening =
      new SortedQueue<>(WaitlistEntry.OLDEST_FIRST);
  private final SortedQueue<WaitlistEntry> holding = new SortedQueue<>(WaitlistEntry.OLDEST_FIRST);
  private final Timers lapses = new Timers();
  private final Map<String, Integer> earmarkedBySite = new HashMap<>();
  private final Map<String, Integer> earmarkedByBorrower = new HashMap<>();

  @Nullable WaitlistEntry find(String id) {
    return entries.get(id);
  }

  WaitlistEntry get(String id) {
    return Objects.requireNonNull(entries.get(id), id);
  }

  /** Every entry, oldest first, in a list that events do not change. */
  List<WaitlistEntry> all() {
    return entries.values().stream().sorted(WaitlistEntry.OLDEST_FIRST).toList();
  }

  /** Shows each listed demand, with its borrower, oldest first. */
  public void forEachDemand(BiConsumer<Demand, String> shown) {
    all().forEach(entry -> shown.accept(entry.demand, entry.borrower));
  }

  /** The entries that are to hear of this gateway's room, oldest first. */
  SortedQueue<WaitlistEntry> listening() {
    return listening;
  }

  public boolean hasListeners() {
    return !listening.isEmpty();
  }

  /** The entries with notices that wait for room under a contract, oldest first. */
  SortedQueue<WaitlistEntry> holding() {
    return holding;
  }

  /** The slots at a site that have been told of, and not yet asked for. */
  public int earmarkedAt(SiteSlots site) {
    return earmarkedBySite.isEmpty() ? 0 : earmarkedBySite.getOrDefault(site.name(), 0);
  }

  int earmarkedFor(String borrower) {
    return earmarkedByBorrower.isEmpty() ? 0 : earmarkedByBorrower.getOrDefault(borrower, 0);
  }

  public long nextLapseMs() {
    return lapses.nextMs();
  }

  @Nullable WaitlistEntry lapsing(long nowMs) {
    String id = lapses.due(nowMs);
    return id == null ? null : get(id);
  }

  /** Returns whether the event was about the waitlist. */
  public boolean apply(Message event, String self) {
    if (event instanceof WaitlistJoined joined) {
      remove(joined.getJoin().getId());
      add(joined, self);
    } else if (event instanceof WaitlistLeft left) {
      remove(left.getId());
    } else if (event instanceof RoomOffered offered) {
      WaitlistEntry entry = get(offered.getId());
      if (!offered.getPassedOn()) {
        tell(
            entry,
            offered.getPartialSlots() > 0 ? offered.getPartialSlots() : entry.demand.getSlots());
      }
      earmark(entry, offered.getEarmarksList(), offered.getUntilMs());
    } else if (event instanceof EarmarksLapsed lapsed) {
      clearEarmarks(get(lapsed.getId()));
    } else if (event instanceof NoticesHeld held) {
      hold(get(held.getId()), held.getNoticesList());
    } else {
      return false;
    }
    return true;
  }

  private WaitlistEntry add(WaitlistJoined joined, String self) {
    WaitlistEntry entry = new WaitlistEntry(joined, self);
    entries.put(entry.id(), entry);
    listening.enter(entry);
    return entry;
  }

  private void remove(String id) {
    WaitlistEntry entry = entries.remove(id);
    if (entry != null) {
      listening.leave(entry);
      holding.leave(entry);
      clearEarmarks(entry);
    }
  }

  private void tell(WaitlistEntry entry, int slots) {
    entry.toldSlots = slots;
    if (!entry.listens()) {
      listening.leave(entry);
    }
  }

  private void hold(WaitlistEntry entry, List<RoomNotice> notices) {
    entry.held = notices;
    if (notices.isEmpty()) {
      holding.leave(entry);
    } else {
      holding.enter(entry);
    }
  }

  private void earmark(WaitlistEntry entry, List<Earmark> earmarks, long untilMs) {
    if (!earmarks.isEmpty()) {
      earmarks.forEach(earmark -> count(entry, earmark, 1));
      entry.earmarks.addAll(earmarks);
      entry.earmarkedUntilMs = untilMs;
      lapses.set(entry.id(), untilMs);
    }
  }

  private void clearEarmarks(WaitlistEntry entry) {
    if (!entry.earmarks.isEmpty()) {
      entry.earmarks.forEach(earmark -> count(entry, earmark, -1));
      entry.earmarks.clear();
      entry.earmarkedUntilMs = 0;
      lapses.clear(entry.id());
    }
  }

  private void count(WaitlistEntry entry, Earmark earmark, int sign) {
    earmarkedBySite.merge(earmark.getSite(), sign * earmark.getSlots(), WaitlistBook::sumIfAny);
    earmarkedByBorrower.merge(entry.borrower, sign * earmark.getSlots(), WaitlistBook::sumIfAny);
  }

  private static @Nullable Integer sumIfAny(int slots, int more) {
    return slots + more == 0 ? null : slots + more;
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    all().forEach(entry -> snapshot.addWaitlist(entry.snapshot()));
  }

  public void restore(GatewaySnapshot snapshot, String self) {
    for (WaitlistEntryState state : snapshot.getWaitlistList()) {
      WaitlistEntry entry = add(state.getJoined(), self);
      tell(entry, state.getToldSlots());
      earmark(entry, state.getEarmarksList(), state.getUntilMs());
      hold(entry, state.getHeldList());
    }
  }
}
