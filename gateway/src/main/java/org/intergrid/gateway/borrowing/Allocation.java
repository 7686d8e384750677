package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.gateway.inventory.SiteFit;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Quote;
import org.jspecify.annotations.Nullable;

/**
 * One way to serve a demand: one quote, or several whose work begins together.
 *
 * @param parts the quotes, each with the slots to take
 * @param runAtMs when the work would begin
 * @param candidate the allocation as the peer-selection policy sees it
 * @param own the fit, if this is a single site of the gateway's own
 */
record Allocation(List<Quote> parts, long runAtMs, Candidate candidate, @Nullable SiteFit own) {
  static Allocation of(SiteFit fit, Demand demand) {
    return new Allocation(List.of(fit.quote().build()), fit.runAtMs(), fit.candidate(demand), fit);
  }

  /** An allocation whose work begins at this time. */
  static Allocation of(List<Quote> parts, long runAtMs, Demand demand, LoanBook loans) {
    Quote lead = parts.get(0);
    int slots = 0;
    double outlay = 0;
    double speed = Double.MAX_VALUE;
    long shunMs = 0;
    for (Quote part : parts) {
      slots += part.getSlots();

      speed = Math.min(speed, part.getSpeed());
      shunMs = Math.max(shunMs, GatewayPolicies.shunMs(demand, part.getSite()));
    }
    for (Quote part : parts) {
      outlay += Quotes.workPrice(part, demand, speed) * part.getSlots();
    }
    String lender = Quotes.lender(lead);
    Candidate candidate =
        new Candidate(
            lead.getSite(),
            lender,
            lead.getRouteCount(),
            runAtMs + shunMs,
            slots,
            Math.max(slots, lead.getFreeSlots()),
            lead.getCapacity(),
            speed,
            Math.round(outlay / Math.max(1, slots)),
            loans.rank(lender));
    return new Allocation(parts, runAtMs, candidate, null);
  }

  static List<Candidate> candidates(List<Allocation> allocations) {
    List<Candidate> candidates = new ArrayList<>(allocations.size());
    for (Allocation allocation : allocations) {
      candidates.add(allocation.candidate);
    }
    return candidates;
  }
}
