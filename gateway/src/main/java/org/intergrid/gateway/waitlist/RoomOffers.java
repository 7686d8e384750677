package org.intergrid.gateway.waitlist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.intergrid.gateway.borrowing.Coallocation;
import org.intergrid.gateway.borrowing.Quotes;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.Precedence;
import org.intergrid.gateway.inventory.SiteFit;
import org.intergrid.gateway.inventory.SiteGap;
import org.intergrid.gateway.inventory.SiteReviews;
import org.intergrid.gateway.inventory.SiteSearch;
import org.intergrid.gateway.inventory.SiteSlots;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.lending.LendingLimits;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.Earmark;
import org.intergrid.protocol.wire.Placement;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.RoomOffered;
import org.jspecify.annotations.Nullable;

/**
 * Tells the demands on the waitlist, in queue order, of room at this gateway's sites in which they
 * could start at once. The slots that one is told of are earmarked, so that the next is not.
 */
public final class RoomOffers {
  /** A look at fresh room ends after so many demands in a row that it does not suit. */
  private static final int DEPTH = 1024;

  /** For demands that may span sites, one look visits about so many sites in all. */
  private static final int SITE_VISITS = 2048;

  /** Only so many of those demands hear of room that is too small by itself. */
  private static final int PARTIAL_NOTICES = 16;

  private final GatewaySettings settings;
  private final ContractBook contracts;
  private final SlotInventory inventory;
  private final WaitlistBook book;
  private final OwnSites ownSites;
  private final LendingLimits limits;
  private final SiteReviews reviews;
  private final BorrowerReplies replies;
  private final DemandOrder order;

  public RoomOffers(
      GatewaySettings settings,
      ContractBook contracts,
      SlotInventory inventory,
      WaitlistBook book,
      OwnSites ownSites,
      LendingLimits limits,
      SiteReviews reviews,
      BorrowerReplies replies,
      DemandOrder order) {
    this.order = order;
    this.settings = settings;
    this.contracts = contracts;
    this.inventory = inventory;
    this.book = book;
    this.ownSites = ownSites;
    this.limits = limits;
    this.reviews = reviews;
    this.replies = replies;
  }

  void onFreshRoom(FreedSlots.FreshRoom room, Context context) {
    if (book.listening().isEmpty()) {
      return;
    }
    if (!room.sites().isEmpty()) {
      room.sites().forEach(site -> reviews.planForNextRise(site, context));
      offer(room.sites(), entry -> true, context);
    }
    Predicate<WaitlistEntry> concerned = entry -> room.borrowers().contains(entry.borrower);
    if (!room.borrowers().isEmpty() && mayListen(concerned)) {
      offer(inventory.sites(), concerned, context);
    }
  }

  /**
   * False if no listener is concerned, which spares a look at every site. A long list is not read.
   */
  private boolean mayListen(Predicate<WaitlistEntry> concerned) {
    if (book.listening().size() > DEPTH) {
      return true;
    }
    for (int i = 0; i < book.listening().size(); i++) {
      if (concerned.test(book.listening().get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Tells those that are ahead, in the queue, of every booking that could take this room. */
  void offerAhead(List<SiteSlots> fresh, Precedence precedence, Context context) {
    DemandOrder.Turn first =
        book.listening().isEmpty() ? null : precedence.firstWithin(widest(gaps(fresh, context)));
    if (first != null) {
      offer(fresh, entry -> order.turn(entry.demand, entry.borrower).isBefore(first), context);
    }
  }

  /** Entries that are given oldest first, in queue order. */
  List<WaitlistEntry> inOrder(List<WaitlistEntry> oldestFirst) {
    return order.isFirstCome()
        ? oldestFirst
        : order.sorted(oldestFirst, entry -> order.describe(entry.demand, entry.borrower));
  }

  /** Room may have come since the demand's offer was answered. */
  void onJoined(WaitlistEntry entry, Context context) {
    // The sites' reviews lapse only while nobody listens.
    if (book.listening().size() == 1) {
      inventory.sites().forEach(site -> reviews.planForNextRise(site, context));
    }
    List<SiteGap> gaps = gaps(inventory.sites(), context);
    if (!offerOneSite(entry, gaps, context) && entry.spansSites) {
      offerScattered(entry, gaps, true, context);
    }
  }

  private void offer(List<SiteSlots> fresh, Predicate<WaitlistEntry> concerned, Context context) {
    List<SiteGap> gaps = gaps(fresh, context);
    int widest = widest(gaps);
    List<SiteGap> everywhere = null;
    int gathered = 0;
    int misses = 0;
    if (widest == 0) {
      return;
    }
    List<WaitlistEntry> entries = inOrder(book.listening());
    int next = 0;
    while (widest > 0 && next < entries.size() && misses++ < DEPTH) {
      WaitlistEntry entry = entries.get(next++);
      if (!concerned.test(entry)) {
        continue;
      }
      boolean told = entry.leastSlots <= widest && offerOneSite(entry, gaps, context);
      if (!told
          && entry.spansSites
          && gathered * inventory.sites().size() < SITE_VISITS
          && gainsFrom(entry, gaps)) {
        everywhere = everywhere == null ? gaps(inventory.sites(), context) : everywhere;
        told = offerScattered(entry, everywhere, gathered++ < PARTIAL_NOTICES, context);
      }
      if (told) {
        misses = 0;
        widest = widest(gaps);
        if (order.isFirstCome()) {
          // The entry has left the queue that is being walked.
          next = book.listening().firstAfter(entry);
        }
      }
    }
  }

  private List<SiteGap> gaps(List<SiteSlots> sites, Context context) {
    return inventory.gaps(sites, context.nowMs(), context.nowMs() + settings.toleranceMs());
  }

  private int widest(List<SiteGap> gaps) {
    int widest = 0;
    for (SiteGap gap : gaps) {
      widest = Math.max(widest, gap.slots() - book.earmarkedAt(gap.site()));
    }
    return widest;
  }

  /** Tells a demand of the first of these sites that could start it. Returns whether one could. */
  private boolean offerOneSite(WaitlistEntry entry, List<SiteGap> gaps, Context context) {
    // A demand that may span sites is not made to do with less while more could be gathered.
    Demand demand = settings.limited(entry.demand);
    int leastSlots = entry.spansSites ? entry.demand.getSlots() : demand.getMinSlots();
    if (leastSlots > settings.mostSlots(demand)) {
      return false;
    }
    SiteSearch search = null;
    for (SiteGap gap : gaps) {
      SiteSlots site = gap.site();
      if (!gap.mightStart(entry.demand, leastSlots)) {
        continue;
      }
      search = search == null ? search(entry, demand, context) : search;
      SiteFit fit = useful(entry, search, site, leastSlots);
      int slots = fit == null ? 0 : Math.min(fit.slots(), allowed(entry, search, fit));
      if (fit != null && slots >= leastSlots) {
        RoomNotice.Builder notice = RoomNotice.newBuilder().setQuote(fit.quote().setSlots(slots));
        return tell(
            entry, notice, RoomOffered.newBuilder().addEarmarks(earmark(site, slots)), context);
      }
    }
    return false;
  }

  private static boolean gainsFrom(WaitlistEntry entry, List<SiteGap> gaps) {
    for (SiteGap gap : gaps) {
      if (gap.mightStart(entry.demand, 1)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Tells a demand how many slots these sites have in all. Returns whether they are enough.
   *
   * @param evenTooFew whether it is to hear of fewer too, which its origin may add to others'
   */
  private boolean offerScattered(
      WaitlistEntry entry, List<SiteGap> gaps, boolean evenTooFew, Context context) {
    Demand demand = entry.demand;
    boolean anywhere = demand.getPlacement() == Placement.ANYWHERE;
    SiteSearch search = search(entry, demand, context);
    int most = Math.min(demand.getSlots(), settings.mostSlots(demand));
    Map<String, List<Earmark>> pools = new HashMap<>();
    List<Earmark> best = List.of();
    SiteFit lead = null;
    for (SiteGap gap : gaps) {
      SiteSlots site = gap.site();
      SiteFit fit = gap.mightStart(entry.demand, 1) ? useful(entry, search, site, 1) : null;
      if (fit != null) {
        List<Earmark> pool =
            pools.computeIfAbsent(
                DemandBounds.poolOf(site.name(), demand), grid -> new ArrayList<>());
        int slots =
            Math.min(fit.slots(), Math.min(most, allowed(entry, search, fit)) - slots(pool));
        if (slots > 0) {
          pool.add(earmark(site, slots));
          if (slots(pool) >= slots(best)) {
            best = pool;
            lead = fit;
          }
        }
        if (slots(best) == most) {
          break;
        }
      }
    }
    int slots = slots(best);
    if (lead == null) {
      return false;
    }
    RoomNotice.Builder notice =
        RoomNotice.newBuilder().setScattered(true).setQuote(lead.quote().setSlots(slots));
    if (slots >= demand.getMinSlots()) {
      return tell(entry, notice, RoomOffered.newBuilder().addAllEarmarks(best), context);
    }
    boolean othersMayAdd = !entry.borrower.isEmpty() || !contracts.lenders().isEmpty();
    // Among many sites, enough slots for a demand that fits in one come free soon in any case.
    boolean worthAdding = !inventory.hasManySites() || demand.getMinSlots() > lead.capacity();
    if (evenTooFew && anywhere && othersMayAdd && worthAdding && slots > entry.toldSlots) {
      tell(entry, notice, RoomOffered.newBuilder().setPartialSlots(slots), context);
    }
    return false;
  }

  private static int slots(List<Earmark> earmarks) {
    int slots = 0;
    for (Earmark earmark : earmarks) {
      slots += earmark.getSlots();
    }
    return slots;
  }

  private static Earmark earmark(SiteSlots site, int slots) {
    return Earmark.newBuilder().setSite(site.name()).setSlots(slots).build();
  }

  private SiteSearch search(WaitlistEntry entry, Demand demand, Context context) {
    long askedMs = context.nowMs() + 2 * settings.delays().alongMs(entry.path);
    return ownSites.search(demand, entry.path, askedMs, context);
  }

  /** What a site could start at once, if that is earlier than the demand's own booking. */
  private @Nullable SiteFit useful(
      WaitlistEntry entry, SiteSearch search, SiteSlots site, int leastSlots) {
    SiteFit fit = search.atOnce(site, leastSlots, book.earmarkedAt(site));
    if (fit == null) {
      return null;
    }
    // The origin does not know if this gateway has moved its booking up.
    long beforeMs =
        Math.min(
            entry.joined.getJoin().getBeforeMs(),
            Times.minus(inventory.bookedRunMs(entry.demand), settings.leastGainMs()));
    return fit.runAtMs() + GatewayPolicies.shunMs(entry.demand, site.name()) < beforeMs
        ? fit
        : null;
  }

  private int allowed(WaitlistEntry entry, SiteSearch search, SiteFit fit) {
    return search.allowedFor(fit) - book.earmarkedFor(entry.borrower);
  }

  /** Sends a notice, unless the demand could not pay or be admitted now. Returns whether it did. */
  boolean tell(
      WaitlistEntry entry,
      RoomNotice.Builder notice,
      RoomOffered.Builder offered,
      Context context) {
    Contract contract = contracts.withBorrower(entry.borrower);
    if (contract != null) {
      long ask = limits.ask(contract, entry.demand, context.nowMs());
      if ((entry.demand.hasMaxPrice() && ask > entry.demand.getMaxPrice())
          || limits.refusal(
                  entry.borrower, entry.demand, Coallocation.leastFromOneGrid(entry.demand))
              != null) {
        return false;
      }
      notice.setQuote(Quotes.resold(notice.getQuote(), settings.name(), ask));
    }

    long untilMs = context.nowMs() + settings.patienceMs(2 * entry.path.size());
    context.record(offered.setId(entry.id()).setUntilMs(untilMs).build());
    replies.send(entry.borrower, notice.setId(entry.id()).build(), context);
    return true;
  }
}
