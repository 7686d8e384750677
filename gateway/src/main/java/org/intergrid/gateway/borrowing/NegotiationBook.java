package org.intergrid.gateway.borrowing;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.intergrid.gateway.policy.Shortfalls;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.DemandClosed;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.DemandListed;
import org.intergrid.protocol.wire.DemandWait;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.NegotiationPhase;
import org.intergrid.protocol.wire.NegotiationState;
import org.intergrid.protocol.wire.NoticesTaken;
import org.intergrid.protocol.wire.OfferAnswered;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.PartGranted;
import org.intergrid.protocol.wire.PartPromised;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.RoomNoticed;
import org.intergrid.protocol.wire.RoundState;
import org.intergrid.protocol.wire.WaitlistsRejoined;
import org.jspecify.annotations.Nullable;

/** A gateway's outstanding negotiations and rounds of offers. Only events change it. */
public final class NegotiationBook {
  private final Timers timers = new Timers();
  private final Timers roundTimers = new Timers();
  private final Timers moveTimers = new Timers();
  private final LenderOutlooks outlooks = new LenderOutlooks();

  private final Map<String, Negotiation> negotiations = new HashMap<>();
  private final TreeMap<Long, Negotiation> waiting = new TreeMap<>();
  private final Map<String, OfferRound> rounds = new HashMap<>();
  private long nextNumber;

  @Nullable Negotiation find(String demandId) {
    return negotiations.get(demandId);
  }

  Negotiation get(String demandId) {
    return Objects.requireNonNull(negotiations.get(demandId), demandId);
  }

  @Nullable OfferRound round(String exchange) {
    return rounds.get(exchange);
  }

  /** What a demand is waiting for, or null if it is not being negotiated. */
  public DemandWait.@Nullable Builder waitOf(String demandId) {
    Negotiation negotiation = negotiations.get(demandId);
    if (negotiation == null) {
      return null;
    }
    DemandWait.Builder wait = DemandWait.newBuilder();
    OfferRound round = rounds.get(negotiation.exchange);
    if (negotiation.phase() == NegotiationPhase.BOOKING) {
      return wait.addAllParts(negotiation.parts.describe());
    }
    return round != null
        ? wait.addAllAwaited(round.awaited)
        : wait.setShortfall(negotiation.shortfall);
  }

  public boolean isNegotiating(String demandId) {
    return negotiations.containsKey(demandId);
  }

  /** The slots that are being sought for the demands that pass a test. */
  public long slotsSought(Predicate<Demand> counted) {
    long slots = 0;
    for (Negotiation negotiation : negotiations.values()) {
      slots += counted.test(negotiation.demand) ? negotiation.demand.getSlots() : 0;
    }
    return slots;
  }

  /** When the time of a round or of a negotiation is next up, or NEVER. */
  public long nextDueMs() {
    return Math.min(timers.nextMs(), Math.min(roundTimers.nextMs(), moveTimers.nextMs()));
  }

  /** The demand id of the first negotiation whose move has timed out, or is to be tried again. */
  public @Nullable String dueMove(long nowMs) {
    return moveTimers.due(nowMs);
  }

  /** Every negotiation, oldest first, in a list that events do not change. */
  List<Negotiation> all() {
    return negotiations.values().stream()
        .sorted(Comparator.comparingLong(each -> each.number))
        .toList();
  }

  LenderOutlooks outlooks() {
    return outlooks;
  }

  /** The exchange id of the first round whose time is up. */
  public @Nullable String dueRound(long nowMs) {
    return roundTimers.due(nowMs);
  }

  /** The demand id of the first negotiation whose time is up. */
  public @Nullable String dueDemand(long nowMs) {
    return timers.due(nowMs);
  }

  /** The id of a demand for which a round, a wait or a move is up, if there is one. */
  public @Nullable String dueDemandId(long nowMs) {
    String exchange = dueRound(nowMs);
    if (exchange != null) {
      return Objects.requireNonNull(rounds.get(exchange)).offers.getDemandId();
    }
    String demandId = dueDemand(nowMs);
    return demandId != null ? demandId : dueMove(nowMs);
  }

  /** Whether a demand has asked for permissions, and awaits them. */
  public boolean isBooking(String demandId) {
    return get(demandId).phase() == NegotiationPhase.BOOKING;
  }

  /** The grid's own demands that have yet to be granted, oldest first. */
  public List<Demand> demands() {
    return all().stream().map(negotiation -> negotiation.demand).toList();
  }

  /** The WAITING negotiations, oldest first. */
  Collection<Negotiation> waiting() {
    return waiting.values();
  }

  /** The WAITING negotiation that was admitted next after the one with this number. */
  @Nullable Negotiation waitingAfter(long number) {
    Map.Entry<Long, Negotiation> next = waiting.higherEntry(number);
    return next == null ? null : next.getValue();
  }

  /** Whether a demand waits because nobody had room. */
  public boolean hasDeferred() {
    return !waiting.isEmpty();
  }

  public boolean isEmpty() {
    return negotiations.isEmpty() && rounds.isEmpty();
  }

  /** Returns whether the event was about a negotiation. */
  public boolean apply(Message event, long atMs) {
    if (event instanceof OfferAnswered answered) {
      Objects.requireNonNull(rounds.get(answered.getAnswer().getExchange())).take(answered);
      outlooks.onAnswer(answered, atMs);
    } else if (event instanceof DemandAdmitted admitted) {
      negotiations.put(
          admitted.getDemand().getId(), new Negotiation(admitted.getDemand(), nextNumber++, atMs));
    } else if (event instanceof QuotesChosen chosen) {
      choose(get(chosen.getDemandId()), chosen);
    } else if (event instanceof PartGranted granted) {
      Permission permission = granted.getPermission();
      get(permission.getDemandId()).partsWith(permission.getId()).granted.add(permission);
    } else if (event instanceof DemandClosed closed) {
      Negotiation negotiation = negotiations.remove(closed.getDemandId());
      if (negotiation != null) {
        stopWaiting(negotiation);
        schedule(negotiation, Times.NEVER);
        if (negotiation.isListed()) {
          moveTimers.clear(negotiation.id());
        }
      }
    } else if (event instanceof PartPromised promised) {
      promise(get(promised.getDemandId()), promised);
    } else if (event instanceof OffersMade offers) {
      open(offers);
      outlooks.onAsked(offers.getLendersList(), atMs);
    } else if (event instanceof OffersClosed closed) {
      close(Objects.requireNonNull(rounds.remove(closed.getExchange())));
    } else if (event instanceof ChoiceFailed failed) {
      fail(get(failed.getDemandId()), failed);
    } else if (event instanceof DemandDeferred later) {
      Negotiation negotiation = get(later.getDemandId());
      negotiation.forgetQuotes();
      negotiation.shortfall = later.getShortfall();
      negotiation.backingOff = later.getBackingOff();
      enter(negotiation, NegotiationPhase.WAITING, later.getUntilMs());
    } else {
      return applyToMove(event, atMs);
    }
    return true;
  }

  private boolean applyToMove(Message event, long atMs) {
    Negotiation negotiation;
    if (event instanceof DemandListed listed) {
      negotiation = get(listed.getDemandId());
      negotiation.rebooking().listed = listed;
    } else if (event instanceof RoomNoticed noticed) {
      negotiation = get(noticed.getDemandId());
      negotiation.rebooking().notice(noticed.getNotice());
    } else if (event instanceof NoticesTaken taken) {
      negotiation = get(taken.getDemandId());
      negotiation.rebooking().take(taken);
    } else if (event instanceof WaitlistsRejoined rejoined) {
      negotiation = get(rejoined.getDemandId());
      negotiation.rebooking().toRejoin.clear();
      negotiation.rebooking().retryAtMs = Times.NEVER;
      negotiation.rebooking().rejoinedMs = atMs;
    } else if (event instanceof MoveBegun begun) {
      negotiation = get(begun.getChosen().getDemandId());
      negotiation.serial += begun.getChosen().getPartIdsCount();
      negotiation.rebooking().move = new AskedParts(begun.getChosen());
      negotiation.rebooking().moveDueMs = begun.getChosen().getDueMs();
    } else if (event instanceof MoveCompleted completed) {
      negotiation = get(completed.getDemandId());
      completeMove(negotiation);
    } else if (event instanceof MoveAbandoned abandoned) {
      negotiation = get(abandoned.getDemandId());
      abandonMove(negotiation, abandoned);
    } else {
      return false;
    }
    scheduleMove(negotiation);
    return true;
  }

  private void completeMove(Negotiation negotiation) {
    RebookingProgress progress = negotiation.rebooking();
    negotiation.parts = Objects.requireNonNull(progress.move);
    keepPace(negotiation);
    enter(negotiation, NegotiationPhase.BOOKING, progress.moveDueMs);
    progress.endMove();
    progress.failures = 0;
    progress.pace = 0;
  }

  private static void abandonMove(Negotiation negotiation, MoveAbandoned abandoned) {
    RebookingProgress progress = negotiation.rebooking();
    progress.endMove();
    progress.failures = abandoned.getFailures();
    progress.pace = abandoned.getPace();
    progress.retryAtMs = abandoned.getRetryAtMs();
    BookingPromised stale = negotiation.parts.promiseFor(abandoned.getStalePartId());
    if (stale.hasPinned()) {
      negotiation.parts.promise(
          stale.toBuilder().setPinned(stale.getPinned().toBuilder().clearCouldRunAtMs()).build());
    }
  }

  private void scheduleMove(Negotiation negotiation) {
    moveTimers.set(negotiation.id(), negotiation.rebooking().dueMs());
  }

  private void promise(Negotiation negotiation, PartPromised promised) {
    BookingPromised promise = promised.getPromise();
    if (!promised.hasPromise()) {
      // Version 0.1.0 held back only single parts, and kept no more of the promise than its time.
      promise =
          BookingPromised.newBuilder()
              .setId(negotiation.parts.ids().get(0))
              .setIssueByMs(promised.getDueMs())
              .build();
    }
    AskedParts parts = negotiation.partsWith(promise.getId());
    parts.promise(promise);
    if (parts != negotiation.parts) {
      negotiation.rebooking().moveDueMs = promised.getDueMs();
      scheduleMove(negotiation);
      return;
    }
    if (parts.isBooked()) {
      // If the promise is broken later, the other quotes will be too old to fall back on.
      negotiation.forgetQuotes();
    }
    enter(negotiation, NegotiationPhase.BOOKING, promised.getDueMs());
  }

  private static void keepPace(Negotiation negotiation) {
    double pace = negotiation.parts.chosen.getPace();
    if (pace != negotiation.demand.getPace()) {
      negotiation.demand = negotiation.demand.toBuilder().setPace(pace).build();
    }
  }

  private void choose(Negotiation negotiation, QuotesChosen chosen) {
    negotiation.parts = new AskedParts(chosen);
    negotiation.serial += chosen.getPartIdsCount();
    keepPace(negotiation);
    enter(negotiation, NegotiationPhase.BOOKING, chosen.getDueMs());
  }

  private void fail(Negotiation negotiation, ChoiceFailed failed) {
    List<Quote> quotes = new ArrayList<>(negotiation.quotes);
    for (Quote given : negotiation.parts.chosen.getQuotesList()) {
      quotes.removeIf(quote -> quote.getRouteList().equals(given.getRouteList()));
    }
    if (failed.hasQuote() && negotiation.lendersAsked > 0) {
      quotes.add(failed.getQuote());
    }
    negotiation.quotes = quotes;
    if (failed.getSetback()) {
      Demand demand = negotiation.demand;
      negotiation.demand = demand.toBuilder().setSetbacks(demand.getSetbacks() + 1).build();
    }
    negotiation.shortfall = Shortfalls.merge(negotiation.shortfall, failed.getShortfall());
    negotiation.parts = AskedParts.none();
    enter(negotiation, NegotiationPhase.CHOOSING, Times.NEVER);
  }

  private void open(OffersMade offers) {
    rounds.put(offers.getExchange(), new OfferRound(offers, offers.getLendersList(), List.of()));
    roundTimers.set(offers.getExchange(), offers.getDueMs());
    if (offers.getForMove()) {
      Negotiation negotiation = get(offers.getDemandId());
      negotiation.serial++;
      negotiation.rebooking().exchange = offers.getExchange();
    } else if (!offers.hasUpstream()) {
      Negotiation negotiation = get(offers.getDemandId());
      negotiation.serial++;
      negotiation.exchange = offers.getExchange();
      enter(negotiation, NegotiationPhase.ASKING, Times.NEVER);
    }
  }

  private void close(OfferRound round) {
    roundTimers.clear(round.offers.getExchange());
    if (round.offers.getForMove()) {
      get(round.offers.getDemandId()).rebooking().exchange = "";
    } else if (!round.offers.hasUpstream()) {
      Negotiation negotiation = get(round.offers.getDemandId());
      negotiation.lendersAsked = round.offers.getLendersCount();
      negotiation.quotes = round.quotes;
      negotiation.shortfall = round.verdict();
      enter(negotiation, NegotiationPhase.CHOOSING, Times.NEVER);
    }
  }

  private void enter(Negotiation negotiation, NegotiationPhase phase, long dueMs) {
    stopWaiting(negotiation);
    negotiation.enter(phase);
    index(negotiation, dueMs);
  }

  private void stopWaiting(Negotiation negotiation) {
    if (negotiation.phase() == NegotiationPhase.WAITING) {
      waiting.remove(negotiation.number);
    }
  }

  private void index(Negotiation negotiation, long dueMs) {
    if (negotiation.phase() == NegotiationPhase.WAITING) {
      waiting.put(negotiation.number, negotiation);
    }
    schedule(negotiation, dueMs);
  }

  private void schedule(Negotiation negotiation, long dueMs) {
    if (dueMs != Times.NEVER || negotiation.dueMs != Times.NEVER) {
      timers.set(negotiation.id(), dueMs);
    }
    negotiation.dueMs = dueMs;
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    new TreeMap<>(negotiations)
        .values()
        .forEach(negotiation -> snapshot.addNegotiations(negotiation.snapshot()));
    new TreeMap<>(rounds).values().forEach(round -> snapshot.addRounds(round.snapshot()));
    snapshot.setNextNegotiation(nextNumber);
    outlooks.snapshot(snapshot);
  }

  public void restore(GatewaySnapshot snapshot) {
    nextNumber = snapshot.getNextNegotiation();
    for (NegotiationState state : snapshot.getNegotiationsList()) {
      Negotiation negotiation = Negotiation.of(state);
      negotiations.put(negotiation.id(), negotiation);
      index(negotiation, negotiation.dueMs);
      if (negotiation.isListed()) {
        scheduleMove(negotiation);
      }
    }
    outlooks.restore(snapshot);
    for (RoundState state : snapshot.getRoundsList()) {
      OfferRound round =
          new OfferRound(state.getOffers(), state.getAwaitedList(), state.getQuotesList());
      round.shortfall = state.getShortfall();
      rounds.put(round.offers.getExchange(), round);
      roundTimers.set(round.offers.getExchange(), round.offers.getDueMs());
    }
  }
}
