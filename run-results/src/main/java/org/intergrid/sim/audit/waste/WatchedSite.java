package org.intergrid.sim.audit.waste;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Health;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.Outage;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.Steps;

/** What a site has idle, and what it has free for the grid from now on. */
final class WatchedSite {
  /** A site keeps a place ahead of the grid for this many of its waiting jobs. */
  private static final int PLACED_JOBS = 256;

  final String name;
  final String grid;
  final WatchedGateway gateway;
  final PromisedSlots promised = new PromisedSlots();
  SiteConfig config = SiteConfig.getDefaultInstance();
  Health health = Health.getDefaultInstance();

  /** The latest that its gateway has registered. */
  Assertion assertion = Assertion.getDefaultInstance();

  /** As last counted, less what the present look has given to older waiters. */
  long idle;

  private final SiteUse use;
  private long freeKnownUntilMs;
  private boolean idleKnown;
  private boolean givesWhatIsIdle;
  private double speed = 1;

  WatchedSite(String name, WatchedGateway gateway, SiteUse use) {
    this.name = name;
    grid = Address.gridOf(name);
    this.gateway = gateway;
    this.use = use;
  }

  void configure(SiteConfig changed) {
    config = changed;
    speed = config.getSlotType().getSpeed() == 0 ? 1 : config.getSlotType().getSpeed();
    // Any other policy decides for itself what to give, and only its assertion tells.
    String policy = config.getProvisioning().getName();
    givesWhatIsIdle = policy.equals("estimates") || policy.equals("on-request");
    changed();
  }

  void asserted(Assertion latest) {
    assertion = latest;
    changed();
  }

  void changed() {
    idleKnown = false;
    promised.changed();
    gateway.siteChanged();
  }

  long countIdle() {
    if (!idleKnown) {
      idleKnown = true;
      idle = assertion.getCapacity() == 0 ? 0 : use.idleSlots();
    }
    return idle;
  }

  double speed() {
    return speed;
  }

  long placeableSlots(Demand demand) {
    return use.placeableSlots(demand.getNeeds(), Times.atSpeed(demand.getDurationMs(), speed()));
  }

  /** Without nodes, the slot type must have it all. One that tells of no memory has enough. */
  private boolean hasResources(SlotNeeds needs) {
    SlotType type = config.getSlotType();
    JobResources asked = needs.getResources();
    return needs.getType().getMemoryBytes() <= type.getMemoryBytes()
        && type.getLabelsList().containsAll(needs.getType().getLabelsList())
        && type.getLabelsList().containsAll(asked.getFeaturesList())
        && asked.getGpusPerNode() == 0
        && asked.getTotalGpus() == 0
        && asked.getPartsCount() == 0
        && (type.getMemoryBytes() == 0
            || asked.getMemoryPerNodeBytes() + asked.getTotalMemoryBytes()
                <= type.getMemoryBytes() - asked.getMemoryPerCoreBytes());
  }

  boolean suits(SlotNeeds needs) {
    SlotType type = config.getSlotType();
    SlotType least = needs.getType();
    return (needs.getSitesCount() == 0 || needs.getSitesList().contains(name))
        && (needs.getGridsCount() == 0 || needs.getGridsList().contains(grid))
        && !needs.getExcludedSitesList().contains(name)
        && !(needs.getNotPreemptible() && config.getPreemption())
        && least.getCores() <= Math.max(1, type.getCores())
        && least.getSpeed() <= speed()
        && (least.getArchitecture().isEmpty()
            || least.getArchitecture().equals(type.getArchitecture()))
        && (config.getNodesCount() > 0 || hasResources(needs));
  }

  /** The slots that are at the grid's disposal, and promised to no booking and no local job. */
  SlotCurve free(long nowMs, LookCost cost) {
    SlotCurve free = promised.free;
    if (free == null || nowMs >= freeKnownUntilMs) {
      freeKnownUntilMs = Times.NEVER;
      free = givesWhatIsIdle ? leftByLocalJobs(nowMs, cost) : leftOfAssertion(cost);
      promised.free = free;
    }
    return free;
  }

  private SlotCurve leftOfAssertion(LookCost cost) {
    List<SlotCurve.SlotSpan> spans = promised.taken();
    Steps steps = assertion.getSlots();
    for (int i = 1; i < steps.getAtMsCount(); i++) {
      spans.add(
          new SlotCurve.SlotSpan(steps.getAtMs(i - 1), steps.getAtMs(i), steps.getSlots(i - 1)));
    }
    cost.sorted(spans.size());
    return SlotCurve.of(spans);
  }

  /** An estimate may be a period old, so this goes by the jobs that the site has now. */
  private SlotCurve leftByLocalJobs(long nowMs, LookCost cost) {
    int working = use.workingSlots();
    List<SlotCurve.SlotSpan> booked = promised.taken();
    List<SlotCurve.SlotSpan> spans = new ArrayList<>(booked);
    spans.add(new SlotCurve.SlotSpan(Long.MIN_VALUE, Times.NEVER, working));
    List<SiteUse.LocalClaim> claims = use.localClaims();
    List<SiteUse.LocalClaim> unplaced = new ArrayList<>();
    for (SiteUse.LocalClaim job : claims) {
      if (job.startMs() != Times.NEVER) {
        long endMs = Times.plus(job.startMs(), lengthMs(job));
        spans.add(new SlotCurve.SlotSpan(job.startMs(), endMs, -job.slots()));
      } else if (unplaced.size() < PLACED_JOBS) {
        unplaced.add(job);
      }
    }
    cost.sorted(spans.size() + claims.size());
    SlotCurve free = SlotCurve.of(spans);
    if (!unplaced.isEmpty()) {
      place(unplaced, free, nowMs, cost);
    }
    long share = (long) assertion.getCapacity() * working / Math.max(1, config.getSlots());
    if (share < working) {
      booked.add(new SlotCurve.SlotSpan(Long.MIN_VALUE, Times.NEVER, share));
      free.limitTo(SlotCurve.of(booked));
    }
    return free;
  }

  /** Gives each waiting job its first fit, counting on repairs, as the site has promised it. */
  private void place(List<SiteUse.LocalClaim> jobs, SlotCurve free, long nowMs, LookCost cost) {
    long repairedMs = nowMs;
    for (Outage outage : health.getOutagesList()) {
      repairedMs = Math.max(repairedMs, outage.getUntilMs());
    }
    int down = repairedMs > nowMs ? config.getSlots() - use.workingSlots() : 0;
    free.add(repairedMs, Times.NEVER, down);
    // Its scheduler has passed over these jobs, so none starts before something changes.
    freeKnownUntilMs = free.nextChangeMs(nowMs);
    for (SiteUse.LocalClaim job : jobs) {
      long startMs = free.firstFitMs(freeKnownUntilMs, lengthMs(job), job.slots());
      free.add(startMs, Times.plus(startMs, lengthMs(job)), -job.slots());
      cost.scanned(free.size());
    }
    free.add(repairedMs, Times.NEVER, -down);
  }

  private long lengthMs(SiteUse.LocalClaim job) {
    return Math.max(1, Times.atSpeed(job.estimateMs(), speed()));
  }
}
