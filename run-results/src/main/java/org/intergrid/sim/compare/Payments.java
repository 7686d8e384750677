package org.intergrid.sim.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Trade;

/** What each grid paid and earned over a whole run, in whole units. */
final class Payments {
  private final Map<String, Long> paid = new HashMap<>();
  private final Map<String, Long> earned = new HashMap<>();

  Payments(List<Trade> trades) {
    for (Trade trade : trades) {
      if (trade.paid() > 0 || trade.earned() > 0) {
        paid.merge(trade.borrower(), trade.paid(), Times::plus);
        earned.merge(trade.lender(), trade.earned(), Times::plus);
      }
    }
  }

  /** Those that paid or earned anything. */
  Stream<String> grids() {
    return Stream.concat(paid.keySet().stream(), earned.keySet().stream());
  }

  double paid(String grid) {
    return (double) paid.getOrDefault(grid, 0L) / Money.UNIT;
  }

  double earned(String grid) {
    return (double) earned.getOrDefault(grid, 0L) / Money.UNIT;
  }

  double net(String grid) {
    return earned(grid) - paid(grid);
  }
}
