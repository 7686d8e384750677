package org.intergrid.gateway;

import com.google.protobuf.Message;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.intergrid.protocol.hosting.PolicyBook;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.WorkAwaited;
import org.intergrid.protocol.wire.WorkBegun;
import org.jspecify.annotations.Nullable;

/**
 * The granted work whose starts and usage a gateway follows for its policies. Only events change
 * it.
 */
final class WorkBook {
  private final Map<String, WorkAwaited> followed = new TreeMap<>();
  private final Timers starts = new Timers();

  boolean hasBegun(String id) {
    WorkAwaited work = followed.get(id);
    return work != null && work.getBegun();
  }

  @Nullable WorkAwaited find(String id) {
    return followed.get(id);
  }

  long nextStartMs() {
    return starts.nextMs();
  }

  @Nullable String dueToStart(long nowMs) {
    return starts.due(nowMs);
  }

  /** Returns whether the event was for this book alone. */
  boolean apply(Message event, PolicyBook usage, long atMs) {
    if (event instanceof WorkAwaited awaited) {
      add(awaited);
    } else if (event instanceof WorkBegun begun) {
      WorkAwaited work = Objects.requireNonNull(followed.get(begun.getId()), begun.getId());
      add(work.toBuilder().setBegun(true).build());
      usage.changeUsage(work.getGrid(), work.getUser(), work.getSlots(), atMs);
    } else {
      return false;
    }
    return true;
  }

  void release(PermissionReleased released, PolicyBook usage, long atMs) {
    WorkAwaited work = followed.remove(released.getId());
    if (work == null) {
      return;
    }
    starts.clear(work.getId());
    int change = released.getSlotsLeft() - work.getSlots();
    if (work.getBegun()) {
      usage.changeUsage(work.getGrid(), work.getUser(), change, atMs);
      // The news may have been long on its way, and the slots have been counted meanwhile.
      usage.chargeUsage(
          work.getGrid(), work.getUser(), change, endMs(work, released, atMs), atMs, atMs);
    }
    if (released.getSlotsLeft() > 0) {
      add(work.toBuilder().setSlots(released.getSlotsLeft()).build());
    }
  }

  /** When released slots stopped being used. A permission that lapsed was never used at all. */
  static long endMs(WorkAwaited work, PermissionReleased released, long nowMs) {
    long freedMs = released.hasFreedMs() ? Math.min(nowMs, released.getFreedMs()) : nowMs;
    if (!work.getBegun()) {
      return freedMs;
    }
    return released.getCause() == Cause.LAPSED
        ? Math.min(freedMs, work.getStartMs())
        : Math.max(freedMs, work.getStartMs());
  }

  private void add(WorkAwaited work) {
    followed.put(work.getId(), work);
    starts.set(work.getId(), work.getBegun() ? Times.NEVER : work.getStartMs());
  }

  void snapshot(GatewaySnapshot.Builder snapshot) {
    snapshot.addAllWork(followed.values());
  }

  void restore(GatewaySnapshot snapshot) {
    snapshot.getWorkList().forEach(this::add);
  }
}
