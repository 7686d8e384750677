package org.intergrid.rma.assertions;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AssertedKind;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.AssertionStateOrBuilder;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.OnRequest;
import org.intergrid.protocol.wire.QueryReceived;
import org.intergrid.protocol.wire.RegistrationEnded;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotsQuery;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.protocol.wire.Steps;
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
  private final GridShare share;
  private final GridRoom room;
  private final Withholding withholding;

  public Provisioner(
      SiteSettings settings,
      SitePolicies policies,
      CapacityBook capacity,
      AssertionBook assertions,
      GridShare share,
      GridRoom room,
      Withholding withholding) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.assertions = assertions;
    this.share = share;
    this.room = room;
    this.withholding = withholding;
  }

  /** The number of the latest assertion. */
  long serial() {
    return assertions.state().getSerial();
  }

  /** Issues an assertion, unless one was issued at this instant and the plan is still the same. */
  void refresh(Context context) {
    AssertionStateOrBuilder state = assertions.state();
    Assertion latest = state.getLatest().getAssertion();
    if (latest.getStartMs() < context.nowMs()
        || state.hasChangedMs()
        || (policies.provisioning() != null && isUntracked(latest) && differs(latest, context))) {
      issue(true, context);
    }
  }

  /** Whether the slots can change without the book's noting it. */
  private boolean isUntracked(Assertion latest) {
    return latest.hasOnRequest() || policies.partitioning() != null;
  }

  private boolean differs(Assertion latest, Context context) {
    return latest.getOnRequest().getBlank()
        || !GridShare.isSame(
            offeredUpTo(latest, context), SlotProfile.of(latest.getSlots()), context.nowMs())
        || kindGrew(latest, context.nowMs());
  }

  /** Whether some kind of node has more room than an earlier assertion told of. */
  private boolean kindGrew(Assertion earlier, long nowMs) {
    List<AssertedKind> kinds = room.kinds(nowMs, earlier.getEndMs(), true);
    return IntStream.range(0, Math.min(kinds.size(), earlier.getKindsCount()))
        .anyMatch(
            kind ->
                exceeds(
                    SlotProfile.of(kinds.get(kind).getSlots()),
                    SlotProfile.of(earlier.getKinds(kind).getSlots()),
                    nowMs));
  }

  /** What the site would assert now, as far ahead as an earlier assertion reaches. */
  private SlotProfile offeredUpTo(Assertion earlier, Context context) {
    long nowMs = context.nowMs();
    ProvisioningPolicy policy = Objects.requireNonNull(policies.provisioning());
    return SlotProfile.of(
        offered(policy, room.idle(nowMs), nowMs, earlier.getEndMs())
            .steps(nowMs, earlier.getEndMs()));
  }

  /** Takes a gateway's query. A site that publishes has told the gateway so, and says no more. */
  public void onQuery(SlotsQuery query, Context context) {
    context.record(QueryReceived.newBuilder().setQuery(query).build());
    if (!query.getStanding() && assertions.hasOpenQuery()) {
      issue(context);
    }
  }

  /**
   * Ends a decision. It answers a standing query if there is now more room than the gateway was
   * last told of, and takes back the slots of a lease that has ended while the agent is out of
   * contact.
   */
  public void answerIfRoomGrew(Context context) {
    SlotProfile reach = withholding.reach();
    if (reach != null) {
      Steps asserted = assertions.state().getLatest().getAssertion().getSlots();
      if (exceeds(SlotProfile.of(asserted), reach, context.nowMs())) {
        issue(context);
      }
    }
    if (!assertions.hasOpenQuery()) {
      return;
    }
    Assertion latest = assertions.state().getLatest().getAssertion();
    if (withholding.isDraining() && !latest.getOnRequest().getBlank()) {
      return;
    }
    if (latest.getOnRequest().getBlank()
        || kindGrew(latest, context.nowMs())
        || exceeds(
            offeredUpTo(latest, context), SlotProfile.of(latest.getSlots()), context.nowMs())) {
      issue(context);
    }
  }

  /** Does as {@link #refresh}, but only at a site that gives estimates. */
  public void refreshEstimate(Context context) {
    ProvisioningPolicy policy = policies.provisioning();
    if (policy != null && !policy.firm()) {
      refresh(context);
    }
  }

  /** Sends the gateway a new assertion. One with no capacity withdraws the site. */
  public void issue(Context context) {
    issue(assertions.hasOpenQuery(), context);
  }

  private void issue(boolean asked, Context context) {
    ProvisioningPolicy policy = capacity.health().getAbsent() ? null : policies.provisioning();
    AssertionStateOrBuilder state = assertions.state();
    if (policy == null && !withholding.isForFault() && assertions.phase() == AssertionPhase.NONE) {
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
            .setBillingMs(config.getBillingMs())
            .setBandwidthBytesPerS(config.getBandwidthBytesPerS())
            .setSlotType(config.getSlotType())
            .setAnswerByMs(nowMs + roundTripMs + settings.delays().slackMs() + ANSWER_TIMEOUT_MS);
    if (config.getPreemption()) {
      assertion.getSlotTypeBuilder().setPreemptible(true);
    }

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
          .setCapacity(room.lendable(policy.capacity(whole)))
          .addAllPartitions(room.partitions())
          .setDegraded(busy || health.getOutagesCount() > 0);
      issued
          .setPeriodMs(policy.periodMs())
          .setEveryPeriod((policy.firm() || room.growsUnprompted(nowMs)) && policy.periodMs() > 0);
      SlotProfile idle = room.idle(nowMs);
      if (config.getPreemption()) {
        // This comes first, because it stands even if the registration fails.
        share.yieldTo(idle, context);
      }
      SlotsSetAside before = capacity.setAside();
      assertion.setSlots(slots(policy, idle, assertion.getEndMs(), context));
      if (policy.onRequest() && !policy.firm()) {
        assertion.setOnRequest(
            OnRequest.newBuilder().setAnswered(state.getAsked()).setBlank(!asked));
        assertion.setSlots(asked ? assertion.getSlots() : Steps.getDefaultInstance());
      }
      assertion.addAllKinds(
          room.kinds(nowMs, assertion.getEndMs(), !assertion.getOnRequest().getBlank()));
      if (capacity.setAside() != before) {
        issued.setBefore(before);
      }
    }
    withholding.mark(assertion, policy != null);
    context.record(issued.setAssertion(assertion).build());
    context.send(settings.gateway(), issued.getAssertion());
  }

  private SlotProfile offered(ProvisioningPolicy policy, SlotProfile idle, long nowMs, long endMs) {
    int usable = capacity.usable();
    SlotProfile offered = SlotProfile.of(policy.offer(nowMs, endMs, usable, idle));
    int most = room.lendable(policy.capacity(usable));
    return withholding.withinReach(
        SlotProfile.combine(
            offered, idle, nowMs, (offer, free) -> Math.min(most, Math.min(offer, free))),
        nowMs);
  }

  private Steps slots(ProvisioningPolicy policy, SlotProfile idle, long endMs, Context context) {
    long nowMs = context.nowMs();
    SlotProfile slots = offered(policy, idle, nowMs, endMs);
    if (!policy.firm()) {
      return slots.steps(nowMs, endMs);
    }
    share.growTo(slots, context);
    return withholding.withinReach(capacity.gridShare(), nowMs).steps(nowMs, endMs);
  }

  /** Under preemption: whether the local plan has taken some of the share, or given some back. */
  public boolean isShareOutdated(SlotProfile idle, long nowMs) {
    ProvisioningPolicy policy = policies.provisioning();
    if (policy == null || !share.mayExist()) {
      return false;
    }
    if (exceeds(capacity.gridShare(), idle, nowMs)) {
      return true;
    }
    // A policy with a period takes up what has come free at its next one.
    long endMs = assertions.state().getLatest().getAssertion().getEndMs();
    return policy.periodMs() == 0
        && assertions.phase() == AssertionPhase.REGISTERED
        && nowMs < endMs
        && exceeds(offered(policy, idle, nowMs, endMs), capacity.gridShare(), nowMs);
  }

  private static boolean exceeds(Availability slots, Availability limit, long nowMs) {
    return SlotProfile.combine(slots, limit, nowMs, (some, most) -> Math.max(0, most) - some)
            .firstBelow(nowMs, 0)
        != Times.NEVER;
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
