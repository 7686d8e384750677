package org.intergrid.rma.assertions;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.nodes.NodePlan;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldStateOrBuilder;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.GuestNodes;
import org.intergrid.rma.site.SiteSettings;

/** Decides whether a site holds slots that it has only estimated to be idle (SRS 3.3 step 6a). */
public final class Confirmations {
  private final SiteSettings settings;
  private final HoldBook holds;
  private final GridRoom room;
  private final Withholding withholding;
  private final Provisioner provisioner;

  public Confirmations(
      SiteSettings settings,
      HoldBook holds,
      GridRoom room,
      Withholding withholding,
      Provisioner provisioner) {
    this.settings = settings;
    this.holds = holds;
    this.room = room;
    this.withholding = withholding;
    this.provisioner = provisioner;
  }

  public void onConfirm(ConfirmSlots wanted, Context context) {
    ConfirmationAnswer.Builder answer = ConfirmationAnswer.newBuilder().setId(wanted.getId());
    SlotsConfirmed.Builder held = SlotsConfirmed.newBuilder().setHold(wanted);
    boolean confirmed =
        !withholding.isDraining()
            && canHold(wanted, context.nowMs())
            && place(held, answer, context.nowMs());
    if (confirmed) {
      context.record(held.build());
    } else {
      // The fresh estimate goes first, so that the gateway's next try does not use the stale one.
      provisioner.refresh(context);
    }
    context.send(settings.gateway(), answer.setConfirmed(confirmed).build());
  }

  private boolean canHold(ConfirmSlots wanted, long nowMs) {
    HoldStateOrBuilder moving = holds.find(wanted.getId());
    if (settings.isOutOfOrder()
        || wanted.getStartMs() + settings.delays().slackMs() < nowMs
        || (moving != null
            && (moving.getPhase() != HoldPhase.CONFIRMED || moving.getSuperseded()))) {
      return false;
    }
    SlotProfile left = room.unheld(nowMs);
    holds.addReplacedTo(left, wanted);
    return left.fits(Math.max(nowMs, wanted.getStartMs()), wanted.getEndMs(), wanted.getSlots());
  }

  /**
   * Chooses the nodes, if the site has any. If they have no place, the answer says when they would
   * and for how many slots they do, since a count cannot tell the gateway.
   */
  private boolean place(
      SlotsConfirmed.Builder held, ConfirmationAnswer.Builder answer, long nowMs) {
    ConfirmSlots wanted = held.getHold();
    NodePlan left = room.unheldNodes(wanted, nowMs);
    if (left == null) {
      return true;
    }
    JobResources resources = Needs.onNodes(wanted.getNeeds(), settings.config().getSlotType());
    long startMs = Math.max(nowMs, wanted.getStartMs());
    long endMs = Math.max(startMs + 1, wanted.getEndMs());
    GuestNodes guests = room.guestNodes();
    if (guests.place(held, resources, left, startMs, endMs)) {
      return true;
    }
    answer
        .setMostSlots(guests.mostSlots(wanted, resources, left, startMs, endMs))
        .setNotBeforeMs(
            guests.earliestFit(wanted, resources, left, startMs, Times.minus(endMs, startMs)));
    return false;
  }
}
