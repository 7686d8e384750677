package org.intergrid.sim.results.metrics;

/** What some sites together had and gave over a finished run. */
final class Provision {
  private final UsageSpan span;
  private final double makespanMs;
  private final SlotUse provided = new SlotUse();
  private double offeredSlotMs;
  private double ownedSlotMs;
  private double workingSlotMs;
  private double lentSlotMs;
  private long violatedPermissions;

  /** The metrics of a group that depend on sites, with NaN for none. */
  record SiteMetrics(
      double utilisation,
      double ownedUtilisation,
      double workingUtilisation,
      double lentSlotMs,
      double violatedPermissions) {}

  /** It takes the whole run's makespan, because a lender may have no jobs of its own. */
  Provision(UsageSpan span, double makespanMs) {
    this.span = span;
    this.makespanMs = makespanMs;
  }

  Provision add(SiteTally site) {
    double working = site.working.slotMs(span, site.slots);
    double offered = span.isMeasured() ? working : site.mostSlots * makespanMs;
    provided.add(site.provided);
    workingSlotMs += working;
    offeredSlotMs += offered;
    ownedSlotMs += site.cloud ? 0 : offered;
    lentSlotMs += site.lentSlotMs;
    violatedPermissions += site.violatedPermissions;
    return this;
  }

  long violatedPermissions() {
    return violatedPermissions;
  }

  /** For the group that owns these sites, whoever used them. */
  SiteMetrics ofOwner() {
    return metrics(provided, lentSlotMs, violatedPermissions);
  }

  /** For a group that owns no sites: its part of the use of these. */
  SiteMetrics ofUser(Tally jobs, double violated) {
    return metrics(jobs.use(), Double.NaN, violated);
  }

  private SiteMetrics metrics(SlotUse use, double lent, double violated) {
    return new SiteMetrics(
        Tally.ratio(use.slotMs(), offeredSlotMs),
        Tally.ratio(use.ownedSlotMs(), ownedSlotMs),
        Tally.ratio(use.slotMs(), workingSlotMs),
        lent,
        violated);
  }
}
