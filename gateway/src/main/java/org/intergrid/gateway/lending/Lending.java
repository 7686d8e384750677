package org.intergrid.gateway.lending;

import java.util.Objects;
import org.intergrid.gateway.inventory.Bookings;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.SiteFit;
import org.intergrid.gateway.inventory.SiteSearch;
import org.intergrid.gateway.permissions.PermissionRelay;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Credit;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.Steps;

/**
 * Takes a borrower's request for a permission. The last gateway on the request's path books it at a
 * site, and each one before that passes it on.
 */
public final class Lending {
  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final OwnSites ownSites;
  private final Bookings bookings;
  private final PermissionRelay relay;
  private final LendingLimits limits;

  public Lending(
      GatewaySettings settings,
      ContractBook contracts,
      LendingLimits limits,
      OwnSites ownSites,
      Bookings bookings,
      PermissionRelay relay) {
    this.settings = settings;
    this.contracts = contracts;
    this.ownSites = ownSites;
    this.bookings = bookings;
    this.relay = relay;
    this.limits = limits;
  }

  public void onRequest(String borrower, PermissionRequest request, Context context) {
    int position = request.getPathList().indexOf(settings.name());
    if (position < 1
        || !request.getPath(position - 1).equals(borrower)
        || request.getPricesCount() != request.getPathCount() - 1
        || relay.find(request.getId()) != null) {
      return;
    }
    PermissionRefused.Builder refused = PermissionRefused.newBuilder().setId(request.getId());
    Shortfall refusal =
        limits.refusal(borrower, request.getDemand(), request.getDemand().getMinSlots());
    if (refusal != null) {
      refused.setShortfall(refusal);
    } else if (!LendingLimits.isInRange(
        request.getPrices(position - 1),
        Objects.requireNonNull(contracts.withBorrower(borrower)))) {
      refused.setShortfall(ShortfallReason.TAKEN.shortfall());
    } else if (position < request.getPathCount() - 1) {
      PermissionRequest.Builder onward =
          request.toBuilder().setDemand(settings.limited(request.getDemand()));
      Steps allowance =
          limits.allowance(
              borrower,
              request.getDemand(),
              request.hasAllowance() ? request.getAllowance() : null,
              context);
      Credit credit =
          limits.credit(
              borrower,
              request.getDemand(),
              request.hasCredit() ? request.getCredit() : null,
              context);
      if (credit != null) {
        onward.setCredit(credit);
      }
      relay.borrow(
          (allowance == null ? onward : onward.setAllowance(allowance)).build(), 0, context);
      return;
    } else if (book(request, refused, context)) {
      return;
    }
    context.send(Address.gateway(borrower), refused.build());
  }

  /** Books the request, or else fills in its refusal. */
  private boolean book(
      PermissionRequest request, PermissionRefused.Builder refused, Context context) {
    SiteSearch search =
        ownSites.search(
            settings.limited(request.getDemand()), request.getPathList(), context.nowMs(), context);
    if (request.hasAllowance()) {
      search.within(request.getAllowance());
    }
    if (request.hasCredit()) {
      search.within(request.getCredit());
    }
    boolean coallocated = !request.getSite().isEmpty();
    SiteFit fit =
        coallocated
            ? search.exactly(request.getSite(), request.getLatestRunMs())
            : search.best(request.getLatestRunMs());
    if (fit != null) {
      bookings.book(request, fit, context);
      return true;
    }
    SiteFit later = coallocated ? null : search.best(Times.NEVER);
    if (later != null) {
      refused.setQuote(
          later
              .quote()
              .addAllRoute(request.getPathList().subList(1, request.getPathCount()))
              .addAllPrices(request.getPricesList()));
    } else {
      // The request was narrowed to its quote, so its failure does not show that the demand itself
      // could never be served here. The borrower is told to ask again.
      Shortfall shortfall = search.shortfall();
      refused.setShortfall(
          coallocated || shortfall.getProspect() == Prospect.NEVER
              ? ShortfallReason.TAKEN.shortfall()
              : shortfall);
    }
    return false;
  }
}
