package org.intergrid.rma.assertions;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.AssertionStateOrBuilder;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.RegistrationEnded;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Decides what a site asserts to its gateway, and when (SRS 3.1). */
public final class Provisioner {
  /** How long the site waits for the gateway's answer, on top of the network's delays. */
  private static final long ANSWER_TIMEOUT_MS = 30 * Times.SECOND;

  private static final int MOST_DOUBLINGS = 12;

  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final AssertionBook assertions;
  private final HoldBook holds;
  private final LocalJobs localJobs;

  public Provisioner(
      SiteSettings settings,
      SitePolicies policies,
      CapacityBook capacity,
      AssertionBook assertions,
      HoldBook holds,
      LocalJobs localJobs) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.assertions = assertions;
    this.holds = holds;
    this.localJobs = localJobs;
  }

  /** Adds the grid's share and its confirmed holds to a plan, and returns that plan. */
  public SlotProfile withGridSlots(SlotProfile left, long nowMs) {
    holds.addConfirmedTo(left);
    left.add(nowMs, Times.NEVER, capacity.setAside().getStanding());
    left.add(capacity.setAside().getWindows(), 1);
    return left;
  }

  /** Issues an assertion, unless one was issued at this instant and the plan is still the same. */
  void refresh(Context context) {
    AssertionStateOrBuilder state = assertions.state();
    if (state.getLatest().getAssertion().getStartMs() < context.nowMs() || state.hasChangedMs()) {
      issue(context);
    }
  }

  /** Sends the gateway a new assertion. One with no capacity withdraws the site. */
  public void issue(Context context) {
    ProvisioningPolicy policy = capacity.health().getAbsent() ? null : policies.provisioning();
    AssertionStateOrBuilder state = assertions.state();
    if (policy == null && assertions.phase() == AssertionPhase.NONE) {
      return;
    }
    long nowMs = context.nowMs();
    SiteConfig config = settings.config();
    long roundTripMs = 2 * settings.delays().betweenMs(settings.grid(), config.getGateway());
    Assertion.Builder assertion =
        Assertion.newBuilder()
            .setSite(config.getName())
            .setSerial(state.getSerial() + 1)
            .setRenews(state.getRegistrationId())
            .setStartMs(nowMs)
            .setEndMs(
                Times.plus(Math.max(nowMs, 0), policy == null ? Times.DAY : policy.horizonMs()))
            .setBootMs(config.getBootMs())
            .setBandwidthBytesPerS(config.getBandwidthBytesPerS())
            .setSlotType(config.getSlotType())
            .setAnswerByMs(nowMs + roundTripMs + settings.delays().slackMs() + ANSWER_TIMEOUT_MS);
    AssertionIssued.Builder issued = AssertionIssued.newBuilder();
    if (policy != null) {
      Health health = capacity.health();
      // A request must wait for a busy batch system, and not be rejected as if it could never fit.
      boolean busy = health.getDriverShared() && health.getDriverSlots() < config.getSlots();
      int whole =
          health.hasDriverSlots() && !busy
              ? Math.min(health.getDriverSlots(), config.getSlots())
              : config.getSlots();
      assertion
          .setFirm(policy.firm())
          .setCapacity(policy.capacity(whole))
          .setDegraded(busy || health.getOutagesCount() > 0);
      issued.setPeriodMs(policy.periodMs()).setEveryPeriod(policy.firm() && policy.periodMs() > 0);
      SlotsSetAside before = capacity.setAside();
      assertion.setSlots(slots(policy, assertion.getEndMs(), context));
      if (capacity.setAside() != before) {
        issued.setBefore(before);
      }
    }
    context.record(issued.setAssertion(assertion).build());
    context.send(settings.gateway(), issued.getAssertion());
  }

  private Steps slots(ProvisioningPolicy policy, long endMs, Context context) {
    long nowMs = context.nowMs();
    int usable = capacity.usable();
    SlotProfile idle = withGridSlots(localJobs.slotsLeft(nowMs), nowMs);
    SlotProfile offered = SlotProfile.of(policy.offer(nowMs, endMs, usable, idle));
    int most = policy.capacity(usable);
    SlotProfile slots =
        SlotProfile.combine(
            offered, idle, nowMs, (offer, free) -> Math.min(most, Math.min(offer, free)));
    if (!policy.firm()) {
      return slots.steps(nowMs, endMs);
    }
    // The gateway may have booked what was asserted before, so the share only grows here.
    setAside(
        SlotProfile.combine(slots, capacity.gridShare(), nowMs, Math::max),
        capacity.setAside().getStanding(),
        context);
    return capacity.gridShare().steps(nowMs, endMs);
  }

  /** Under a new policy, the grid keeps what it has permissions for, and no more of the old. */
  public void keepOnlyPermitted(Context context) {
    SlotProfile permitted = holds.firmlyPermitted();
    ProvisioningPolicy policy = policies.provisioning();
    int standing = policy == null ? 0 : policy.standingShare(capacity.usable());
    setAside(
        SlotProfile.combine(permitted, new SlotProfile(standing), context.nowMs(), Math::max),
        standing,
        context);
  }

  /** Makes this the grid's share. After its last change it must equal the standing share. */
  public void setAside(Availability wanted, int standing, Context context) {
    long nowMs = context.nowMs();
    if (standing == capacity.setAside().getStanding()
        && isSame(wanted, capacity.gridShare(), nowMs)) {
      return;
    }
    Steps.Builder windows = Steps.newBuilder();
    for (long atMs = nowMs; atMs != Times.NEVER; atMs = wanted.nextChange(atMs)) {
      windows.addAtMs(atMs).addSlots(wanted.at(atMs) - standing);
    }
    context.record(SlotsSetAside.newBuilder().setStanding(standing).setWindows(windows).build());
  }

  private static boolean isSame(Availability a, Availability b, long nowMs) {
    return SlotProfile.combine(a, b, nowMs, (x, y) -> x == y ? 1 : 0).firstBelow(nowMs, 1)
        == Times.NEVER;
  }

  /** Whether a local job that took some of the standing share has ended, so it can be asserted. */
  public boolean canRestoreShare(long nowMs) {
    return localJobs.firstWaiting() == null
        && capacity.gridShare().at(nowMs) < capacity.setAside().getStanding()
        && capacity.free().at(nowMs) > 0
        && assertions.phase() != AssertionPhase.AWAITING_ANSWER
        && assertions.phase() != AssertionPhase.FAILED;
  }

  /** Returns whether the registration failed and slots were taken back. */
  public boolean onAnswer(AssertionAnswer answer, Context context) {
    AssertionStateOrBuilder state = assertions.state();
    if (answer.getSerial() != state.getSerial()) {
      return false;
    }
    if (assertions.phase() != AssertionPhase.AWAITING_ANSWER) {
      // A late answer shows that the gateway can be reached, so the back-off is cut short.
      issue(context);
    } else if (answer.getRefusal().isEmpty()) {
      context.record(
          RegistrationEnded.newBuilder().setRegistrationId(answer.getRegistrationId()).build());
    } else {
      return fail(answer.getRefusal(), context);
    }
    return false;
  }

  /** Returns whether the registration timed out and slots were taken back. */
  public boolean onWake(Context context) {
    if (assertions.phase() == AssertionPhase.AWAITING_ANSWER) {
      return fail("the registration timed out", context);
    }
    issue(context);
    return false;
  }

  private boolean fail(String failure, Context context) {
    AssertionStateOrBuilder state = assertions.state();
    long backOffMs = Times.MINUTE << Math.min(state.getFailures(), MOST_DOUBLINGS);
    context.record(
        RegistrationEnded.newBuilder()
            .setFailure(failure)
            .setRetryAtMs(context.nowMs() + backOffMs)
            .build());
    if (state.getLatest().hasBefore()) {
      // The gateway does not know of the new windows, so local jobs get them back.
      context.record(state.getLatest().getBefore());
    }
    return state.getLatest().hasBefore();
  }
}
