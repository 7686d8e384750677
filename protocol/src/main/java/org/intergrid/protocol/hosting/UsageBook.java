package org.intergrid.protocol.hosting;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.wire.UsageState;
import org.intergrid.protocol.wire.UserUsageState;

/** Usage by user, decayed with one half-life. Only events change it. */
final class UsageBook {
  /** Idle users with less than this are forgotten, so that the book does not grow for ever. */
  private static final double NEGLIGIBLE_SLOT_MS = 1e-3;

  private static final int SWEEP_EVERY_USERS = 256;

  /** Usage at a time, and the slots that have been adding to it since. */
  private static final class UserUsage {
    double slotMs;
    long atMs;
    long slots;
  }

  private final long halfLifeMs;
  private final double meanLifeMs;

  /** By grid and user. The order fixes how sums are rounded. */
  private final Map<String, Map<String, UserUsage>> grids = new TreeMap<>();

  UsageBook(long halfLifeMs) {
    this.halfLifeMs = halfLifeMs;
    meanLifeMs = halfLifeMs / StrictMath.log(2);
  }

  /** From now on a user runs on so many slots more, or fewer. */
  void change(String grid, String user, int slots, long atMs) {
    settled(grid, user, atMs).slots += slots;
  }

  /** Counts a span that is over. */
  void charge(String grid, String user, int slots, long startMs, long endMs, long atMs) {
    settled(grid, user, atMs).slotMs +=
        slots * meanLifeMs * faded(endMs - startMs) * kept(atMs - endMs);
  }

  private UserUsage settled(String grid, String user, long atMs) {
    Map<String, UserUsage> users = grids.computeIfAbsent(grid, unused -> new TreeMap<>());
    UserUsage usage = users.get(user);
    if (usage == null) {
      if (users.size() % SWEEP_EVERY_USERS == 0) {
        users.values().removeIf(one -> one.slots == 0 && at(one, atMs) < NEGLIGIBLE_SLOT_MS);
      }
      usage = new UserUsage();
      users.put(user, usage);
    } else {
      usage.slotMs = at(usage, atMs);
    }
    usage.atMs = atMs;
    return usage;
  }

  private double at(UserUsage usage, long nowMs) {
    long spanMs = nowMs - usage.atMs;
    double old = usage.slotMs * kept(spanMs);
    return usage.slots == 0 ? old : old + usage.slots * meanLifeMs * faded(spanMs);
  }

  private double kept(long spanMs) {
    return StrictMath.exp(-Math.max(0, spanMs) / meanLifeMs);
  }

  /** One less {@link #kept}, without the loss of digits that a short span would bring. */
  private double faded(long spanMs) {
    return -StrictMath.expm1(-Math.max(0, spanMs) / meanLifeMs);
  }

  /** The book as the policies of a grid read it. */
  RecentUsage view(String ownGrid, LongSupplier nowMs) {
    return new RecentUsage() {
      @Override
      public double of(String user) {
        return of(ownGrid, user);
      }

      @Override
      public double of(String grid, String user) {
        UserUsage usage = usersOf(grid).get(user);
        return usage == null ? 0 : at(usage, nowMs.getAsLong());
      }

      @Override
      public double ofGrid(String grid) {
        double slotMs = 0;
        for (UserUsage usage : usersOf(grid).values()) {
          slotMs += at(usage, nowMs.getAsLong());
        }
        return slotMs;
      }

      @Override
      public double total() {
        double slotMs = 0;
        for (String grid : grids.keySet()) {
          slotMs += ofGrid(grid);
        }
        return slotMs;
      }

      @Override
      public List<String> grids() {
        return grids.keySet().stream().filter(grid -> !usersOf(grid).isEmpty()).toList();
      }

      @Override
      public List<String> users(String grid) {
        return List.copyOf(usersOf(grid).keySet());
      }
    };
  }

  private Map<String, UserUsage> usersOf(String grid) {
    return grids.getOrDefault(grid, Map.of());
  }

  UsageState snapshot() {
    UsageState.Builder state = UsageState.newBuilder().setHalfLifeMs(halfLifeMs);
    grids.forEach(
        (grid, users) ->
            users.forEach(
                (user, usage) ->
                    state
                        .addUsersBuilder()
                        .setGrid(grid)
                        .setUser(user)
                        .setSlotMs(usage.slotMs)
                        .setAtMs(usage.atMs)
                        .setSlots(usage.slots)));
    return state.build();
  }

  static UsageBook of(UsageState state) {
    UsageBook book = new UsageBook(state.getHalfLifeMs());
    for (UserUsageState saved : state.getUsersList()) {
      UserUsage usage = new UserUsage();
      usage.slotMs = saved.getSlotMs();
      usage.atMs = saved.getAtMs();
      usage.slots = saved.getSlots();
      book.grids
          .computeIfAbsent(saved.getGrid(), unused -> new TreeMap<>())
          .put(saved.getUser(), usage);
    }
    return book;
  }
}
