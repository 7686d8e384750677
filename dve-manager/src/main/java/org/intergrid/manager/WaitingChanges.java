package org.intergrid.manager;

import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.ChangeSought;
import org.intergrid.protocol.wire.ChangeState;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.DveTerms;

/**
 * Keeps the terms of a DVE that has no slots yet: how they differ from its outstanding demand's,
 * and what they were before each change that asked for more, to go back to if that cannot be had.
 */
final class WaitingChanges {
  /** Any further changes are given up together with the last of these. */
  private static final int MOST_KEPT = 16;

  private WaitingChanges() {}

  private static DveTerms terms(DveState.Builder state) {
    return terms(state.getTargetSlots(), state.getWantedMs());
  }

  private static DveTerms terms(int slots, long wantedMs) {
    return DveTerms.newBuilder().setSlots(slots).setWantedMs(wantedMs).build();
  }

  /** What the DVE wants, as far as its outstanding demand covers that. */
  static DveTerms sought(DveState.Builder state) {
    return terms(
        Math.min(state.getTargetSlots(), state.getSearch().getDemand().getSlots()),
        state.getWantedMs()
            - state.getChange().getUnsoughtMsList().stream().mapToLong(ms -> ms).sum());
  }

  /**
   * The size before the latest enlargement, or else the outstanding demand's if that is not kept.
   */
  static int slotsBefore(DveState.Builder state) {
    int soughtSlots = sought(state).getSlots();
    if (state.getEarlierTermsCount() == MOST_KEPT) {
      return soughtSlots;
    }
    return state.getEarlierTermsList().stream()
        .mapToInt(DveTerms::getSlots)
        .filter(slots -> slots < state.getTargetSlots())
        .max()
        .orElse(soughtSlots);
  }

  /** When the gateway is to be asked for a change, or NEVER. */
  static long askAtMs(DveState.Builder state) {
    if (!state.hasChange()) {
      return Times.NEVER;
    }
    ChangeState change = state.getChange();
    boolean differs =
        change.getUnsoughtMsCount() > 0
            || state.getTargetSlots() != state.getSearch().getDemand().getSlots();
    return differs && !change.hasAsked() ? change.getRetryAtMs() : Times.NEVER;
  }

  static void resize(DveState.Builder state, int slots, long atMs) {
    DveTerms before = terms(state);
    onChanged(state.setTargetSlots(slots), before, atMs);
  }

  static void want(DveState.Builder state, long moreMs, long atMs) {
    DveTerms before = terms(state);
    onChanged(state.setWantedMs(moreMs), before, atMs);
  }

  static void ask(DveState.Builder state, ChangeSought asked) {
    state.setChange(state.getChange().toBuilder().setAsked(asked));
  }

  static void settle(DveState.Builder state, ChangeSettled settled) {
    ChangeState.Builder change = state.getChange().toBuilder();
    if (settled.getAnswer().getVerdict() != ChangeAnswer.Verdict.TAKEN) {
      change.setPutOff(change.getPutOff() + 1);
    } else if (change.getAsked().getExtensionMs() > 0) {
      dropOldest(change);
    }
    state
        .setSearch(state.getSearch().toBuilder().setDemand(settled.getDemand()))
        .setChange(change.clearAsked().setRetryAtMs(settled.getRetryAtMs()));
  }

  private static void dropOldest(ChangeState.Builder change) {
    List<Long> rest = change.getUnsoughtMsList().stream().skip(1).toList();
    change.clearUnsoughtMs().addAllUnsoughtMs(rest);
  }

  private static void onChanged(DveState.Builder state, DveTerms before, long atMs) {
    if (state.getPhase() != DvePhase.ACQUIRING) {
      return;
    }
    DveTerms now = terms(state);
    if (state.hasSearch()) {
      ChangeState.Builder change = state.getChange().toBuilder();
      if (now.getWantedMs() > before.getWantedMs()) {
        change.addUnsoughtMs(now.getWantedMs() - before.getWantedMs());
      } else if (now.getWantedMs() < before.getWantedMs()) {
        dropOldest(change);
      }
      state.setChange(change.setRetryAtMs(atMs).clearPutOff());
    }
    // What it has given up is never gone back to.
    List<DveTerms> earlier =
        state.addEarlierTerms(before).getEarlierTermsList().stream()
            .map(
                old ->
                    terms(
                        Math.min(old.getSlots(), now.getSlots()),
                        Math.min(old.getWantedMs(), now.getWantedMs())))
            .filter(old -> !old.equals(now))
            .distinct()
            .limit(MOST_KEPT)
            .toList();
    state.clearEarlierTerms().addAllEarlierTerms(earlier);
  }

  /** Gives up the latest change, after a rejection. Returns false if there is none. */
  static boolean giveUpLatest(ManagedDve dve, String refusal, Context context) {
    DveTerms now = terms(dve.state);
    int kept = dve.state.getEarlierTermsCount();
    // An extension that a lost attempt left unsettled goes last.
    DveTerms back = kept > 0 ? dve.state.getEarlierTerms(kept - 1) : terms(now.getSlots(), 0);
    if (back.getWantedMs() < now.getWantedMs()) {
      context.record(
          DveExtended.newBuilder()
              .setId(dve.id)
              .setByMs(now.getWantedMs() - back.getWantedMs())
              .setRefusal(refusal)
              .build());
    }
    if (back.getSlots() < now.getSlots()) {
      context.record(DveResized.newBuilder().setId(dve.id).setSlots(back.getSlots()).build());
    }
    return !back.equals(now);
  }
}
