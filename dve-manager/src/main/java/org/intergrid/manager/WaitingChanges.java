package org.intergrid.manager;

import java.util.List;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.DveTerms;

/**
 * A DVE that has no slots yet takes a change by asking for longer, or for more. It keeps the terms
 * that it had before each such change, to go back to if the demand is rejected.
 */
final class WaitingChanges {
  /** Any further changes are given up together with the last of these. */
  private static final int MOST_KEPT = 16;

  private WaitingChanges() {}

  static DveTerms terms(DveState.Builder state) {
    return terms(state.getTargetSlots(), state.getWantedMs());
  }

  private static DveTerms terms(int slots, long wantedMs) {
    return DveTerms.newBuilder().setSlots(slots).setWantedMs(wantedMs).build();
  }

  /** Follows an event that has changed the terms. What it gave up is never gone back to. */
  static void onChanged(DveState.Builder state, DveTerms before) {
    if (state.getPhase() != DvePhase.ACQUIRING) {
      return;
    }
    DveTerms now = terms(state);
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
