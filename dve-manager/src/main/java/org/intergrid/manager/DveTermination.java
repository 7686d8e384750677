package org.intergrid.manager;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.EndedWork.Ending;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.Claim;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveStateOrBuilder;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PartEnded;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotsSought;
import org.jspecify.annotations.Nullable;

/**
 * Decides when an attempt is lost and when a DVE has ended. The sites' reports settle the outcome
 * and the time, because only a site knows whether the work finished.
 */
final class DveTermination {
  /**
   * So many losses that cost no retry are followed by a new demand at once. Later ones back off.
   */
  private static final int PROMPT_RETRIES = 8;

  private final ManagerState manager;
  private final Acquisition acquisition;
  private final ScalingPolicies scaling;

  DveTermination(ManagerState manager, Acquisition acquisition, ScalingPolicies scaling) {
    this.manager = manager;
    this.acquisition = acquisition;
    this.scaling = scaling;
  }

  void onReport(ManagedDve dve, AttemptPart part, LeaseReport report, Context context) {
    Cause cause = report.getCause();
    if (cause == Cause.ALREADY_USED) {
      // The site refused a repeated redemption. The lease that the first one began goes on.
      return;
    }
    context.record(PartEnded.newBuilder().setReport(report).build());
    if (cause == Cause.HANDED_BACK
        && report.getUsedSlotMs() == 0
        && (!part.hasBeenReady() || report.getUnknown())
        && manager.delays.slackMs() > 0) {
      // Where messages can be late, the site may hear of the permission only after it was handed
      // back. And a site that does not know it closes no loan.
      acquisition.withdraw(part.permission(), context);
    }
    if ((part.isGivenUp() && !part.failedBeforeItWasShed(report)) || !dve.isActive()) {
      return;
    }
    if (cause == Cause.FINISHED) {
      acquisition.cancelGrowth(dve, "the work is done", context);
      return;
    }
    // A permission that came too late, or was lost before its window, has cost the DVE nothing.
    boolean costsRetry =
        cause == Cause.SETUP_FAILED
            || (cause != Cause.TOO_LATE_TO_RUN
                && cause != Cause.HANDED_BACK
                && (report.getUsedSlotMs() > 0 || part.hasBeenReady()));
    if (part.isGrowth() && !part.hasBeenReady()) {
      acquisition.shrink(dve, part, 0, context);
      if (costsRetry && dve.state.hasSearch()) {
        // The search for more would be granted these same slots, and fail again without end.
        acquisition.cancelSearch(dve, report.getDetail(), true, context);
      } else if (costsRetry) {
        context.record(
            SearchEnded.newBuilder()
                .setId(dve.id)
                .setReason(report.getDetail())
                .setForGood(true)
                .build());
      }
    } else if (costsRetry && dve.state.getRetries() >= dve.spec.getRetries()) {
      end(dve, Outcome.FAILED, report.getDetail(), context);
    } else {
      loseAttempt(dve, part, report, costsRetry, context);
      if (isKeptFromHome(dve)) {
        end(dve, Outcome.FAILED, report.getDetail(), context);
      }
    }
  }

  /**
   * Whether this is an overflowed job that neither its site nor the grid may now start at home. It
   * must go back, or it could wait elsewhere for days while its own site is idle.
   */
  private static boolean isKeptFromHome(ManagedDve dve) {
    return dve.state.getClaim() == Claim.HELD && dve.spec.getNeeds().getExcludedSitesCount() > 0;
  }

  private void loseAttempt(
      ManagedDve dve, AttemptPart failed, LeaseReport report, boolean costsRetry, Context context) {
    acquisition.cancelSearch(dve, "the attempt was lost", false, context);
    for (AttemptPart part : dve.heldParts()) {
      if (!part.hasReport()) {
        acquisition.shrinkLease(part, 0, false, context);
      }
    }
    int promptTries = PROMPT_RETRIES + dve.spec.getPreferencesCount();
    int lateTries = dve.state.getDemands() - dve.state.getRetries() - promptTries;
    long backOffMs = costsRetry || lateTries < 0 ? 0 : Times.SECOND << Math.min(lateTries, 10);
    boolean atFault =
        report.getCause() == Cause.SETUP_FAILED
            || report.getCause() == Cause.PREEMPTED
            || report.getCause() == Cause.EXPIRED;
    AttemptLost.Builder lost =
        AttemptLost.newBuilder()
            .setId(dve.id)
            .setReason(report.getDetail())
            .setCounted(costsRetry)
            .setSite(atFault ? failed.permission().getSite() : "")
            .setRetryAtMs(context.nowMs() + backOffMs);
    if (failed.failedBeforeItWasShed(report)) {
      lost.setFailedMs(report.getAtMs());
    }
    scaling.recordEnd(dve, lost.build(), Ending.of(report.getCause()), context);
  }

  void onRefused(ManagedDve dve, DemandRefused refused, Context context) {
    if (Acquisition.isSeeking(dve, refused.getDemandId())) {
      SlotsSought search = dve.state.getSearch();
      context.record(
          SearchEnded.newBuilder()
              .setId(dve.id)
              .setReason(refused.getReason())
              .setForGood(!AttemptBudget.hasGrownSince(dve, search.getDemand()))
              .build());
      onSearchFailed(dve, search, refused.getOutcome(), refused.getReason(), context);
    }
  }

  /** Gives up a search that the gateway has not answered in time. */
  void onWake(ManagedDve dve, Context context) {
    if (dve.state.hasSearch() && dve.state.getSearch().getDueMs() <= context.nowMs()) {
      SlotsSought search = dve.state.getSearch();
      String reason = "its gateway never answered";
      acquisition.cancelSearch(dve, reason, true, context);
      onSearchFailed(dve, search, Outcome.TIMED_OUT, reason, context);
    }
  }

  void onClaimAnswer(ManagedDve dve, boolean granted, Context context) {
    if (!granted) {
      end(dve, Outcome.CANCELLED, "its own site started it first", context);
    } else if (dve.state.getClaim() == Claim.CLAIMING) {
      acquisition.onClaimGranted(dve, context);
    }
  }

  /**
   * The gateway has refused a demand, or has not answered. A DVE that fails to grow runs on, and
   * one that cannot have the sites that it prefers asks for others.
   */
  private void onSearchFailed(
      ManagedDve dve, SlotsSought search, Outcome outcome, String reason, Context context) {
    if (search.getGrowth() || search.getPreferred()) {
      return;
    }
    boolean hasShrunk = dve.state.getTargetSlots() < search.getDemand().getSlots();
    if (outcome == Outcome.REJECTED
        && (hasShrunk || WaitingChanges.giveUpLatest(dve, reason, context))) {
      // It asks again, for less.
      return;
    }
    if (outcome == Outcome.REJECTED && dve.state.getRetries() > 0) {
      end(dve, Outcome.FAILED, "lost its slots, and then was refused: " + reason, context);
    } else {
      end(dve, outcome, reason, context);
    }
  }

  /** Settles the outcome, and rolls back whatever the DVE holds or has asked for. */
  void end(ManagedDve dve, Outcome outcome, String reason, Context context) {
    if (!dve.isActive()) {
      return;
    }
    acquisition.cancelGrowth(dve, "the DVE is ending", context);
    acquisition.cancelSearch(dve, "the DVE is ending", true, context);
    scaling.recordEnd(
        dve,
        DveEnding.newBuilder()
            .setId(dve.id)
            .setOutcome(outcome)
            .setReason(reason)
            .setAtMs(context.nowMs())
            .build(),
        ScalingPolicies.ending(outcome),
        context);
    for (AttemptPart part : dve.heldParts()) {
      if (!part.wasPresented()) {
        acquisition.shrink(dve, part, 0, context);
      } else if (!part.hasReport()) {
        acquisition.shrinkLease(part, 0, outcome == Outcome.COMPLETED, context);
      }
    }
  }

  /** Records the DVE's end once every site has reported. Returns it, or null if that is not yet. */
  @Nullable JobEnded conclude(ManagedDve dve, Context context) {
    boolean ending = dve.phase() == DvePhase.ENDING;
    if (!ending && dve.phase() != DvePhase.RUNNING) {
      return null;
    }
    boolean allFinished = !dve.parts.isEmpty();
    long firstMs = Times.NEVER;
    long lastMs = dve.state.getEnding().getAtMs();
    for (AttemptPart part : dve.parts) {
      if (!part.hasReport()) {
        return null;
      }
      allFinished &= part.report().getCause() == Cause.FINISHED;
      firstMs = Math.min(firstMs, part.report().getAtMs());
      lastMs = Math.max(lastMs, part.report().getAtMs());
    }
    DveEnding decided = dve.state.getEnding();
    // Work that had finished before word of its destruction reached the sites is complete.
    Outcome outcome = allFinished ? Outcome.COMPLETED : decided.getOutcome();
    boolean completed = outcome == Outcome.COMPLETED;
    JobEnded.Builder ended =
        ended(dve)
            .setOutcome(outcome)
            .setReason(completed ? "" : decided.getReason())
            .setEndMs(completed ? firstMs : lastMs)
            .setWastedSlotMs(
                dve.state.getWastedSlotMs()
                    + (outcome == Outcome.FAILED ? dve.state.getUsedSlotMs() : 0));
    // What was saved is wasted after all if the work is given up, unless that is its client's wish.
    if (dve.saved != null && (completed || outcome == Outcome.CANCELLED)) {
      ended
          .setKeptRunMs(dve.saved.runMs())
          .setWastedSlotMs(Math.max(0, ended.getWastedSlotMs() - dve.saved.slotMs()));
    }
    JobEnded end = ended.build();
    scaling.recordEnd(
        dve,
        dve.isOverflow() ? OverflowEnds.close(dve, end, context) : end,
        ScalingPolicies.ending(outcome),
        context);
    return end;
  }

  private JobEnded.Builder ended(ManagedDve dve) {
    DveStateOrBuilder state = dve.state;
    JobEnded.Builder end =
        JobEnded.newBuilder()
            .setId(dve.id)
            .setGrid(manager.config.getGrid())
            .setHomeSite(dve.submitted.getHomeSite())
            .setSubmitMs(dve.isOverflow() ? dve.submitted.getHomeSubmitMs() : state.getSubmitMs())
            .setSlotsRequested(dve.spec.getSlots())
            .setUser(dve.spec.getUser())
            .setCost(state.getCost())
            .setRetries(state.getRetries())
            .setEstimateMs(dve.plan.lengthMs(dve.spec.getDurationMs()));
    if (dve.spec.hasDeadlineMs()) {
      end.setDeadlineMs(dve.spec.getDeadlineMs());
    } else if (dve.submitted.hasHomeDeadlineMs()) {
      end.setDeadlineMs(dve.submitted.getHomeDeadlineMs());
    }
    if (state.hasStartMs()) {
      end.setStartMs(state.getStartMs()).setSlots(state.getStartSlots());
    }
    if (dve.submitted.hasLoggedWaitMs()) {
      end.setLoggedWaitMs(dve.submitted.getLoggedWaitMs());
    }
    return end;
  }
}
