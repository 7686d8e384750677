package org.intergrid.gateway.inventory;

import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionRequest;
import org.jspecify.annotations.Nullable;

/**
 * Whether a booking may still have its permission, and what that says. {@link PermissionTimes} says
 * when.
 */
final class IssueRules {
  private IssueRules() {}

  /** Whether a permission that left now would be in time, and would give no slot twice. */
  static boolean mayIssue(
      PlannedBooking booking,
      GatewaySettings settings,
      ContractBook contracts,
      SlotCharges charges,
      long nowMs) {
    SiteWindow window = booking.window();
    return nowMs + window.leadMs() <= window.startMs() + settings.delays().slackMs()
        && isCovered(booking, settings, contracts, nowMs)
        && !reliesOnGranted(booking, charges, window.site().free())
        && !reliesOnGranted(booking, charges, contracts.left(booking.borrower()));
  }

  /** Whether a booking's contract, and its site's firm assertion, still cover it. */
  static boolean isCovered(
      PlannedBooking booking, GatewaySettings settings, ContractBook contracts, long nowMs) {
    SiteWindow window = booking.window();
    SiteSlots site = window.site();
    long startMs = Math.max(nowMs, window.startMs());
    // A confirmed hold stands whatever later estimates say. If the site loses it, the site says so.
    return (!site.isFirm()
            || site.free().fits(startMs, permittedEndMs(booking, settings, contracts), 0))
        && (booking.borrower().isEmpty()
            || contracts.allows(booking.borrower(), startMs, window.endMs(), 0))
        && contracts
            .debts()
            .allows(
                booking.borrower(),
                booking.request(),
                window.slots(),
                booking.countedMs(settings.delays().slackMs()));
  }

  private static boolean reliesOnGranted(
      PlannedBooking booking, SlotCharges charges, @Nullable SlotProfile account) {
    SiteWindow window = booking.window();
    return charges.reliesOnGranted(
        booking.request().getDemand(), account, window.startMs(), window.endMs(), window.slots());
  }

  static Permission permission(
      PlannedBooking booking, GatewaySettings settings, ContractBook contracts) {
    SiteWindow window = booking.window();
    SiteSlots site = window.site();
    PermissionRequest request = booking.request();
    Demand demand = request.getDemand();
    boolean coallocated = !request.getSite().isEmpty();
    Permission.Builder permission =
        Permission.newBuilder()
            .setId(booking.id())
            .setDemandId(demand.getId())
            .setJobId(demand.getJobId())
            .setHolder(demand.getHolder())
            .setUser(demand.getUser())
            .setBillingMs(site.assertion().getBillingMs())
            .setSite(site.name())
            .setRegistrationId(site.registrationId())
            .setFirm(site.isFirm())
            .setSlots(booking.slots())
            .setStartMs(window.startMs())
            .setEndMs(permittedEndMs(booking, settings, contracts))
            .setRunByMs(PermissionTimes.runByMs(booking, settings))
            .setSpeed(window.speed())
            .setOpenEnded(window.endMs() == Times.NEVER);
    // Unlike addAll, these loops make no iterator and no copy.
    for (int i = 0; i < request.getPathCount(); i++) {
      permission.addPath(request.getPath(i));
    }
    for (int i = 0; i < request.getPricesCount(); i++) {
      permission.addPrices(request.getPrices(i));
    }
    if (coallocated || demand.getAdvance()) {
      permission.setRunFromMs(window.runAtMs());
    }
    return permission.build();
  }

  /** An open-ended booking's permission lasts for one term, and its holder renews it. */
  private static long permittedEndMs(
      PlannedBooking booking, GatewaySettings settings, ContractBook contracts) {
    SiteWindow window = booking.window();
    if (window.endMs() != Times.NEVER) {
      return window.endMs();
    }
    boolean onCredit =
        booking.request().hasCredit() || contracts.debts().limits(booking.borrower());
    return window.runAtMs()
        + settings.delays().slackMs()
        + (onCredit ? window.site().termOnCreditMs() : window.site().termMs());
  }
}
