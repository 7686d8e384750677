package org.intergrid.rma;

import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.FailSite;
import org.intergrid.protocol.wire.Health;
import org.intergrid.rma.assertions.GridShare;
import org.intergrid.rma.assertions.Provisioner;
import org.intergrid.rma.jobs.LocalJobs;
import org.intergrid.rma.leases.Leases;
import org.intergrid.rma.leases.Releases;
import org.intergrid.rma.site.CapacityBook;

/** Carries out whatever changes how many of a site's slots work, or whether it lends them. */
final class HealthChanges {
  private static final String FAILED = "the site failed";

  private final CapacityBook capacity;
  private final Outages outages;
  private final LocalJobs localJobs;
  private final Leases leases;
  private final Releases releases;
  private final GridShare share;
  private final Provisioner provisioner;
  private final Evictions evictions;

  HealthChanges(
      CapacityBook capacity,
      Outages outages,
      LocalJobs localJobs,
      Leases leases,
      Releases releases,
      GridShare share,
      Provisioner provisioner,
      Evictions evictions) {
    this.capacity = capacity;
    this.outages = outages;
    this.localJobs = localJobs;
    this.leases = leases;
    this.releases = releases;
    this.share = share;
    this.provisioner = provisioner;
    this.evictions = evictions;
  }

  /** A repair or a random failure is due. */
  void onDue(Context context) {
    Health.Builder health = outages.due(context);
    boolean worse = outages.usable(health) < capacity.usable();
    change(health, worse ? FAILED : "the site was repaired", context);
  }

  void onFailure(FailSite failure, Context context) {
    change(outages.failed(failure, context), FAILED, context);
  }

  void onPresence(boolean present, Context context) {
    change(
        outages.current().setAbsent(!present),
        present ? "the site joined" : "the site left",
        context);
  }

  void onDriverReport(DriverReport report, Context context) {
    Health health = capacity.health();
    if (report.hasSlots()
        && (!health.hasDriverSlots() || health.getDriverSlots() != report.getSlots())) {
      change(
          outages.current().setDriverSlots(report.getSlots()).setDriverShared(report.getShared()),
          "the driver's slots changed",
          context);
    }
  }

  /** The new assertion goes first, so that the gateway does not book the released slots again. */
  void onDrain(boolean draining, Context context) {
    if (draining != capacity.health().getDraining()) {
      String reason = draining ? "the site is draining" : "the site was brought back";
      change(outages.current().setDraining(draining), reason, context);
      if (draining) {
        releases.releaseUnpermitted(reason, context);
      }
    }
  }

  /** Records how many slots work, fits all plans to that, and tells the gateway. */
  void change(Health.Builder health, String reason, Context context) {
    // Work that ends at this very instant must finish before a failure can take its slots.
    localJobs.endDue(context);
    leases.onWake(context);
    int usable = outages.usable(health);
    context.record(
        CapacityChanged.newBuilder()
            .setUsable(usable)
            .setHealth(health)
            .setReason(reason)
            .addAllDown(outages.down(health))
            .build());
    evictions.fit(share.standing(), reason, context);
    localJobs.endUnrunnable(context);
    localJobs.schedule(context);
    provisioner.issue(context);
    localJobs.planReview(context);
  }
}
