package org.intergrid.gateway.waitlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.gateway.borrowing.Coallocation;
import org.intergrid.gateway.borrowing.Quotes;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.Precedence;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.lending.LendingLimits;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Earmark;
import org.intergrid.protocol.wire.EarmarksLapsed;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.NoticesHeld;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.RoomOffered;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.protocol.wire.WaitlistJoined;
import org.intergrid.protocol.wire.WaitlistLeft;

/**
 * Puts demands on the waitlist and takes them off, and relays the notices of lenders further on.
 */
public final class Waitlist {
  /** How many demands' held notices are tried again whenever a site has fresh room. */
  private static final int MOST_RETRIED = 32;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final WaitlistBook book;
  private final LendingLimits limits;
  private final RoomOffers offers;
  private final FreedSlots freed;
  private final Precedence precedence;

  public Waitlist(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      WaitlistBook book,
      LendingLimits limits,
      RoomOffers offers,
      FreedSlots freed,
      Precedence precedence) {
    this.precedence = precedence;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.book = book;
    this.limits = limits;
    this.offers = offers;
    this.freed = freed;
  }

  /** Lists a demand, or lists it afresh. An empty name stands for this gateway. */
  public void onJoin(String borrower, JoinWaitlist join, Context context) {
    WaitlistEntry old = book.find(join.getId());
    Demand demand = join.getDemand();
    if (!WaitlistEntry.borrowerOf(join).equals(borrower)
        || join.getPathList().contains(settings.name())
        || (old != null && !old.borrower.equals(borrower))
        || (!borrower.isEmpty() && isBarredForGood(borrower, demand))) {
      return;
    }
    List<String> onward = onward(join);
    Set<String> lenders = new TreeSet<>(onward);
    if (old != null) {
      lenders.addAll(old.joined.getLendersList());
      noteEarmarksFreed(old);
    }
    context.record(WaitlistJoined.newBuilder().setJoin(join).addAllLenders(lenders).build());
    if (!onward.isEmpty()) {
      JoinWaitlist passedOn =
          join.toBuilder()
              .setId(onwardId(join.getId()))
              .setDemand(DemandBounds.spansSites(demand) ? demand : settings.limited(demand))
              .addPath(settings.name())
              .addAllAsked(
                  contracts.withoutDetours(
                      onward, demand, join.getAskedList().contains(settings.name())))
              .setHopsLeft(join.getHopsLeft() - 1)
              .build();
      onward.forEach(
          lender -> context.send(Address.gateway(lender), resalable(passedOn, borrower, lender)));
    }
    offers.onJoined(book.get(join.getId()), context);
  }

  /** An admission policy may relent, so it is asked again when there is room. */
  private boolean isBarredForGood(String borrower, Demand demand) {
    Shortfall refusal = limits.refusal(borrower, demand, Coallocation.leastFromOneGrid(demand));
    return refusal != null && !ShortfallReason.isFromAdmission(refusal);
  }

  /** A lender is to keep quiet while it asks more than this gateway could charge. */
  private JoinWaitlist resalable(JoinWaitlist join, String borrower, String lender) {
    long most = ContractBook.highestPrice(Objects.requireNonNull(contracts.withBorrower(borrower)));
    return ContractBook.highestPrice(Objects.requireNonNull(contracts.withLender(lender))) <= most
        ? join
        : join.toBuilder().setDemand(Quotes.atMost(most, join.getDemand())).build();
  }

  private List<String> onward(JoinWaitlist join) {
    return join.getHopsLeft() > 0 && settings.config().getMaxHops() > 0
        ? contracts.lendersBeyond(join.getPathList(), join.getAskedList())
        : List.of();
  }

  private String onwardId(String id) {
    return new ExchangeId(id).passedOnBy(settings.name()).text();
  }

  public void onLeave(String borrower, LeaveWaitlist leave, Context context) {
    WaitlistEntry entry = book.find(leave.getId());
    if (entry != null && entry.borrower.equals(borrower)) {
      remove(entry, context);
    }
  }

  /** Takes a demand off the list, by whatever routes it came. */
  public void removeAllOf(String demandId, Context context) {
    book.all().stream()
        .filter(entry -> entry.demand.getId().equals(demandId))
        .forEach(entry -> remove(entry, context));
  }

  private void remove(WaitlistEntry entry, Context context) {
    for (String lender : entry.joined.getLendersList()) {
      context.send(
          Address.gateway(lender), LeaveWaitlist.newBuilder().setId(onwardId(entry.id())).build());
    }
    noteEarmarksFreed(entry);
    context.record(WaitlistLeft.newBuilder().setId(entry.id()).build());
  }

  /** Drops the demands that have no contract any more, and passes on afresh those it affects. */
  public void onContractChanged(String borrower, Context context) {
    for (WaitlistEntry entry : book.all()) {
      JoinWaitlist join = entry.joined.getJoin();
      if (!entry.borrower.isEmpty() && contracts.withBorrower(entry.borrower) == null) {
        remove(entry, context);
      } else if (borrower.equals(settings.name()) && !onward(join).isEmpty()) {
        onJoin(entry.borrower, join, context);
      }
    }
  }

  /**
   * Takes a lender's notice for a demand that this gateway passed on. Returns whether it was one.
   */
  public boolean onNotice(String lender, RoomNotice notice, Context context) {
    ExchangeId id = new ExchangeId(notice.getId()).before(settings.name());
    WaitlistEntry entry = id == null ? null : book.find(id.text());
    if (entry == null || !entry.joined.getLendersList().contains(lender)) {
      return false;
    }
    if (!relay(entry, notice, context)) {
      List<RoomNotice> held = new ArrayList<>(entry.held);
      held.removeIf(
          other -> other.getQuote().getRouteList().equals(notice.getQuote().getRouteList()));
      held.add(notice);
      hold(entry, held, context);
    }
    return true;
  }

  /**
   * Passes a notice to the borrower. Returns false if it must wait for room under the contract, a
   * lower price or admission.
   */
  private boolean relay(WaitlistEntry entry, RoomNotice notice, Context context) {
    Contract contract = Objects.requireNonNull(contracts.withBorrower(entry.borrower));
    Quote quote = notice.getQuote();
    if (!Quotes.canBeResold(quote, contract)) {
      return true;
    }
    RoomOffered.Builder offered = RoomOffered.newBuilder().setPassedOn(true);
    SlotProfile left = limits.left(entry.borrower, entry.demand);
    if (left != null) {
      long startMs =
          Math.max(
              context.nowMs() + 2 * settings.delays().alongMs(entry.path),
              quote.getRunAtMs() - quote.getSetupMs());
      long lengthMs =
          Times.plus(
              quote.getSetupMs() + settings.delays().slackMs(),
              Times.atSpeed(entry.demand.getDurationMs(), quote.getSpeed()));
      long endMs = Math.min(Times.plus(startMs, lengthMs), DemandBounds.untilMs(entry.demand));
      int room =
          left.min(startMs, Math.max(startMs + 1, endMs)) - book.earmarkedFor(entry.borrower);
      long countedMs =
          Credits.lengthMs(
              entry.demand,
              quote.getSetupMs(),
              quote.getSpeed(),
              settings.delays().slackMs(),
              context.nowMs());
      room =
          Math.min(
              room,
              Credits.slotsNow(
                  limits.credit(entry.borrower, entry.demand, null, context), countedMs));
      if (room < Math.min(quote.getSlots(), entry.demand.getMinSlots())) {
        return false;
      }
      if (quote.getSlots() >= entry.demand.getMinSlots()) {
        offered.addEarmarks(Earmark.newBuilder().setSlots(Math.min(room, quote.getSlots())));
      }
    }
    return offers.tell(entry, notice.toBuilder(), offered, context);
  }

  private static void hold(WaitlistEntry entry, List<RoomNotice> notices, Context context) {
    context.record(NoticesHeld.newBuilder().setId(entry.id()).addAllNotices(notices).build());
  }

  /**
   * Before its bookings move up into freed slots, tells those that are ahead of them in the queue.
   */
  public void offerAhead(Context context) {
    if (!precedence.isFirstCome()) {
      offers.offerAhead(freed.sites(), precedence, context);
    }
  }

  /** Tells those that wait of the room that a decision has left. Returns whether there was any. */
  public boolean offerFreshRoom(Context context) {
    FreedSlots.FreshRoom room = freed.takeRoom();
    if (room == null) {
      return false;
    }
    offers.onFreshRoom(room, context);
    for (String borrower : room.borrowers()) {
      relayHeld(borrower, context);
    }
    if (!room.sites().isEmpty() && !book.holding().isEmpty()) {
      // The load has fallen, so a price or a user's limit may no longer stand in a notice's way.
      offers.inOrder(book.holding()).stream()
          .limit(MOST_RETRIED)
          .toList()
          .forEach(entry -> relayHeld(entry, context));
    }
    return true;
  }

  private void relayHeld(String borrower, Context context) {
    if (book.holding().isEmpty()) {
      return;
    }
    SlotProfile left = contracts.left(borrower);
    for (WaitlistEntry entry : List.copyOf(offers.inOrder(book.holding()))) {
      if (left != null
          && left.at(context.nowMs() + settings.toleranceMs()) <= book.earmarkedFor(borrower)) {
        return;
      }
      if (entry.borrower.equals(borrower)) {
        relayHeld(entry, context);
      }
    }
  }

  private void relayHeld(WaitlistEntry entry, Context context) {
    List<RoomNotice> held = new ArrayList<>();
    for (RoomNotice notice : entry.held) {
      if (!relay(entry, notice, context)) {
        held.add(notice);
      }
    }
    if (held.size() < entry.held.size()) {
      hold(entry, held, context);
    }
  }

  /** Frees the slots that were earmarked for demands which have not asked for them in time. */
  public void onDue(Context context) {
    for (WaitlistEntry entry = book.lapsing(context.nowMs());
        entry != null;
        entry = book.lapsing(context.nowMs())) {
      noteEarmarksFreed(entry);
      context.record(EarmarksLapsed.newBuilder().setId(entry.id()).build());
    }
  }

  private void noteEarmarksFreed(WaitlistEntry entry) {
    for (Earmark earmark : entry.earmarks) {
      SiteSlots site = inventory.site(earmark.getSite());
      if (site != null && precedence.isFirstCome()) {
        freed.mayHaveRoomAt(site);
      } else if (site != null) {
        // Its bookings have been kept from moving up meanwhile.
        freed.cameFreeAt(site);
      }
      freed.mayHaveRoomUnder(entry.borrower);
    }
  }
}
