package org.intergrid.manager;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.ChangeSought;
import org.intergrid.protocol.wire.ChangeState;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveTerms;
import org.intergrid.protocol.wire.SlotsSought;

/**
 * Asks the gateway to change the demand of a DVE that is resized or extended while it waits. The
 * demand stands meanwhile. If it is granted first, the change is made as to any DVE that has slots.
 */
final class DemandChanges {
  /** The wait before asking again doubles from a second to over four hours. */
  private static final int MOST_DOUBLINGS = 14;

  private final ManagerState manager;
  private final Acquisition acquisition;

  DemandChanges(ManagerState manager, Acquisition acquisition) {
    this.manager = manager;
    this.acquisition = acquisition;
  }

  void ask(ManagedDve dve, Context context) {
    if (dve.state.getSoughtMs() == context.nowMs()) {
      // It has waited for nothing yet, and might be granted before the change arrives.
      acquisition.seekStart(dve, context);
      return;
    }
    ChangeSought next = next(dve);
    Demand changed = next.getDemand();
    context.record(next);
    context.send(
        manager.gateway,
        ChangeDemand.newBuilder()
            .setDemandId(changed.getId())
            .setSlots(changed.getSlots())
            .setMinSlots(changed.getMinSlots())
            .setDurationMs(changed.getDurationMs())
            .build());
  }

  /**
   * The size, or else the oldest extension, so that a refusal is of one change alone. While they
   * are put off, the two take turns.
   */
  private static ChangeSought next(ManagedDve dve) {
    ChangeState change = dve.state.getChange();
    Demand demand = dve.state.getSearch().getDemand();
    DveTerms covered = WaitingChanges.sought(dve.state);
    boolean resizes =
        dve.state.getTargetSlots() != demand.getSlots()
            && (change.getUnsoughtMsCount() == 0 || change.getPutOff() % 2 == 0);
    int slots = resizes ? dve.state.getTargetSlots() : covered.getSlots();
    long extensionMs = resizes ? 0 : change.getUnsoughtMs(0);
    return ChangeSought.newBuilder()
        .setDemand(
            Acquisition.sized(dve, slots, covered.getWantedMs() + extensionMs, demand.toBuilder()))
        .setExtensionMs(extensionMs)
        .build();
  }

  void onAnswer(ManagedDve dve, ChangeAnswer answer, Context context) {
    ChangeState change = dve.state.getChange();
    if (!Acquisition.isSeeking(dve, answer.getDemandId()) || !change.hasAsked()) {
      return;
    }
    ChangeAnswer.Verdict verdict = answer.getVerdict();
    if (verdict == ChangeAnswer.Verdict.UNPLACED) {
      acquisition.seekStart(dve, context);
      return;
    }
    SlotsSought search = dve.state.getSearch();
    ChangeSought asked = change.getAsked();
    boolean taken = verdict == ChangeAnswer.Verdict.TAKEN;
    long backOffMs = taken ? 0 : Times.SECOND << Math.min(change.getPutOff(), MOST_DOUBLINGS);
    context.record(
        ChangeSettled.newBuilder()
            .setDemand(taken ? asked.getDemand() : search.getDemand())
            .setAnswer(answer)
            .setRetryAtMs(context.nowMs() + backOffMs)
            .build());
    // That its preferred sites cannot give it is no reason to give a change up.
    if (verdict == ChangeAnswer.Verdict.REFUSED && !search.getPreferred()) {
      giveUp(dve, asked, answer.getReason(), context);
    }
  }

  /** A shrink is never given up, since it can be made once the slots are granted. */
  private static void giveUp(ManagedDve dve, ChangeSought asked, String refusal, Context context) {
    int slots = dve.state.getTargetSlots();
    if (asked.getExtensionMs() > 0) {
      context.record(
          DveExtended.newBuilder()
              .setId(dve.id)
              .setByMs(asked.getExtensionMs())
              .setRefusal(refusal)
              .build());
    } else if (slots == asked.getDemand().getSlots()
        && slots > dve.state.getSearch().getDemand().getSlots()) {
      int before = WaitingChanges.slotsBefore(dve.state);
      context.record(DveResized.newBuilder().setId(dve.id).setSlots(before).build());
    }
  }
}
