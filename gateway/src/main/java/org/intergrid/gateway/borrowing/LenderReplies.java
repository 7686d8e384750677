package org.intergrid.gateway.borrowing;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.PartGranted;
import org.intergrid.protocol.wire.PartPromised;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.jspecify.annotations.Nullable;

/**
 * Takes the replies about the permissions that a gateway has asked for its own demands, whether of
 * a lender or of its own plan.
 */
public final class LenderReplies {
  /** After so many choices the quotes are too old to go on with. */
  private static final int CHOICES_PER_ROUND = 32;

  private final GatewaySettings settings;
  private final NegotiationBook negotiations;
  private final Borrowing borrowing;
  private final PartRequests partRequests;
  private final Rebooking rebooking;
  private final Moves moves;
  private final Deferrals deferrals;
  private final DemandAnswers answers;

  public LenderReplies(
      GatewaySettings settings,
      NegotiationBook negotiations,
      Borrowing borrowing,
      PartRequests partRequests,
      Rebooking rebooking,
      Moves moves) {
    this.settings = settings;
    this.negotiations = negotiations;
    this.borrowing = borrowing;
    this.partRequests = partRequests;
    this.rebooking = rebooking;
    this.moves = moves;
    deferrals = new Deferrals(settings);
    answers = new DemandAnswers(rebooking);
  }

  public void onReply(Message reply, Context context) {
    if (reply instanceof PermissionGranted granted) {
      Permission permission = granted.getPermission();
      Negotiation negotiation = awaiting(permission.getId());
      // A grant that is not awaited crossed with its withdrawal, which will free the slots.
      if (negotiation != null && negotiation.id().equals(permission.getDemandId())) {
        onGranted(negotiation, permission, context);
      }
    } else if (reply instanceof BookingPromised promised) {
      Negotiation negotiation = awaiting(promised.getId());
      if (negotiation != null) {
        onPromised(negotiation, promised, context);
      }
    } else if (reply instanceof PermissionRefused refused) {
      Negotiation negotiation = awaiting(refused.getId());
      AskedParts move = negotiation == null ? null : negotiation.move();
      if (negotiation != null && move != null && move.has(refused.getId())) {
        moves.onRefused(negotiation, move, refused, context);
        rebooking.review(negotiation, context);
      } else if (negotiation != null) {
        chooseAgain(negotiation, refused, context);
      }
    }
  }

  private @Nullable Negotiation awaiting(String permissionId) {
    Negotiation negotiation = negotiations.find(new PermissionId(permissionId).demand().text());
    return negotiation != null && negotiation.awaits(permissionId) ? negotiation : null;
  }

  private void onPromised(Negotiation negotiation, BookingPromised promise, Context context) {
    AskedParts parts = negotiation.partsWith(promise.getId());
    long dueMs = parts.chosen.getDueMs();
    if (parts.isAnsweredBesides(promise.getId())) {
      long issueByMs = Math.max(context.nowMs(), promise.getIssueByMs());
      for (BookingPromised other : parts.promises()) {
        issueByMs = Math.max(issueByMs, other.getIssueByMs());
      }
      dueMs = Times.plus(issueByMs, settings.patienceMs(Math.max(0, parts.hops() - 1)));
    }
    context.record(
        PartPromised.newBuilder()
            .setDemandId(negotiation.id())
            .setDueMs(dueMs)
            .setPromise(promise)
            .build());
    moves.completeIfSure(negotiation, context);
    rebooking.review(negotiation, context);
  }

  private void onGranted(Negotiation negotiation, Permission permission, Context context) {
    AskedParts parts = negotiation.partsWith(permission.getId());
    if (parts.granted.size() + 1 < parts.ids().size()) {
      boolean wasBooked = parts.isBooked();
      context.record(PartGranted.newBuilder().setPermission(permission).build());
      if (!wasBooked && parts.isBooked()) {
        // The last answer was a grant, so the others' promises now set the time limit.
        onPromised(negotiation, parts.promises().iterator().next(), context);
      }
      return;
    }
    if (parts != negotiation.parts) {
      moves.complete(negotiation, false, context);
    }
    List<Permission> permissions = new ArrayList<>(parts.granted);
    permissions.add(permission);
    if (settings.rebooks() && permissions.size() > 1) {
      // Parts that were held back come in any order, and the holder expects the nearest first.
      permissions.sort(Comparator.comparingInt(each -> parts.ids().indexOf(each.getId())));
    }
    answers.grant(negotiation, permissions, context);
  }

  private void chooseAgain(Negotiation negotiation, PermissionRefused refused, Context context) {
    if (negotiation.move() != null) {
      moves.complete(negotiation, true, context);
      rebooking.review(negotiation, context);
      return;
    }
    moves.cancel(negotiation, "its booking was lost", context);
    // A refusal brings a fresh quote for one site, which is no basis for a plan over several.
    boolean needsFreshQuotes =
        DemandBounds.spansSites(negotiation.demand)
            && (negotiation.lendersAsked > 0 || negotiation.parts.ids().size() > 1);
    // A lender that has lost the slots at one site may have some at another, so it is asked again.
    needsFreshQuotes |=
        negotiation.lendersAsked > 0
            && !negotiation.isBookingOwnSite()
            && ShortfallReason.of(refused.getShortfall()) == ShortfallReason.TAKEN;
    boolean ownSiteSilent =
        negotiation.isBookingOwnSite()
            && ShortfallReason.of(refused.getShortfall()) == ShortfallReason.UNANSWERED;
    partRequests.withdrawAll(negotiation.parts, context);
    ChoiceFailed.Builder failed =
        ChoiceFailed.newBuilder()
            .setDemandId(negotiation.id())
            .setSetback(settings.spareSlackMs() > 0)
            .setShortfall(refused.getShortfall());
    if (refused.hasQuote()) {
      failed.setQuote(refused.getQuote());
    }
    context.record(failed.build());
    if (ownSiteSilent) {
      deferrals.afterSilence(negotiation, context);
    } else if (needsFreshQuotes || negotiation.serial % CHOICES_PER_ROUND == 0) {
      deferrals.afterRefusal(negotiation, refused.getShortfall(), context);
    } else {
      borrowing.advance(negotiation, context);
    }
  }

  /** A lender that has not answered in time is taken to have refused. */
  public void onSilence(String demandId, Context context) {
    chooseAgain(
        negotiations.get(demandId),
        PermissionRefused.newBuilder().setShortfall(ShortfallReason.UNANSWERED.shortfall()).build(),
        context);
  }
}
