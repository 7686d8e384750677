package org.intergrid.server.ledger;

import com.google.protobuf.Message;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.intergrid.protocol.lifecycle.DveLifeCycle;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.server.wire.DveChangeAsked;
import org.intergrid.server.wire.DveChanged;
import org.intergrid.server.wire.DveList;
import org.intergrid.server.wire.DveNamed;
import org.intergrid.server.wire.DveRecord;
import org.intergrid.server.wire.LedgerSnapshot;
import org.intergrid.server.wire.ListDves;
import org.jspecify.annotations.Nullable;

/** A record of each live DVE and of the latest ended ones, kept from the manager's events. */
final class DveBook {
  private static final int KEYS_KEPT = 32;

  private final String grid;
  private final int endedKept;
  private final Map<String, DveRecord> byId = new HashMap<>();
  private final TreeMap<String, String> newestFirst = new TreeMap<>();
  private final Set<String> ended = new LinkedHashSet<>();
  private final Map<String, Integer> liveByOwner = new HashMap<>();

  /** How many DVEs are in each phase. The count of ENDED includes those that are forgotten. */
  private final Map<DvePhase, Long> counts = new EnumMap<>(DvePhase.class);

  DveBook(String grid, int endedKept) {
    this.grid = grid;
    this.endedKept = endedKept;
  }

  @Nullable DveRecord find(String id) {
    return byId.get(id);
  }

  int live() {
    return byId.size() - ended.size();
  }

  int liveOf(String owner) {
    return liveByOwner.getOrDefault(owner, 0);
  }

  private void countLive(DveRecord dve, int change) {
    if (dve.getLatest().getPhase() != DvePhase.ENDED) {
      liveByOwner.merge(dve.getOwner(), change, Integer::sum);
      liveByOwner.remove(dve.getOwner(), 0);
    }
  }

  DveList list(ListDves wanted) {
    DveList.Builder list = DveList.newBuilder();
    String search = folded(wanted.getSearch());
    newestFirst.tailMap(wanted.getAfter(), false).values().stream()
        .map(this::get)
        .filter(dve -> !wanted.hasOwner() || dve.getOwner().equals(wanted.getOwner()))
        .filter(dve -> !wanted.hasPhase() || dve.getLatest().getPhase() == wanted.getPhase())
        .filter(dve -> search.isEmpty() || mentions(dve, search))
        .limit(wanted.getLimit())
        .forEach(list::addDves);
    DveLifeCycle.PHASES.forEach(phase -> list.addCounts(counts.getOrDefault(phase, 0L)));
    return list.build();
  }

  private static boolean mentions(DveRecord dve, String search) {
    return folded(dve.getId()).contains(search)
        || folded(dve.getName()).contains(search)
        || folded(dve.getOwner()).contains(search);
  }

  /** Searches compare in upper case, because Greek has two lower-case sigmas and one capital. */
  private static String folded(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  private DveRecord get(String id) {
    return Objects.requireNonNull(byId.get(id));
  }

  /** Returns whether the event is the ledger's own, and so means nothing to the manager. */
  boolean apply(Message event, long atMs) {
    if (event instanceof DveChanged changed) {
      edit(changed.getUpdate().getId(), dve -> update(dve, changed.getUpdate()));
    } else if (event instanceof DveNamed named) {
      byId.put(
          named.getId(),
          get(named.getId()).toBuilder()
              .setName(named.getName())
              .setFingerprint(named.getFingerprint())
              .build());
    } else if (event instanceof DveChangeAsked asked) {
      edit(asked.getId(), dve -> remember(asked.getKey(), dve));
    } else {
      observe(event, atMs);
      return false;
    }
    return true;
  }

  /** What a site says of the DVE's machines or its program is its note, for as long as it holds. */
  private static void update(DveRecord.Builder dve, DveUpdate update) {
    String said =
        update.getDelay().isEmpty() ? update.getOutput().getStartFault() : update.getDelay();
    if (!said.isEmpty() || dve.getNote().equals(dve.getLatest().getDelay())) {
      dve.setNote(said);
    }
    dve.setLatest(update);
  }

  private static void remember(String key, DveRecord.Builder dve) {
    List<String> keys = List.copyOf(dve.addChangeKeys(key).getChangeKeysList());
    dve.clearChangeKeys()
        .addAllChangeKeys(keys.subList(Math.max(0, keys.size() - KEYS_KEPT), keys.size()));
  }

  private void observe(Message event, long atMs) {
    // A local job that overflows is its site's business, and no user's DVE.
    if (event instanceof DveSubmitted submitted && submitted.getDve().getHomeSite().isEmpty()) {
      open(submitted.getDve(), atMs);
    } else if (event instanceof PermissionsReceived received) {
      edit(received.getId(), dve -> granted(received, atMs, dve));
    } else if (event instanceof SlotsSought sought) {
      Demand demand = sought.getDemand();
      edit(
          demand.getJobId(),
          dve ->
              dve.setDemandId(demand.getId())
                  .setGrowing(sought.getGrowth())
                  .setNextDemand(dve.getNextDemand() + 1));
    } else if (event instanceof DveResized resized) {
      edit(resized.getId(), dve -> dve.setSlotsRequested(resized.getSlots()));
    } else if (event instanceof ChangeSettled change) {
      edit(change.getDemand().getJobId(), dve -> dve.setNote(change.getAnswer().getReason()));
    } else if (event instanceof SearchEnded search) {
      edit(search.getId(), dve -> dve.setNote(search.getReason()).clearDemandId().clearGrowing());
    } else if (event instanceof AttemptLost lost) {
      edit(lost.getId(), dve -> dve.setNote(lost.getReason()));
    } else if (event instanceof DveExtended extended) {
      long byMs = extended.getRefusal().isEmpty() ? extended.getByMs() : 0;
      edit(
          extended.getId(),
          dve ->
              dve.setNote(extended.getRefusal())
                  .setDurationMs(Times.plus(dve.getDurationMs(), byMs)));
    }
  }

  private void open(SubmitDve submitted, long atMs) {
    // A script or a broker may use an id again once its DVE has ended.
    forget(submitted.getId());
    DveRecord.Builder dve =
        DveRecord.newBuilder()
            .setId(submitted.getId())
            .setGrid(grid)
            .setOwner(submitted.getSpec().getUser())
            .setSubmitMs(atMs)
            .setNextDemand(submitted.getEarlierDemands())
            .setSlotsRequested(submitted.getSpec().getSlots())
            .setDurationMs(submitted.getSpec().getDurationMs());
    add(dve.build());
  }

  private static void granted(PermissionsReceived received, long atMs, DveRecord.Builder dve) {
    if (!dve.hasGrantedMs()) {
      dve.setGrantedMs(atMs);
    }
    if (!dve.getGrowing() && received.getPermissionsCount() > 0) {
      Permission first = received.getPermissions(0);
      Permission.Builder times =
          Permission.newBuilder().setStartMs(first.getStartMs()).setRunByMs(first.getRunByMs());
      dve.setStartingOn(first.hasRunFromMs() ? times.setRunFromMs(first.getRunFromMs()) : times);
    }
    dve.clearDemandId().clearGrowing();
    for (Permission permission : received.getPermissionsList()) {
      String via = String.join(">", permission.getPathList());
      if (!dve.getViaList().contains(via)) {
        dve.addVia(via);
      }
      if (!dve.getSitesList().contains(permission.getSite())) {
        dve.addSites(permission.getSite());
      }
    }
  }

  private void add(DveRecord dve) {
    byId.put(dve.getId(), dve);
    countLive(dve, 1);
    newestFirst.put(Ledger.sortKey(dve), dve.getId());
    counts.merge(dve.getLatest().getPhase(), 1L, Long::sum);
  }

  private void edit(String id, Consumer<DveRecord.Builder> change) {
    DveRecord before = byId.get(id);
    if (before == null || ended.contains(id)) {
      return;
    }
    DveRecord.Builder dve = before.toBuilder();
    change.accept(dve);
    counts.merge(before.getLatest().getPhase(), -1L, Long::sum);
    counts.merge(dve.getLatest().getPhase(), 1L, Long::sum);
    if (dve.getLatest().getPhase() == DvePhase.ENDED) {
      dve.clearChangeKeys().clearStartingOn();
      ended.add(id);
      countLive(before, -1);
    }
    byId.put(id, dve.build());
    if (ended.size() > endedKept) {
      forget(ended.iterator().next());
    }
  }

  private void forget(String id) {
    DveRecord old = byId.remove(id);
    if (old != null) {
      newestFirst.remove(Ledger.sortKey(old));
      ended.remove(id);
      countLive(old, -1);
    }
  }

  LedgerSnapshot.Builder snapshot() {
    LedgerSnapshot.Builder snapshot =
        LedgerSnapshot.newBuilder().setEndedEver(counts.getOrDefault(DvePhase.ENDED, 0L));
    newestFirst.values().stream()
        .filter(id -> !ended.contains(id))
        .forEach(id -> snapshot.addLive(get(id)));
    ended.forEach(id -> snapshot.addEnded(get(id)));
    return snapshot;
  }

  void restore(LedgerSnapshot snapshot) {
    snapshot.getLiveList().forEach(this::add);
    for (DveRecord dve : snapshot.getEndedList()) {
      add(dve);
      ended.add(dve.getId());
    }
    counts.put(DvePhase.ENDED, snapshot.getEndedEver());
  }
}
