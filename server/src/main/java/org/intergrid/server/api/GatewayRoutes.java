package org.intergrid.server.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.Loan;
import org.intergrid.protocol.wire.NegotiationState;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RoundState;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Operation;
import org.intergrid.server.http.Page;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;
import org.intergrid.server.http.Routes;
import org.intergrid.server.identity.Caller;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What gateways are doing: offers, negotiations and permissions. */
public final class GatewayRoutes implements Routes {
  private final Components components;
  private final LocalOffers localOffers;
  private final PeerOffers peerOffers;

  public GatewayRoutes(Components components) {
    this.components = components;
    localOffers = new LocalOffers(components);
    peerOffers = new PeerOffers(components);
  }

  @Override
  public String part() {
    return "gateways";
  }

  @Override
  public Map<String, Operation> operations() {
    return Map.of(
        "listGrids", this::grids,
        "makeOffer", this::offer,
        "listNegotiations", this::negotiations,
        "listPermissions", this::permissions);
  }

  private Reply grids(Call call) {
    Page page = Page.of(call);
    List<String> names =
        components.grids().stream()
            .filter(name -> name.compareTo(page.after()) > 0)
            .sorted()
            .limit(page.limit() + 1L)
            .toList();
    List<GridSummary> grids = GridSummary.of(components, names);
    AvailableSlots available =
        new AvailableSlots(
            components, grids.stream().flatMap(grid -> grid.sites().stream()).toList());
    return page.reply(grids, GridSummary::name, grid -> grid.toJson(available));
  }

  private Reply offer(Call call) throws IOException {
    JsonNode terms = call.json();
    String borrower = terms.path("borrower").asString();
    String lender = terms.path("lender").asString();
    if (call.caller().role() == CertificateRole.PEER
        && !components.peerOf(call).getGridsList().contains(borrower)) {
      throw Problem.forbidden("borrower: '" + borrower + "' is not one of your grids");
    }
    if (!components.hasGrid(lender)
        && call.caller().role() != CertificateRole.PEER
        && components.peerWith(lender).isPresent()) {
      components.grid(borrower, 400);
      return Reply.json(200, peerOffers.ask(lender, terms));
    }
    components.grid(lender, 400);
    Demand.Builder demand =
        Demand.newBuilder()
            .setId("offer")
            .setHolder(borrower)
            .setUser(call.caller().name())
            .setSlots(terms.path("slots").asInt())
            .setMinSlots(terms.path("slots").asInt())
            .setDurationMs(JsonBodies.durationMs("duration", terms.path("duration")))
            .setNotAfterMs(Times.NEVER)
            .setDeadlineMs(Times.NEVER);
    OfferAnswer answer =
        localOffers.ask(lender, Offer.newBuilder().setDemand(demand).addPath(borrower).build());
    ObjectNode json = Json.object().set("quotes", quotes(answer.getQuotesList()));
    return Reply.json(200, json.put("reason", answer.getShortfall().getReason()));
  }

  private static JsonNode quotes(List<Quote> quotes) {
    ArrayNode json = Json.array();
    for (Quote quote : quotes) {
      json.addObject()
          .put("site", quote.getSite())
          .set("start", Json.time(quote.getRunAtMs()))
          .put("slots", quote.getSlots())
          .set("price", Json.money(quote.getPricesCount() == 0 ? 0 : quote.getPrices(0)))
          .set(
              "billing",
              Json.seconds(quote.getBillingMs() > 0 ? quote.getBillingMs() : Times.NEVER));
    }
    return json;
  }

  private Reply negotiations(Call call) {
    List<NegotiationState> all = new ArrayList<>();
    Map<String, RoundState> rounds = new HashMap<>();
    for (GatewaySnapshot gateway : components.gateways(components.grids(call))) {
      gateway.getNegotiationsList().stream()
          .filter(negotiation -> call.caller().mayActFor(negotiation.getDemand().getUser()))
          .forEach(all::add);
      gateway.getRoundsList().forEach(round -> rounds.put(round.getOffers().getExchange(), round));
    }
    return Page.of(call)
        .reply(
            all,
            negotiation -> negotiation.getDemand().getId(),
            negotiation ->
                view(
                    negotiation,
                    rounds.getOrDefault(
                        negotiation.getExchange(), RoundState.getDefaultInstance())));
  }

  private static JsonNode view(NegotiationState negotiation, RoundState round) {
    Demand demand = negotiation.getDemand();
    return Json.object()
        .put("id", demand.getId())
        .put("dve", demand.getJobId())
        .put("grid", demand.getHolder())
        .put("user", demand.getUser())
        .put("slots", demand.getSlots())
        .put("state", Json.word(negotiation.getPhase()))
        .set("since", Json.time(negotiation.getAdmittedMs()))
        .set("awaited", Json.strings(round.getAwaitedList()))
        .set(
            "quotes",
            quotes(round.hasOffers() ? round.getQuotesList() : negotiation.getQuotesList()))
        .set("chosen", quotes(negotiation.getChosen().getQuotesList()))
        .put("reason", negotiation.getShortfall().getReason());
  }

  /** The permissions that some gateways have issued or passed on, each once. */
  static Collection<Permission> inForce(List<GatewaySnapshot> gateways) {
    Map<String, Permission> byId = new HashMap<>();
    for (GatewaySnapshot gateway : gateways) {
      gateway.getLoansList().stream()
          .filter(Loan::hasPermission)
          .forEach(loan -> byId.putIfAbsent(loan.getPermission().getId(), loan.getPermission()));
      gateway.getBookingsList().stream()
          .filter(Booking::hasPermission)
          .forEach(booking -> byId.put(booking.getPermission().getId(), booking.getPermission()));
    }
    return byId.values();
  }

  private Reply permissions(Call call) {
    Caller caller = call.caller();
    List<Permission> visible =
        inForce(components.gateways(components.grids(call))).stream()
            // A peer's user may have a local user's name, so the holder must be a grid here.
            .filter(
                permission ->
                    caller.provides(permission.getSite())
                        || (caller.mayActFor(permission.getUser())
                            && components.hasGrid(permission.getHolder())))
            .toList();
    return Page.of(call).reply(visible, Permission::getId, GatewayRoutes::view);
  }

  private static JsonNode view(Permission permission) {
    byte[] signature = permission.getSignature().toByteArray();
    return Json.object()
        .put("id", permission.getId())
        .put("dve", permission.getJobId())
        .put("grid", permission.getHolder())
        .put("user", permission.getUser())
        .put("site", permission.getSite())
        .put("via", String.join(">", permission.getPathList()))
        .put("slots", permission.getSlots())
        .set("from", Json.time(permission.getStartMs()))
        .set("until", Json.time(permission.getEndMs()))
        .put("version", permission.getVersion())
        .put("registration_id", permission.getRegistrationId())
        .put(
            "signature",
            signature.length == 0 ? null : Base64.getEncoder().encodeToString(signature));
  }
}
