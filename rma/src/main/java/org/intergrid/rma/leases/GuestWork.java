package org.intergrid.rma.leases;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.Permission;
import org.jspecify.annotations.Nullable;

/** Describes a site's guests to its policies. */
public final class GuestWork {
  private GuestWork() {}

  public static List<Work> running(HoldBook holds) {
    return holds.newestFirst().stream().filter(Holds::isLease).map(GuestWork::describe).toList();
  }

  /** Null unless there is such a hold, and it has its permission. */
  public static @Nullable Work permitted(HoldBook holds, String id) {
    HoldStateOrBuilder hold = holds.find(id);
    return hold == null || !hold.hasPermission() ? null : describe(hold);
  }

  private static Work describe(HoldStateOrBuilder hold) {
    Permission permission = hold.getPermission();
    int hops = permission.getPathCount() - 1;
    long startMs = hold.getStartMs();
    return new Work(
        hold.getId(),
        permission.getUser(),
        permission.getHolder(),
        hops > 0 ? permission.getPath(hops - 1) : Address.gridOf(permission.getSite()),
        "",
        permission.getSite(),
        false,
        hold.getSlots(),
        permission.getOpenEnded() ? Times.NEVER : Math.max(1, hold.getEndMs() - startMs),
        startMs,
        startMs,
        Holds.isLease(hold) ? startMs : Times.NEVER);
  }
}
