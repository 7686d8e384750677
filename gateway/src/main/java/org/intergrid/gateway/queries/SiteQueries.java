package org.intergrid.gateway.queries;

import com.google.protobuf.Message;
import java.util.function.BooleanSupplier;
import org.intergrid.gateway.policy.DemandBounds;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.rules.Needs;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.MessageResumed;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.SiteQueried;
import org.intergrid.protocol.wire.SlotsQuery;
import org.jspecify.annotations.Nullable;

/**
 * Holds back each message that needs the sites' slots until those that publish nothing have been
 * asked. While work waits, it keeps a standing query at each, so that it hears of early ends.
 */
public final class SiteQueries {
  private final GatewaySettings settings;
  private final QueryBook book;
  private final BooleanSupplier workWaits;

  public SiteQueries(GatewaySettings settings, QueryBook book, BooleanSupplier workWaits) {
    this.settings = settings;
    this.book = book;
    this.workWaits = workWaits;
  }

  /** Asks the sites that a message depends on. Returns whether it now waits for their answers. */
  public boolean hold(Address from, Message message, Context context) {
    if (book.sites().isEmpty() && book.holdsNothing()) {
      return false;
    }
    Demand demand = demandIn(message);
    // A cancellation needs no answers, but must not overtake its demand.
    if (demand == null && !(message instanceof CancelDemand)) {
      return false;
    }
    MessageHeld.Builder held = MessageHeld.newBuilder().setDueMs(context.nowMs());
    for (Assertion site : book.sites()) {
      if (demand != null && couldServe(site, demand)) {
        long dueMs = ask(site.getSite(), context);
        if (dueMs >= context.nowMs()) {
          held.addSites(site.getSite()).setDueMs(Math.max(held.getDueMs(), dueMs));
        }
      }
    }
    if (held.getSitesCount() == 0 && (book.holdsNothing() || from.role() != Address.Role.MANAGER)) {
      return false;
    }
    context.record(
        held.setSender(from.toString())
            .setMessage(Wire.pack(message))
            .setLastQuery(book.lastQuery())
            .build());
    return true;
  }

  /**
   * What a message seeks, or null if it seeks no slots. A broker, or a change, concerns every site.
   */
  private static @Nullable Demand demandIn(Message message) {
    if (message instanceof Offer offer) {
      return offer.getDemand();
    }
    if (message instanceof DescribeSites || message instanceof ChangeDemand) {
      return Demand.getDefaultInstance();
    }
    return message instanceof Demand demand ? demand : null;
  }

  private static boolean couldServe(Assertion site, Demand demand) {
    return (site.getCapacity() >= demand.getMinSlots() || DemandBounds.spansSites(demand))
        && (!demand.hasNeeds() || Needs.met(demand.getNeeds(), demand.getMinSlots(), site));
  }

  /**
   * Returns when the answer is due. One that is on its way serves for all who need it meanwhile. If
   * it is overdue, the site is silent, and more queries would only pile up on its link.
   */
  private long ask(String site, Context context) {
    SiteQueried open = book.openQuery(site);
    if (open != null && !open.getQuery().getStanding()) {
      return open.getDueMs();
    }
    Delays delays = settings.delays();
    long dueMs =
        context.nowMs()
            + 2 * delays.betweenMs(settings.name(), Address.gridOf(site))
            + delays.slackMs();
    send(site, dueMs, context);
    return dueMs;
  }

  private void send(String site, long dueMs, Context context) {
    SlotsQuery query =
        SlotsQuery.newBuilder()
            .setNumber(book.lastQuery() + 1)
            .setStanding(dueMs == Times.NEVER)
            .build();
    context.record(SiteQueried.newBuilder().setSite(site).setQuery(query).setDueMs(dueMs).build());
    context.send(Address.site(site), query);
  }

  /**
   * Gives up the oldest held message, if its sites have answered.
   *
   * @param orOverdue whether it is enough that its time is up
   */
  public @Nullable MessageHeld resume(boolean orOverdue, Context context) {
    MessageHeld oldest = book.oldestHeld();
    if (oldest == null
        || !((orOverdue && oldest.getDueMs() <= context.nowMs()) || isAnswered(oldest))) {
      return null;
    }
    context.record(MessageResumed.getDefaultInstance());
    return oldest;
  }

  private boolean isAnswered(MessageHeld held) {
    for (String site : held.getSitesList()) {
      SiteQueried open = book.openQuery(site);
      if (open != null && open.getQuery().getNumber() <= held.getLastQuery()) {
        return false;
      }
    }
    return true;
  }

  /** If any work waits, sees to it that each site will tell when it has more room. */
  public void watchForRoom(Context context) {
    if (book.hasUnqueried() && book.holdsNothing() && workWaits.getAsBoolean()) {
      for (Assertion site : book.sites()) {
        if (book.openQuery(site.getSite()) == null) {
          send(site.getSite(), Times.NEVER, context);
        }
      }
    }
  }
}
