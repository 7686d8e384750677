package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeBegun;
import org.intergrid.protocol.wire.ChoiceFailed;
import org.intergrid.protocol.wire.DemandClosed;
import org.intergrid.protocol.wire.DemandDeferred;
import org.intergrid.protocol.wire.DemandListed;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.NoticesTaken;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OfferAnswered;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.RoomNoticed;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.sim.explain.JobStory.Repeatable;

/** Puts a gateway's events into words: who was asked, what each answered, and what came of it. */
final class GatewayNarrator {
  private final JobStory story;

  /** What follows the names of the lenders that let a round of offers pass. */
  private final Function<OffersClosed, String> silences;

  /** The place that the job is being moved to, in words. */
  private String moving = "";

  private List<String> movingIds = List.of();

  /** The parts that a move has given up. A lender's last word on one is no refusal. */
  private final Set<String> withdrawn = new HashSet<>();

  /** When each round's answers are due. If it is called off before that, nobody has been silent. */
  private final Map<String, Long> roundsDueMs = new HashMap<>();

  /** Whether a change of the demand's terms is under way. */
  private boolean changing;

  GatewayNarrator(JobStory story, Function<OffersClosed, String> silences) {
    this.silences = silences;
    this.story = story;
  }

  void narrate(Message event) {
    negotiation(event);
    booking(event);
    rebooking(event);
    change(event);
  }

  private void negotiation(Message event) {
    if (event instanceof OffersMade e && story.addAliasIfOwn(e.getJobId(), e.getExchange())) {
      roundsDueMs.put(e.getExchange(), e.getDueMs());
      story.say(
          (e.hasUpstream()
                  ? "passes the offer on to "
                  : e.getForMove() && !changing ? "looks for an earlier start, and asks " : "asks ")
              + String.join(", ", e.getLendersList()));
    } else if (event instanceof OfferAnswered e && story.isAbout(e.getAnswer().getExchange())) {
      OfferAnswer answer = e.getAnswer();
      story.say(
          e.getLender()
              + (answer.getQuotesCount() > 0
                  ? " offers " + quotes(answer.getQuotesList())
                  : " declines" + because(answer.getShortfall().getReason())));
    } else if (event instanceof OffersClosed e
        && e.getSilentCount() > 0
        && story.isAbout(e.getExchange())) {
      String silent = String.join(", ", e.getSilentList());
      story.say(
          story.nowMs() < roundsDueMs.getOrDefault(e.getExchange(), 0L)
              ? "stops waiting for " + silent
              : "has had no answer from " + silent + silences.apply(e));
    } else if (event instanceof QuotesChosen e && story.isAbout(e.getDemandId())) {
      story.aliases.addAll(e.getPartIdsList());
      story.say("chooses " + quotes(e.getQuotesList()));
    } else if (event instanceof LoanRefused e
        && story.isAbout(e.getJobId())
        && !withdrawn.contains(e.getId())) {
      story.say("gets no permission from " + e.getLender() + because(e.getReason()));
    } else if (event instanceof ChoiceFailed e && story.isAbout(e.getDemandId())) {
      story.say("gives that choice up" + because(e.getShortfall().getReason()));
    } else if (event instanceof DemandDeferred e && story.isAbout(e.getDemandId())) {
      String why = because(e.getShortfall().getReason());
      story.sayLatest(
          Repeatable.DEFERRED, why, "will try again by " + story.moment(e.getUntilMs()) + why);
    } else if (event instanceof DemandClosed e
        && e.getOutcome() != Outcome.COMPLETED
        && story.isAbout(e.getJobId())) {
      story.say("ends the search" + because(e.getReason()));
    }
  }

  private void booking(Message event) {
    if (event instanceof SlotsBooked e && story.isAbout(e.getBooking().getRequest().getId())) {
      Booking booking = e.getBooking();
      story.say(
          "books "
              + slots(booking.getSlots())
              + " at "
              + booking.getSite()
              + " from "
              + story.moment(booking.getStartMs())
              + (booking.getConfirming() ? ", if the site confirms its estimate" : ""));
    } else if (event instanceof BookingMoved e && story.isAbout(e.getId())) {
      story.sayLatest(
          Repeatable.MOVED,
          "moves the booking to " + e.getSite() + " from " + story.moment(e.getStartMs()));
    } else if (event instanceof BookingDropped e && story.isAbout(e.getId())) {
      story.say("drops the booking" + because(e.getReason()));
    } else if (event instanceof PermissionIssued e && story.isAbout(e.getPermission().getId())) {
      Permission permission = e.getPermission();
      story.say(
          "issues a permission for "
              + slots(permission.getSlots())
              + " at "
              + permission.getSite()
              + ", from "
              + story.moment(permission.getStartMs())
              + " to "
              + story.moment(permission.getEndMs()));
    }
  }

  private void rebooking(Message event) {
    if (event instanceof DemandListed e && story.isAbout(e.getDemandId())) {
      List<String> others = e.getLendersList();
      story.say(
          "watches for earlier room at its own sites"
              + (others.isEmpty() ? "" : " and at " + String.join(", ", others)));
    } else if (event instanceof RoomNoticed e && story.isAbout(e.getDemandId())) {
      Quote quote = e.getNotice().getQuote();
      String gateway =
          quote.getRouteCount() == 0 ? "its own sites" : String.join(">", quote.getRouteList());
      story.sayLatest(
          Repeatable.NOTICED,
          "hears of room: "
              + (e.getNotice().getScattered()
                  ? slots(quote.getSlots()) + " in all at " + gateway
                  : quote(quote, story::moment)));
    } else if (event instanceof NoticesTaken e
        && e.getDeclined()
        && story.isAbout(e.getDemandId())) {
      story.say(
          "keeps its booking: that room is no sooner, costs too much, or is not what its peer-selection prefers");
    } else if (event instanceof MoveBegun e && story.isAbout(e.getChosen().getDemandId())) {
      story.aliases.addAll(e.getChosen().getPartIdsList());
      moving = quotes(e.getChosen().getQuotesList());
      movingIds = e.getChosen().getPartIdsList();
      story.say("tries to rebook, keeping its booking meanwhile: " + moving);
    } else if (event instanceof MoveCompleted e && story.isAbout(e.getDemandId())) {
      withdrawn.addAll(e.getOldPartIdsList());
      story.say(
          "moves to "
              + moving
              + (e.getForced() ? "; the old booking was lost" : ", and gives up the old booking"));
      moving = "";
    } else if (event instanceof MoveAbandoned e
        && story.isAbout(e.getDemandId())
        && !moving.isEmpty()) {
      withdrawn.addAll(movingIds);
      story.say("does not move" + because(e.getReason()));
      moving = "";
    }
  }

  private void change(Message event) {
    if (event instanceof ChangeBegun e && story.isAbout(e.getDemand().getId())) {
      changing = true;
    } else if (event instanceof ChangeAnswer e && story.isAbout(e.getDemandId())) {
      changing = false;
      story.say(
          switch (e.getVerdict()) {
                case TAKEN -> "takes the change";
                case REFUSED -> "refuses the change, and keeps the demand as it was";
                case UNPLACED -> "has no place for it yet";
                default -> "cannot make the change now, and keeps the demand as it was";
              }
              + because(e.getReason()));
    }
  }

  private String quotes(List<Quote> quotes) {
    return quotes(quotes, story::moment);
  }

  static String quotes(List<Quote> quotes, LongFunction<String> moment) {
    return quotes.stream().map(quote -> quote(quote, moment)).collect(Collectors.joining("; "));
  }

  private static String quote(Quote quote, LongFunction<String> moment) {
    String text = slots(quote.getSlots()) + " at " + quote.getSite();
    text += ", to run from " + moment.apply(quote.getRunAtMs());
    if (quote.getRouteCount() > 1) {
      text += ", via " + String.join(">", quote.getRouteList());
    }
    if (quote.getPricesCount() > 0 && quote.getPrices(0) > 0) {
      text += ", at " + Money.format(quote.getPrices(0)) + " a slot-hour";
      text += quote.getBillingMs() > 0 ? " in whole periods of " + time(quote.getBillingMs()) : "";
    }
    return text + (quote.getCounterOffer() ? " (a counter-offer)" : "");
  }
}
