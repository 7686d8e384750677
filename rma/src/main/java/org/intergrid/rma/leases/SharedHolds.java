package org.intergrid.rma.leases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.HoldState;
import org.intergrid.protocol.wire.HoldStateOrBuilder;

/**
 * Groups of holds that were confirmed to replace one another. At most one of a group is ever used,
 * so at each instant the group takes only as many slots as its widest member.
 */
final class SharedHolds {
  private final Map<String, List<HoldState.Builder>> byGroup = new HashMap<>();

  /** The hold, and those that it shares its slots with. */
  List<HoldState.Builder> groupOf(HoldState.Builder hold) {
    return byGroup.getOrDefault(hold.getGroup(), List.of(hold));
  }

  /** Lists a hold under the group that it names, if it names one. */
  void enter(HoldState.Builder hold) {
    if (!hold.getGroup().isEmpty()) {
      byGroup.computeIfAbsent(hold.getGroup(), unused -> new ArrayList<>()).add(hold);
    }
  }

  /** Takes a hold out of its group, and returns the members that remain. */
  List<HoldState.Builder> leave(HoldState.Builder hold) {
    List<HoldState.Builder> group = byGroup.get(hold.getGroup());
    if (group == null) {
      return List.of();
    }
    group.removeIf(member -> member.getId().equals(hold.getId()));
    if (group.isEmpty()) {
      byGroup.remove(hold.getGroup());
    }
    return group;
  }

  /** The members that a hold would share its slots with, if it entered its group. */
  List<HoldState.Builder> members(String group) {
    return byGroup.getOrDefault(group, List.of());
  }

  /** Adds what a group takes to a profile, or with a sign of -1 takes it away. */
  static void add(SlotProfile profile, List<? extends HoldStateOrBuilder> group, int sign) {
    if (group.isEmpty()) {
      return;
    }
    if (group.size() == 1) {
      HoldStateOrBuilder only = group.get(0);
      profile.add(only.getStartMs(), only.getEndMs(), sign * only.getSlots());
      return;
    }
    TreeSet<Long> edgesMs = new TreeSet<>();
    for (HoldStateOrBuilder hold : group) {
      edgesMs.add(hold.getStartMs());
      edgesMs.add(hold.getEndMs());
    }
    long fromMs = Long.MIN_VALUE;
    for (long untilMs : edgesMs) {
      profile.add(fromMs, untilMs, sign * slotsAt(group, fromMs));
      fromMs = untilMs;
    }
  }

  private static int slotsAt(List<? extends HoldStateOrBuilder> group, long atMs) {
    int most = 0;
    for (HoldStateOrBuilder hold : group) {
      if (hold.getStartMs() <= atMs && atMs < hold.getEndMs()) {
        most = Math.max(most, hold.getSlots());
      }
    }
    return most;
  }
}
