package org.intergrid.manager;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ChangeSettled;
import org.intergrid.protocol.wire.ChangeSought;
import org.intergrid.protocol.wire.ChangeState;
import org.intergrid.protocol.wire.Demand;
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
    Demand changed = Acquisition.sized(dve, dve.state.getSearch().getDemand().toBuilder()).build();
    context.record(
        ChangeSought.newBuilder()
            .setDemand(changed)
            .setExtensionMs(dve.state.getChange().getUnsoughtMs())
            .build());
    context.send(
        manager.gateway,
        ChangeDemand.newBuilder()
            .setDemandId(changed.getId())
            .setSlots(changed.getSlots())
            .setMinSlots(changed.getMinSlots())
            .setDurationMs(changed.getDurationMs())
            .build());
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
    boolean isLatest =
        asked.getDemand().getSlots() == dve.state.getTargetSlots()
            && asked.getExtensionMs() == change.getUnsoughtMs();
    boolean taken = verdict == ChangeAnswer.Verdict.TAKEN;
    boolean refused = verdict == ChangeAnswer.Verdict.REFUSED;
    long backOffMs =
        refused ? Times.NEVER : Times.SECOND << Math.min(change.getPutOff(), MOST_DOUBLINGS);
    context.record(
        ChangeSettled.newBuilder()
            .setDemand(taken ? asked.getDemand() : search.getDemand())
            .setAnswer(answer)
            .setRetryAtMs(Times.plus(context.nowMs(), taken || !isLatest ? 0 : backOffMs))
            .build());
    // That its preferred sites cannot give it is no reason to give a change up.
    if (refused && isLatest && !search.getPreferred()) {
      WaitingChanges.giveUpUnsought(dve, answer.getReason(), context);
    }
  }
}
