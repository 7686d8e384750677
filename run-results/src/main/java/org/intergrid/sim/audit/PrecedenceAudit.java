package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.sim.audit.tables.StringTable;

/**
 * Checks that a gateway drops a booking for another only as its queue order allows, where that can
 * be told from the two requests.
 */
final class PrecedenceAudit {
  private final String gateway;
  private final ViolationLog log;
  private String order = "";

  /** The requests that have given way, by the id of the one that is about to take their slots. */
  private final StringTable<List<PermissionRequest>> gaveWay = new StringTable<>();

  PrecedenceAudit(String gateway, ViolationLog log) {
    this.gateway = gateway;
    this.log = log;
  }

  void configure(GatewayConfig config) {
    order = config.getQueueOrder().getName();
  }

  void gaveWay(PermissionRequest dropped, String forId) {
    gaveWay.computeIfAbsent(forId, id -> new ArrayList<>()).add(dropped);
  }

  /** A request has been booked, or its booking has moved. */
  void planned(PermissionRequest request) {
    List<PermissionRequest> dropped = gaveWay.remove(request.getId());
    if (dropped == null) {
      return;
    }
    for (PermissionRequest other : dropped) {
      if (isAhead(other, request)) {
        log.report(
            Invariant.QUEUE_ORDER,
            "gateway "
                + gateway
                + " dropped "
                + other.getId()
                + " for "
                + request.getId()
                + ", which is behind it");
      }
    }
  }

  private boolean isAhead(PermissionRequest one, PermissionRequest other) {
    Demand first = one.getDemand();
    Demand second = other.getDemand();
    boolean older = first.getNotBeforeMs() < second.getNotBeforeMs();
    return switch (order) {
      case "", "first-come" -> true;
      case "shortest-first" ->
          Math.max(1, first.getDurationMs()) < second.getDurationMs()
              || (first.getDurationMs() == second.getDurationMs() && older);
      case "fair-share" ->
          older
              && first.getHolder().equals(second.getHolder())
              && first.getUser().equals(second.getUser());
      case "reciprocity" -> borrower(one).equals(borrower(other)) ? older : borrower(one).isEmpty();
      default -> false;
    };
  }

  private static String borrower(PermissionRequest request) {
    return request.getPathCount() > 1 ? request.getPath(request.getPathCount() - 2) : "";
  }

  void finish() {
    log.reportLeft(
        Invariant.QUEUE_ORDER,
        gaveWay.keys(),
        "bookings were dropped for ",
        ", which gateway " + gateway + " did not then book");
  }
}
