package org.intergrid.gateway.inventory;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.Steps;
import org.jspecify.annotations.Nullable;

/** Looks through a gateway's own sites for one demand. It records nothing. */
public final class SiteSearch {
  /** For how many windows in a row a demand with a time limit counts on their slack coming back. */
  private static final int SLACKS_AHEAD = 2;

  private final GatewaySettings settings;
  private final SlotInventory inventory;
  private final GatewayPolicies policies;
  private final Demand demand;
  private final long toHolderMs;
  private final long askedMs;
  private final Context context;

  /** The waiting bookings whose slots the demand may take. */
  private final List<PlannedBooking> outranked;

  /** What each contract on the path leaves free. */
  private final List<SlotProfile> limits = new ArrayList<>(0);

  private @Nullable SiteShortlist shortlist;
  private @Nullable Credit credit;
  private Shortfall shortfall = Shortfall.getDefaultInstance();
  private Shortfall fault = Shortfall.getDefaultInstance();

  SiteSearch(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      GatewayPolicies policies,
      Precedence precedence,
      Demand demand,
      List<String> path,
      long askedMs,
      Context context) {
    this.settings = settings;
    this.inventory = inventory;
    this.policies = policies;
    this.demand = demand;
    toHolderMs = settings.toHolderMs(path, demand);
    this.askedMs = askedMs;
    this.context = context;
    String borrower = path.size() > 1 ? path.get(path.size() - 2) : "";
    outranked = precedence.outrankedBy(demand, borrower);
    SlotProfile contract = path.size() > 1 ? contracts.left(borrower) : null;
    if (contract != null) {
      limits.add(
          Precedence.underContractWithout(
              outranked, borrower, inventory.charges().availableTo(demand, contract)));
      credit = contracts.credit(borrower, demand, context.nowMs());
    }
  }

  /** Keeps within what the contracts earlier on the path leave free. */
  public void within(Steps allowance) {
    limits.add(SlotProfile.of(allowance));
  }

  /** Keeps within what the contracts earlier on the path leave of their max-debt. */
  public void within(Credit earlier) {
    credit = Credits.least(credit, earlier);
  }

  /** The most hopeful of the reasons for which sites were passed over so far. */
  public Shortfall shortfall() {
    return shortfall;
  }

  /** Why a site that might have served is out of order, or a blank if none is. */
  public Shortfall fault() {
    return fault;
  }

  /** The single site that the site-selection policy prefers, among those that start by a time. */
  public @Nullable SiteFit best(long latestRunMs) {
    SiteShortlist few = shortlist();
    SiteFit fit = few == null ? null : best(few.forWhole, latestRunMs);
    return fit != null ? fit : best(inventory.sites(), latestRunMs);
  }

  /** Null unless the demand may span sites, and they are many. */
  private @Nullable SiteShortlist shortlist() {
    if (shortlist == null && DemandBounds.spansSites(demand) && inventory.hasManySites()) {
      long fromMs = Math.max(askedMs, demand.getNotBeforeMs());
      long soonMs =
          Times.plus(fromMs + settings.toleranceMs(), settings.config().getAskPeersAfterMs());
      shortlist = new SiteShortlist(inventory.sites(), inventory.charges(), demand, fromMs, soonMs);
    }
    return shortlist;
  }

  private @Nullable SiteFit best(List<SiteSlots> sites, long latestRunMs) {
    List<SiteFit> fits = new ArrayList<>();
    boolean anyPrompt = false;
    // Where the start alone decides, a site is searched only as far as it could still win.
    boolean startDecides =
        demand.getMinSlots() == demand.getSlots()
            && demand.getShunnedSitesCount() == 0
            && policies.picksEarliestSite();
    long toBeatMs = Times.NEVER;
    SiteSlots startsAtOnce = null;
    for (SiteSlots site : sites) {
      if (startsAtOnce != null && site.isAsQuickAs(startsAtOnce)) {
        continue;
      }
      WindowConstraints constraints = constraints(site, demand.getMinSlots(), false);
      SiteFit fit = constraints == null ? null : fit(constraints, anyPrompt, toBeatMs);
      if (constraints != null && fit != null && fit.window().runAtMs() <= latestRunMs) {
        if (fit.prompt() && !anyPrompt) {
          anyPrompt = true;
          fits.clear();
        }
        fits.add(fit);
        toBeatMs = startDecides ? fit.runAtMs() : Times.NEVER;
        startsAtOnce = startDecides && fit.window().startMs() == constraints.fromMs() ? site : null;
      }
    }
    if (fits.size() < 2) {
      return fits.isEmpty() ? null : fits.get(0);
    }
    List<Candidate> candidates = new ArrayList<>(fits.size());
    for (SiteFit fit : fits) {
      candidates.add(fit.candidate(demand));
    }
    return fits.get(policies.chooseSite(candidates, demand, context));
  }

  /**
   * What a site could start as soon as it is asked, or null if that is fewer than so many slots.
   *
   * @param spokenFor slots at the site that others have been told of
   */
  public @Nullable SiteFit atOnce(SiteSlots site, int leastSlots, int spokenFor) {
    WindowConstraints constraints =
        constraints(site, leastSlots, leastSlots < demand.getMinSlots());
    if (constraints == null
        || constraints.fromMs() > constraints.lastFitMs()
        || constraints.siteShape().endMs(constraints.fromMs()) <= constraints.fromMs()) {
      return null;
    }
    long startMs = constraints.fromMs();
    int free = leastFree(constraints, startMs) - spokenFor;
    int slots = Math.min(free, mostSlots(constraints));
    return slots < leastSlots
        ? null
        : new SiteFit(constraints.window(startMs, slots), free, slots == demand.getSlots());
  }

  /** How many slots the contracts on the path leave throughout a fit's window. */
  public int allowedFor(SiteFit fit) {
    int slots = Credits.slotsNow(credit, fit.window().countedMs(settings.delays().slackMs()));
    for (Availability limit : limits) {
      slots = Math.min(slots, limit.min(fit.window().startMs(), fit.window().endMs()));
    }
    return slots;
  }

  /** The fit for one part of a co-allocation: all the slots, at this site and at this time. */
  public @Nullable SiteFit exactly(String siteName, long runAtMs) {
    SiteSlots site = inventory.site(siteName);
    WindowConstraints constraints =
        site == null ? null : constraints(site, demand.getSlots(), true);
    if (constraints == null) {
      return null;
    }
    long startMs = runAtMs - constraints.setupMs();
    boolean fits =
        startMs >= constraints.fromMs()
            && earliest(constraints, startMs, startMs, demand.getSlots()) == startMs;
    return fits ? sized(constraints, startMs, false) : null;
  }

  /**
   * A quote from each site of what it could start at each time, for a demand that may span sites.
   * The caller applies the contracts' limits, because all the sites share them.
   */
  public List<Quote> quotesBySite() {
    SiteShortlist few = shortlist();
    List<Quote> quotes = few == null ? List.of() : quotes(few.forParts);
    return SiteQuotes.suffice(quotes, demand, askedMs) ? quotes : quotes(inventory.sites());
  }

  private List<Quote> quotes(List<SiteSlots> sites) {
    List<Quote> quotes = new ArrayList<>();
    for (SiteSlots site : sites) {
      WindowConstraints constraints = constraints(site, 1, true);
      if (constraints != null) {
        note(constraints.ifNothingFits(demand, context.nowMs()));
        quotes.add(SiteQuotes.of(constraints, freeAt(site), demand));
      }
    }
    return quotes;
  }

  /** Whether it would be too late for a fit's site if the gateway began to book it at this time. */
  public boolean isTooLateAt(long atMs, SiteFit fit) {
    return WindowConstraints.of(settings, fit.window().site(), demand, toHolderMs, atMs, false)
        .isPast();
  }

  /** What the demand needs of a site, or null if the site could never serve it. */
  private @Nullable WindowConstraints constraints(SiteSlots site, int slots, boolean coallocated) {
    if (site.capacity() == 0) {
      if (site.assertion().getSlotsOutOfOrder() >= slots && site.meets(demand)) {
        fault = ShortfallReason.FAULT.saying(site.assertion().getFault());
        note(fault);
      }
      return null;
    }
    if (!site.meets(demand)) {
      note(ShortfallReason.WRONG_TYPE.shortfall());
      return null;
    }
    if (site.capacityFor(demand) < slots) {
      note(ShortfallReason.TOO_WIDE.shortfall());
      return null;
    }
    WindowConstraints constraints =
        WindowConstraints.of(settings, site, demand, toHolderMs, askedMs, coallocated);
    // Even a fresh assertion has lost a little of its horizon by the time that a permission
    // arrives.
    if (Times.plus(
            constraints.leastMs(),
            constraints.leadMs() + 2 * settings.toleranceMs() + settings.delays().slackMs())
        > site.horizonMs()) {
      note(ShortfallReason.TOO_LONG.shortfall());
      return null;
    }
    if (mostSlots(constraints) < slots && credit != null) {
      boolean hopeless =
          Credits.slotsEver(credit, constraints.countedMs(constraints.fromMs())) < slots;
      note((hopeless ? ShortfallReason.OVER_DEBT : ShortfallReason.IN_DEBT).shortfall());
      return null;
    }
    return constraints;
  }

  /**
   * A site's first window for the demand.
   *
   * @param toBeatMs work must begin before this time, unless it is the first that is prompt
   */
  private @Nullable SiteFit fit(WindowConstraints constraints, boolean onlyPrompt, long toBeatMs) {
    long wantedMs = Math.max(context.nowMs(), demand.getNotBeforeMs() - constraints.setupMs());
    long soonMs =
        Math.max(
            constraints.fromMs(), Times.plus(wantedMs, settings.config().getAskPeersAfterMs()));
    long winningMs = Times.minus(toBeatMs, constraints.setupMs() + 1);
    long byMs = onlyPrompt ? Math.min(soonMs, winningMs) : Math.max(soonMs, winningMs);
    long startMs = earliest(constraints, constraints.fromMs(), byMs, demand.getSlots());
    if (startMs <= soonMs
        && startMs != Times.NEVER
        && mostSlots(constraints) == demand.getSlots()
        && GatewayPolicies.shunMs(demand, constraints.site().name()) == 0) {
      return sized(constraints, startMs, true);
    }
    if (onlyPrompt || (toBeatMs != Times.NEVER && startMs > winningMs)) {
      return null;
    }
    if (demand.getMinSlots() < demand.getSlots()) {
      startMs = earliest(constraints, constraints.fromMs(), Times.NEVER, demand.getMinSlots());
    }
    if (startMs == Times.NEVER) {
      note(
          mayFitOnceSlackIsBack(constraints)
              ? ShortfallReason.FULL.shortfall()
              : constraints.ifNothingFits(demand, context.nowMs()));
      return null;
    }
    return sized(constraints, startMs, false);
  }

  /** Whether a demand may be too late only for the slack of the windows that are ahead of it. */
  private boolean mayFitOnceSlackIsBack(WindowConstraints constraints) {
    long spareMs = SLACKS_AHEAD * settings.spareSlackMs();
    if (spareMs == 0 || constraints.isPast() || constraints.lastMs() == Times.NEVER) {
      return false;
    }
    WindowConstraints relaxed = constraints.until(Times.plus(constraints.lastMs(), spareMs));
    return earliest(relaxed, relaxed.fromMs(), Times.NEVER, demand.getMinSlots()) != Times.NEVER;
  }

  /** The first start between two times at which the site and every contract have room, or NEVER. */
  private long earliest(WindowConstraints constraints, long fromMs, long byMs, int slots) {
    long lastMs = Math.min(byMs, constraints.lastFitMs());
    if (fromMs > lastMs) {
      return Times.NEVER;
    }
    SlotProfile free = freeAt(constraints.site());
    long startMs = fromMs;
    while (startMs <= lastMs && startMs != Times.NEVER) {
      long siteMs = constraints.siteShape().earliestIn(free, startMs, lastMs, slots);
      startMs = siteMs;
      for (int i = 0; i < limits.size() && startMs <= lastMs && startMs != Times.NEVER; i++) {
        startMs = constraints.shape().earliestIn(limits.get(i), startMs, lastMs, slots);
      }
      if (startMs == siteMs && startMs <= lastMs) {
        return startMs;
      }
    }
    return Times.NEVER;
  }

  private SiteFit sized(WindowConstraints constraints, long startMs, boolean prompt) {
    int free = leastFree(constraints, startMs);
    int slots = Math.min(free, mostSlots(constraints));
    if (demand.getMinSlots() < demand.getSlots()) {
      for (Availability limit : limits) {
        slots = Math.min(slots, limit.min(startMs, constraints.shape().endMs(startMs)));
      }
    }
    return new SiteFit(constraints.window(startMs, slots), free, prompt);
  }

  /** The slots that the demand wants, as far as its credit goes. */
  private int mostSlots(WindowConstraints constraints) {
    return Math.min(
        demand.getSlots(), Credits.slotsNow(credit, constraints.countedMs(constraints.fromMs())));
  }

  private SlotProfile freeAt(SiteSlots site) {
    SlotProfile free = inventory.charges().availableTo(demand, site.free());
    return site.onNodesFor(
        demand, outranked.isEmpty() ? free : Precedence.atSiteWithout(outranked, site, free));
  }

  private int leastFree(WindowConstraints constraints, long startMs) {
    long endMs = constraints.siteShape().endMs(startMs);
    return outranked.isEmpty() && !constraints.site().hasNodes()
        ? inventory.charges().least(demand, constraints.site().free(), startMs, endMs)
        : freeAt(constraints.site()).min(startMs, endMs);
  }

  private void note(Shortfall reason) {
    shortfall = Shortfalls.merge(shortfall, reason);
  }
}
