package org.intergrid.rma.leases;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.HoldState;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Groups of holds that were confirmed to replace one another. At most one of a group is ever used,
 * so at each instant the group takes only as many slots as its widest member.
 */
final class SharedHolds {
  private final Map<String, List<HoldState.Builder>> byGroup = new HashMap<>();

  /** The hold, and those that it shares its slots with. */
  List<HoldState.Builder> groupOf(HoldState.Builder hold) {
    List<HoldState.Builder> group = find(hold);
    return group == null ? List.of(hold) : group;
  }

  private @Nullable List<HoldState.Builder> find(HoldState.Builder hold) {
    return hold.getGroup().isEmpty() ? null : byGroup.get(hold.getGroup());
  }

  /** Takes a hold's slots from a plan, but for those that its group has taken already. */
  void take(HoldState.Builder hold, SlotProfile plan) {
    if (!hold.getGroup().isEmpty()) {
      List<HoldState.Builder> group =
          byGroup.computeIfAbsent(hold.getGroup(), unused -> new ArrayList<>());
      add(plan, group, 1);
      group.add(hold);
    }
    add(plan, groupOf(hold), -1);
  }

  /** Undoes {@link #take}, so that the hold can be changed. The rest keep their whole windows. */
  void giveBack(HoldState.Builder hold, SlotProfile plan) {
    addFreedTo(plan, hold);
    List<HoldState.Builder> group = find(hold);
    if (group != null && group.removeIf(other -> isSame(other, hold)) && group.isEmpty()) {
      byGroup.remove(hold.getGroup());
    }
  }

  /** Adds the slots that a new or moving hold may count on, in the group that it is to be in. */
  void addReplacedTo(
      SlotProfile plan, HoldState.@Nullable Builder moving, HoldState.@Nullable Builder replaced) {
    HoldState.Builder member = replaced != null ? replaced : moving;
    List<HoldState.Builder> group = member == null ? List.of() : groupOf(member);
    add(plan, group, 1);
    if (moving != null && group.stream().noneMatch(other -> isSame(other, moving))) {
      addFreedTo(plan, moving);
    }
  }

  /** Adds the slots that a hold shares with no other. */
  private void addFreedTo(SlotProfile plan, HoldState.Builder hold) {
    List<HoldState.Builder> group = groupOf(hold);
    add(plan, group, 1);
    if (group.size() > 1) {
      add(plan, group.stream().filter(other -> !isSame(other, hold)).toList(), -1);
    }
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

  private static boolean isSame(HoldStateOrBuilder a, HoldStateOrBuilder b) {
    return a.getId().equals(b.getId());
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
