package org.intergrid.gateway.borrowing;

import static org.intergrid.protocol.wire.NegotiationPhase.ASKING;
import static org.intergrid.protocol.wire.NegotiationPhase.BOOKING;
import static org.intergrid.protocol.wire.NegotiationPhase.CHOOSING;
import static org.intergrid.protocol.wire.NegotiationPhase.WAITING;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.lifecycle.Transitions;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.NegotiationState;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/** The search for slots for one of this grid's own demands. Only events change it. */
final class Negotiation {
  /**
   * A negotiation begins in CHOOSING, where it rests only within one decision. From there it asks
   * its lenders, books an allocation, or waits for room, and a demand that has waited has the same
   * three choices. It stays in BOOKING while parts are promised and granted. It can close in any
   * phase.
   */
  static final Transitions<NegotiationPhase> TRANSITIONS =
      Transitions.of("negotiation", NegotiationPhase.class)
          .allow(CHOOSING, Set.of(ASKING, BOOKING, WAITING))
          .allow(ASKING, Set.of(CHOOSING))
          .allow(BOOKING, Set.of(BOOKING, CHOOSING))
          .allow(WAITING, Set.of(ASKING, BOOKING, WAITING));

  /** Negotiations are numbered as they are admitted, and take fresh room in that order. */
  final long number;

  final long admittedMs;
  Demand demand;
  private NegotiationPhase phase = CHOOSING;
  long dueMs = Times.NEVER;

  /** Numbers its exchanges and permissions, so that no late answer is taken for a newer one. */
  int serial;

  /** How many lenders the quotes are from. */
  int lendersAsked;

  /** While WAITING: whether it sits out its wait even if slots come free. */
  boolean backingOff;

  String exchange = "";
  List<Quote> quotes = List.of();
  Shortfall shortfall = Shortfall.getDefaultInstance();
  AskedParts parts = AskedParts.none();

  /** The demand's pace before any choice slowed it. */
  double askedPace;

  /** The demand on the terms of a change that has not been answered. */
  @Nullable Demand change;

  /** Most demands never wait, so this is made when it is first needed. */
  private @Nullable RebookingProgress rebooking;

  Negotiation(Demand demand, long number, long admittedMs) {
    this.demand = demand;
    this.number = number;
    this.admittedMs = admittedMs;
    askedPace = demand.getPace();
  }

  static Negotiation of(NegotiationState state) {
    Negotiation negotiation =
        new Negotiation(state.getDemand(), state.getNumber(), state.getAdmittedMs());
    negotiation.phase = state.getPhase();
    negotiation.dueMs = state.getDueMs();
    negotiation.serial = state.getSerial();
    negotiation.lendersAsked = state.getAsked();
    negotiation.exchange = state.getExchange();
    negotiation.quotes = state.getQuotesList();
    negotiation.shortfall = state.getShortfall();
    negotiation.parts =
        new AskedParts(state.getChosen(), state.getPromisesList(), state.getGrantedList());
    negotiation.askedPace = state.getAskedPace();
    negotiation.backingOff = state.getBackingOff();
    negotiation.change = state.hasChange() ? state.getChange() : null;
    negotiation.rebooking =
        state.hasRebooking() ? RebookingProgress.of(state.getRebooking()) : null;
    return negotiation;
  }

  String id() {
    return demand.getId();
  }

  NegotiationPhase phase() {
    return phase;
  }

  void enter(NegotiationPhase next) {
    phase = TRANSITIONS.move(id(), phase, next);
  }

  ExchangeId nextExchangeId() {
    return ExchangeId.of(new DemandId(id()), serial);
  }

  /** The id for the part with this index in the allocation that is chosen next. */
  PermissionId nextPermissionId(int part) {
    return PermissionId.of(new DemandId(id()), serial + part);
  }

  /** Whether the first part of the chosen allocation is at one of the gateway's own sites. */
  boolean isBookingOwnSite() {
    return phase == BOOKING && parts.chosen.getQuotes(0).getRouteCount() == 0;
  }

  /** Whether it is waiting for this permission. */
  boolean awaits(String permissionId) {
    return phase == BOOKING && partsWith(permissionId).has(permissionId);
  }

  /** Whether it waits for its booking's time, or for room to book. */
  boolean isAtRest() {
    return phase == WAITING || (phase == BOOKING && parts.isBooked());
  }

  /** Whether it is on the waitlists, where it stays from its first wait until it closes. */
  boolean isListed() {
    return rebooking != null && rebooking.listed != null;
  }

  RebookingProgress rebooking() {
    if (rebooking == null) {
      rebooking = new RebookingProgress();
    }
    return rebooking;
  }

  /** Whether it has a round of offers out for another place, or is booking one. */
  boolean isMoving() {
    return rebooking != null && rebooking.isMoving();
  }

  /** When its move times out or is to be tried again, or NEVER. */
  long moveDueMs() {
    return rebooking == null ? Times.NEVER : rebooking.dueMs();
  }

  /** The place that is being booked beside the one that it has, if any is. */
  @Nullable AskedParts move() {
    return rebooking == null ? null : rebooking.move;
  }

  /** The booking or the move that a part belongs to. */
  AskedParts partsWith(String permissionId) {
    AskedParts move = move();
    return move != null && move.has(permissionId) ? move : parts;
  }

  /** The demand as it is listed, at its own pace again. */
  Demand listing() {
    return forMove(demand);
  }

  /** The demand as it is asked for the next move, with any change. */
  Demand moving() {
    return forMove(change != null ? change : demand);
  }

  private Demand forMove(Demand terms) {
    return terms.toBuilder().setPace(askedPace).setMove(serial + 1).build();
  }

  /** Likewise, at any pace that a failed move has taught. */
  Demand paced() {
    double pace = rebooking == null ? 0 : rebooking.pace;
    return pace == 0 ? moving() : moving().toBuilder().setPace(pace).build();
  }

  /** Whether its change would fit in the place that it has. */
  boolean asksForLess() {
    return change != null
        && change.getSlots() <= demand.getSlots()
        && change.getDurationMs() <= demand.getDurationMs();
  }

  void endChange(ChangeAnswer answer) {
    Demand changed = Objects.requireNonNull(change, id());
    change = null;
    if (answer.getVerdict() == ChangeAnswer.Verdict.TAKEN) {
      demand =
          changed.toBuilder().setPace(demand.getPace()).setSetbacks(demand.getSetbacks()).build();
      rebooking().forgetNotices();
    }
  }

  void takeAnswers(OfferRound round) {
    lendersAsked = round.offers.getLendersCount();
    quotes = round.quotes;
    shortfall = round.verdict();
  }

  void choose(QuotesChosen chosen) {
    serial += chosen.getPartIdsCount();
    adopt(new AskedParts(chosen));
  }

  /** Makes these its parts. The demand runs at their pace from now on. */
  private void adopt(AskedParts chosen) {
    parts = chosen;
    double pace = parts.chosen.getPace();
    if (pace != demand.getPace()) {
      demand = demand.toBuilder().setPace(pace).build();
    }
  }

  /** Gives up the chosen parts, and the quotes that came by the same routes. */
  void fail(ChoiceFailed failed) {
    List<Quote> left = new ArrayList<>(quotes);
    for (Quote given : parts.chosen.getQuotesList()) {
      left.removeIf(quote -> quote.getRouteList().equals(given.getRouteList()));
    }
    if (failed.hasQuote() && lendersAsked > 0) {
      left.add(failed.getQuote());
    }
    quotes = left;
    if (failed.getSetback()) {
      demand = demand.toBuilder().setSetbacks(demand.getSetbacks() + 1).build();
    }
    shortfall = Shortfalls.merge(shortfall, failed.getShortfall());
    parts = AskedParts.none();
  }

  void defer(DemandDeferred later) {
    forgetQuotes();
    shortfall = later.getShortfall();
    backingOff = later.getBackingOff();
  }

  void beginMove(QuotesChosen chosen) {
    serial += chosen.getPartIdsCount();
    rebooking().move = new AskedParts(chosen);
    rebooking().moveDueMs = chosen.getDueMs();
  }

  void completeMove() {
    RebookingProgress progress = rebooking();
    adopt(Objects.requireNonNull(progress.move));
    progress.endMove();
    progress.failures = 0;
    progress.pace = 0;
  }

  void abandonMove(MoveAbandoned abandoned) {
    RebookingProgress progress = rebooking();
    progress.endMove();
    progress.failures = abandoned.getFailures();
    progress.pace = abandoned.getPace();
    progress.retryAtMs = abandoned.getRetryAtMs();
    BookingPromised stale = parts.promiseFor(abandoned.getStalePartId());
    if (stale.hasPinned()) {
      parts.promise(
          stale.toBuilder().setPinned(stale.getPinned().toBuilder().clearCouldRunAtMs()).build());
    }
  }

  void forgetQuotes() {
    lendersAsked = 0;
    quotes = List.of();
    shortfall = Shortfall.getDefaultInstance();
  }

  NegotiationState snapshot() {
    NegotiationState.Builder state =
        NegotiationState.newBuilder()
            .setDemand(demand)
            .setNumber(number)
            .setAdmittedMs(admittedMs)
            .setPhase(phase)
            .setDueMs(dueMs)
            .setSerial(serial)
            .setAsked(lendersAsked)
            .setExchange(exchange)
            .addAllQuotes(quotes)
            .setShortfall(shortfall)
            .setChosen(parts.chosen)
            .addAllPromises(parts.promises())
            .addAllGranted(parts.granted)
            .setAskedPace(askedPace)
            .setBackingOff(backingOff);
    if (change != null) {
      state.setChange(change);
    }
    if (rebooking != null && !rebooking.isBlank()) {
      state.setRebooking(rebooking.snapshot());
    }
    return state.build();
  }
}
