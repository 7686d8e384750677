package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.AssertionIssued;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.sim.audit.waste.NeedlessWait;

/** The needless waits that users have configured, or that the design intends. */
final class WasteExcuses implements EventSink {
  private static final long SHUN_MS = Times.HOUR;
  private static final String DEFAULT_PATIENCE = "1h";
  private static final int MOST_ASKED_BY_DEFAULT = 32;

  // These take the earliest start, or one as good. An empty name stands for the default.
  private static final Set<String> EAGER_FOR_SITES =
      Set.of("", "earliest", "best-fit", "least-loaded");
  private static final Set<String> EAGER_FOR_PEERS = Set.of("", "earliest", "ranked", "cheapest");

  private final Map<String, GatewayConfig> gateways = new HashMap<>();
  private final Map<String, String> gatewaysByGrid = new HashMap<>();
  private final Map<String, Integer> siteCounts = new HashMap<>();
  private final Map<String, Long> estimatePeriodsMs = new HashMap<>();
  private final Set<List<String>> contracts = new HashSet<>();
  private final Map<String, Long> backOffEndsMs = new HashMap<>();
  private final Map<String, Long> renewalsMs = new HashMap<>();

  /** The demands that were booked through a gateway whose bookings stay put. */
  private final Set<String> pinned = new HashSet<>();

  private final Set<String> chosenAgain = new HashSet<>();

  @Override
  public void accept(long atMs, Address source, Message event) {
    if (event instanceof AssertionIssued e) {
      // A firm site's slots are not the grid's until they are asserted, so they are never late.
      estimatePeriodsMs.put(source.name(), e.getAssertion().getFirm() ? 0 : e.getPeriodMs());
    } else if (event instanceof SlotsBooked e) {
      PermissionRequest request = e.getBooking().getRequest();
      if (request.getPathList().stream().anyMatch(this::keepsBookings)) {
        pinned.add(request.getDemand().getId());
      }
    } else if (event instanceof DemandDeferred e) {
      backOffEndsMs.put(e.getDemandId(), e.getUntilMs());
    } else if (event instanceof QuotesChosen e) {
      backOffEndsMs.remove(e.getDemandId());
    } else if (event instanceof OfferRenewalPlanned e) {
      renewalsMs.put(e.getId(), e.getAtMs());
    } else if (event instanceof ChoiceFailed e) {
      chosenAgain.add(e.getDemandId());
    } else if (event instanceof GatewayConfigured e) {
      gateways.put(source.name(), e.getConfig());
    } else if (event instanceof ManagerConfigured e) {
      gatewaysByGrid.put(source.name(), e.getConfig().getGateway());
    } else if (event instanceof SiteConfigured e) {
      if (estimatePeriodsMs.putIfAbsent(source.name(), 0L) == null) {
        siteCounts.merge(e.getConfig().getGateway(), 1, Integer::sum);
      }
    } else if (event instanceof ContractSigned e) {
      contracts.add(List.of(e.getContract().getBorrower(), e.getContract().getLender()));
    } else if (event instanceof ContractEnded e) {
      contracts.remove(List.of(e.getBorrower(), e.getLender()));
    }
  }

  /** Whether a demand may wait for any length of time, wherever the room is. */
  boolean mayWait(Demand demand) {
    String origin = gatewaysByGrid.getOrDefault(demand.getHolder(), demand.getHolder());
    boolean plainBackfilling =
        siteCounts.getOrDefault(origin, 0) == 1
            && contracts.stream().noneMatch(parties -> parties.contains(origin));
    // The patience of 'cheapest', and the hour by which a site that lost the request seems later,
    // count afresh each time that a booking is lost.
    boolean patientAgain =
        (config(origin).getPeerSelection().getName().equals("cheapest")
                || demand.getShunnedSitesCount() > 0)
            && chosenAgain.contains(demand.getId());
    return plainBackfilling
        || patientAgain
        || pinned.contains(demand.getId())
        || !EAGER_FOR_PEERS.contains(config(origin).getPeerSelection().getName())
        || config(origin).getAskPeersAbove() > 0
        || asksFew(origin);
  }

  private boolean asksFew(String gateway) {
    PolicySpec peers = config(gateway).getPeerSelection();
    String asked = peers.getParametersOrDefault("ask", String.valueOf(MOST_ASKED_BY_DEFAULT));
    return (peers.getName().isEmpty() || peers.getName().equals("earliest"))
        && !asked.equals("all")
        && contracts.stream().filter(parties -> parties.get(0).equals(gateway)).count()
            > Quantities.count(asked);
  }

  boolean keepsBookings(String gateway) {
    return config(gateway).getNoRebooking();
  }

  /** Whether a gateway may pass over an idle site of its own for one that is busy. */
  boolean mayPassOverSites(String gateway) {
    return siteCounts.getOrDefault(gateway, 0) > 1
        && !EAGER_FOR_SITES.contains(config(gateway).getSiteSelection().getName());
  }

  /** Whether a demand may wait for any length of time beside these slots. */
  boolean mayLeave(NeedlessWait.IdlePart part) {
    // A grid's budget is shared, so it may have forbidden the slots when they came free.
    return part.price() > 0 && config(part.path().get(0)).hasBudget();
  }

  /** Whether the slots suffice only by two routes to one grid, which no plan combines. */
  static boolean needsTwoRoutes(NeedlessWait wait) {
    Map<String, List<String>> routes = new HashMap<>();
    return wait.parts().stream()
        .map(NeedlessWait.IdlePart::path)
        .anyMatch(
            path -> !routes.computeIfAbsent(path.get(path.size() - 1), grid -> path).equals(path));
  }

  /** For how long a wait that is first seen now is meant to go on. */
  long allowanceMs(NeedlessWait wait, long nowMs) {
    long longestMs = 0;
    for (NeedlessWait.IdlePart part : wait.parts()) {
      longestMs = Math.max(longestMs, allowanceMs(wait.demand(), part, nowMs));
    }
    return longestMs;
  }

  private long allowanceMs(Demand demand, NeedlessWait.IdlePart part, long nowMs) {
    long allowanceMs = estimatePeriodsMs.getOrDefault(part.site(), 0L);
    allowanceMs +=
        SHUN_MS * demand.getShunnedSitesList().stream().filter(part.site()::equals).count();
    // A job that the grid has given back is offered again after a pause.
    allowanceMs += Math.max(0, renewalsMs.getOrDefault(demand.getJobId(), 0L) - nowMs);
    long soonMs = 0;
    for (String gateway : part.path()) {
      soonMs = Math.max(soonMs, config(gateway).getAskPeersAfterMs());
    }
    // A demand that backs off still takes room at its gateway's own sites as that appears.
    if (part.path().size() > 1) {
      allowanceMs += Math.max(0, backOffEndsMs.getOrDefault(demand.getId(), 0L) - nowMs);
    }
    PolicySpec peers = config(part.path().get(0)).getPeerSelection();
    if (peers.getName().equals("cheapest") && part.price() > 0) {
      allowanceMs +=
          Quantities.durationMs(peers.getParametersOrDefault("patience", DEFAULT_PATIENCE));
    }
    return Times.plus(allowanceMs, soonMs);
  }

  long slackMs(String gateway) {
    return config(gateway).getTiming().getSlackMs();
  }

  private GatewayConfig config(String gateway) {
    return gateways.getOrDefault(gateway, GatewayConfig.getDefaultInstance());
  }
}
