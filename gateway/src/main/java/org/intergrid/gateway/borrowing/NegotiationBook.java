package org.intergrid.gateway.borrowing;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.intergrid.protocol.time.Timers;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeBegun;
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
      Negotiation negotiation = get(chosen.getDemandId());
      negotiation.choose(chosen);
      enter(negotiation, NegotiationPhase.BOOKING, chosen.getDueMs());
    } else if (event instanceof PartGranted granted) {
      Permission permission = granted.getPermission();
      get(permission.getDemandId()).partsWith(permission.getId()).granted.add(permission);
    } else if (event instanceof DemandClosed closed) {
      Negotiation negotiation = negotiations.remove(closed.getDemandId());
      if (negotiation != null) {
        stopWaiting(negotiation);
        schedule(negotiation, Times.NEVER);
        if (negotiation.moveDueMs() != Times.NEVER) {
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
      Negotiation negotiation = get(failed.getDemandId());
      negotiation.fail(failed);
      enter(negotiation, NegotiationPhase.CHOOSING, Times.NEVER);
    } else if (event instanceof DemandDeferred later) {
      Negotiation negotiation = get(later.getDemandId());
      negotiation.defer(later);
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
      negotiation.rebooking().rejoin(atMs);
    } else if (event instanceof MoveBegun begun) {
      negotiation = get(begun.getChosen().getDemandId());
      negotiation.beginMove(begun.getChosen());
    } else if (event instanceof MoveCompleted completed) {
      negotiation = get(completed.getDemandId());
      enter(negotiation, NegotiationPhase.BOOKING, negotiation.rebooking().moveDueMs);
      negotiation.completeMove();
    } else if (event instanceof MoveAbandoned abandoned) {
      negotiation = get(abandoned.getDemandId());
      negotiation.abandonMove(abandoned);
    } else if (event instanceof ChangeBegun begun) {
      negotiation = get(begun.getDemand().getId());
      negotiation.change = begun.getDemand();
    } else if (event instanceof ChangeAnswer answer) {
      negotiation = get(answer.getDemandId());
      negotiation.endChange(answer);
    } else {
      return false;
    }
    scheduleMove(negotiation);
    return true;
  }

  private void scheduleMove(Negotiation negotiation) {
    moveTimers.set(negotiation.id(), negotiation.moveDueMs());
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

  private void open(OffersMade offers) {
    add(new OfferRound(offers, offers.getLendersList(), List.of()));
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

  private void add(OfferRound round) {
    rounds.put(round.offers.getExchange(), round);
    roundTimers.set(round.offers.getExchange(), round.offers.getDueMs());
  }

  private void close(OfferRound round) {
    roundTimers.clear(round.offers.getExchange());
    if (round.offers.getForMove()) {
      get(round.offers.getDemandId()).rebooking().exchange = "";
    } else if (!round.offers.hasUpstream()) {
      Negotiation negotiation = get(round.offers.getDemandId());
      negotiation.takeAnswers(round);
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
      if (negotiation.moveDueMs() != Times.NEVER) {
        scheduleMove(negotiation);
      }
    }
    outlooks.restore(snapshot);
    for (RoundState state : snapshot.getRoundsList()) {
      OfferRound round =
          new OfferRound(state.getOffers(), state.getAwaitedList(), state.getQuotesList());
      round.shortfall = state.getShortfall();
      round.partial.addAll(state.getPartialList());
      add(round);
    }
  }
}
