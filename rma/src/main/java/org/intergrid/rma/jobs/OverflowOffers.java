package org.intergrid.rma.jobs;

import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.rules.GroupLosses;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.Losses;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.site.SiteSettings;

/** Offers waiting jobs to the grid, and answers its claims. A heterogeneous job goes as a whole. */
final class OverflowOffers {
  private static final int RETRIES = 3;

  /** The pause before a job is offered again doubles from the first of these to the second. */
  private static final long FIRST_PAUSE_MS = Times.MINUTE;

  private static final long USUAL_PAUSE_MS = Times.HOUR;

  /** More doublings than any pause needs, and too few to overflow. */
  private static final int MOST_DOUBLINGS = 30;

  private final SiteSettings settings;
  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;
  private final WaitingPlan waitingPlan;

  OverflowOffers(
      SiteSettings settings,
      SitePolicies policies,
      CapacityBook capacity,
      JobBook jobs,
      WaitingPlan waitingPlan) {
    this.settings = settings;
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
    this.waitingPlan = waitingPlan;
  }

  /**
   * Offers the due jobs at the head of an ordered queue. The grid serves first what it is offered
   * first.
   */
  void offerDueInOrder(Context context) {
    if (!jobs.queue.isFirstCome() && jobs.timers.overflows.nextMs() <= context.nowMs()) {
      for (ActiveJob job : waitingPlan.plannedJobs()) {
        if (jobs.timers.overflowMs(job) <= context.nowMs()) {
          offer(jobs.groups.withParts(job), Overflow.OFFERED, context);
        }
      }
    }
  }

  void offerDue(Context context) {
    Timers timers = jobs.timers.overflows;
    for (String id = timers.due(context.nowMs()); id != null; id = timers.due(context.nowMs())) {
      offer(jobs.groups.withParts(jobs.get(id)), Overflow.OFFERED, context);
    }
  }

  /** Offers a job or the parts of one. Those that are claimed from the start leave the queue. */
  void offer(List<ActiveJob> parts, Overflow state, Context context) {
    parts.forEach(part -> change(part, state, context));
    ActiveJob lead = WaitingGroups.longest(parts);
    LocalJob job = lead.job;
    long durationMs = job.getRunMs();
    for (ActiveJob part : parts) {
      durationMs = Math.max(durationMs, part.job.getEstimateMs());
    }
    SubmitDve.Builder dve =
        SubmitDve.newBuilder()
            .setId(job.getId())
            .setHomeSite(settings.config().getName())
            .setHomeSubmitMs(lead.submitMs)
            .setHomeLosses(lead.losses())
            .setEarlierDemands(lead.renewal == null ? 0 : lead.renewal.getDemands())
            .setSpec(
                RequestSpec.newBuilder()
                    .setSlots((int) Math.min(Integer.MAX_VALUE, WaitingGroups.slots(parts)))
                    .setDurationMs(durationMs)
                    .setRunMs(job.getRunMs())
                    .setRetries(RETRIES)
                    .setUser(job.getUser()));
    if (state == Overflow.OFFERED) {
      dve.getSpecBuilder().setNeeds(needsElsewhere(parts, context.nowMs()));
    }
    if (parts.stream().anyMatch(part -> resourcesOf(part).getSerializedSize() > 0)) {
      dve.getSpecBuilder()
          .getNeedsBuilder()
          .setResources(
              parts.size() == 1
                  ? resourcesOf(lead)
                  : JoinedParts.resourcesOf(parts, this::resourcesOf));
    }
    if (parts.size() > 1) {
      parts.forEach(
          part -> dve.addHomePartsBuilder().setJob(part.job).setHomeLosses(part.losses()));
    }
    if (job.hasDueWithinMs()) {
      dve.setHomeDeadlineMs(lead.submitMs + job.getDueWithinMs());
    }
    if (job.hasLoggedWaitMs()) {
      dve.setLoggedWaitMs(job.getLoggedWaitMs());
    }
    context.send(Address.manager(settings.grid()), dve.build());
  }

  /** A job that asks for no memory counts on its partition's default, wherever it runs. */
  private JobResources resourcesOf(ActiveJob job) {
    if (jobs.slurm == null) {
      return capacity.nodes() == null ? JobResources.getDefaultInstance() : job.resources();
    }
    return jobs.slurm.withDefaultMemory(job);
  }

  /** Where work that has a place in the queue may go instead. */
  private SlotNeeds needsElsewhere(List<ActiveJob> parts, long nowMs) {
    SlotNeeds.Builder needs = SlotNeeds.newBuilder();
    // As a guest here the job would stand in its own way, and jump the local queue. Only a share
    // that local jobs cannot have is worth asking the grid for.
    if (!LocalSlots.yieldToShare(settings.config(), policies.provisioning())
        && policies.nodesToSetAside().getNodesCount() == 0) {
      needs.addExcludedSites(settings.config().getName());
    }
    // A job that is evicted after its turn here has passed is worse off than if it had stayed.
    long turnMs = 0;
    long estimateMs = 0;
    for (ActiveJob part : parts) {
      turnMs = Math.max(turnMs, waitingPlan.startOf(part, nowMs));
      estimateMs = Math.max(estimateMs, part.estimateMs());
    }
    return needs.setNotPreemptible(turnMs < Times.plus(nowMs, estimateMs)).build();
  }

  /**
   * An offered job could start both here and in the grid, so the grid must ask the site first.
   * Returns whether any job has left the queue.
   */
  boolean onClaim(Address manager, ClaimJob claim, Context context) {
    List<ActiveJob> parts = find(claim.getId(), claim.getPartIdsList());
    boolean granted =
        parts.size() == Math.max(1, claim.getPartIdsCount())
            && parts.stream().allMatch(ActiveJob::isWithGrid);
    context.send(
        manager, ClaimAnswer.newBuilder().setId(claim.getId()).setGranted(granted).build());
    boolean leaves = granted && parts.get(0).overflow() == Overflow.OFFERED;
    if (leaves) {
      parts.forEach(part -> change(part, Overflow.CLAIMED, context));
    }
    return leaves;
  }

  /** Returns the jobs that are back in the queue. One that was only offered has kept its place. */
  List<ActiveJob> onClosed(OverflowClosed closed, Context context) {
    List<ActiveJob> parts = find(closed.getId(), closed.getPartIdsList());
    List<Losses> losses =
        GroupLosses.divide(closed.getLosses(), parts.stream().map(part -> part.job).toList());
    List<ActiveJob> back =
        closed.getEnded()
            ? List.of()
            : parts.stream().filter(part -> part.overflow() == Overflow.CLAIMED).toList();
    for (int at = 0; at < parts.size(); at++) {
      ActiveJob part = parts.get(at);
      if (part.isWithGrid()) {
        context.record(
            OverflowChanged.newBuilder()
                .setId(part.id())
                .setState(closed.getEnded() ? Overflow.ENDED_ELSEWHERE : Overflow.RETURNED)
                .setLosses(losses.get(at))
                .build());
      }
      // Even one that has started here may be interrupted, and then wait again.
      if (part.overflow() == Overflow.RETURNED) {
        planRenewal(part, back.contains(part), closed.getDemands(), context);
      }
    }
    return back;
  }

  /**
   * Nobody tells a site when its grid could do better, so it tries again after a pause. If the grid
   * had no place for the job, that may grow to a quarter of its wait. Else a backlog with nobody to
   * borrow from would cost an offer for each hour that each job waits.
   */
  private static void planRenewal(ActiveJob job, boolean hadPlace, int demands, Context context) {
    int offers = job.renewal == null ? 0 : job.renewal.getOffers();
    long longestMs = Math.max(USUAL_PAUSE_MS, hadPlace ? 0 : (context.nowMs() - job.submitMs) / 4);
    long pauseMs = Math.min(longestMs, FIRST_PAUSE_MS << Math.min(offers, MOST_DOUBLINGS));
    context.record(
        OfferRenewalPlanned.newBuilder()
            .setId(job.id())
            .setAtMs(context.nowMs() + pauseMs)
            .setOffers(offers + 1)
            .setDemands(demands)
            .build());
  }

  /** Those of the jobs that a message names which have not ended. */
  private List<ActiveJob> find(String id, List<String> partIds) {
    return (partIds.isEmpty() ? List.of(id) : partIds)
        .stream().flatMap(each -> Stream.ofNullable(jobs.find(each))).toList();
  }

  private static void change(ActiveJob job, Overflow state, Context context) {
    context.record(OverflowChanged.newBuilder().setId(job.id()).setState(state).build());
  }
}
