package org.intergrid.rma.assertions;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.SiteSettings;

/** Decides whether a site holds slots that it has only estimated to be idle (SRS 3.3 step 6a). */
public final class Confirmations {
  private final SiteSettings settings;
  private final HoldBook holds;
  private final GridRoom room;
  private final Provisioner provisioner;

  public Confirmations(
      SiteSettings settings, HoldBook holds, GridRoom room, Provisioner provisioner) {
    this.settings = settings;
    this.holds = holds;
    this.room = room;
    this.provisioner = provisioner;
  }

  public void onConfirm(ConfirmSlots wanted, Context context) {
    boolean confirmed = canHold(wanted, context.nowMs());
    if (confirmed) {
      context.record(SlotsConfirmed.newBuilder().setHold(wanted).build());
    } else {
      // The fresh estimate goes first, so that the gateway's next try does not use the stale one.
      provisioner.refresh(context);
    }
    context.send(
        settings.gateway(),
        ConfirmationAnswer.newBuilder().setId(wanted.getId()).setConfirmed(confirmed).build());
  }

  private boolean canHold(ConfirmSlots wanted, long nowMs) {
    HoldStateOrBuilder moving = holds.find(wanted.getId());
    if (wanted.getStartMs() + settings.delays().slackMs() < nowMs
        || (moving != null
            && (moving.getPhase() != HoldPhase.CONFIRMED || moving.getSuperseded()))) {
      return false;
    }
    SlotProfile left = room.unheld(nowMs);
    holds.addReplacedTo(left, wanted);
    return left.fits(Math.max(nowMs, wanted.getStartMs()), wanted.getEndMs(), wanted.getSlots());
  }
}
