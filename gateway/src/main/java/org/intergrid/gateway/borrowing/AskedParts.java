package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.wire.BookedPart;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;

/** The parts of an allocation that a gateway has asked for, and the answers so far. */
final class AskedParts {
  final QuotesChosen chosen;
  final List<Permission> granted = new ArrayList<>(0);
  private final Map<String, BookingPromised> promises = new TreeMap<>();

  AskedParts(QuotesChosen chosen) {
    this.chosen = chosen;
  }

  AskedParts(QuotesChosen chosen, List<BookingPromised> promises, List<Permission> granted) {
    this(chosen);
    promises.forEach(this::promise);
    this.granted.addAll(granted);
  }

  static AskedParts none() {
    return new AskedParts(QuotesChosen.getDefaultInstance());
  }

  List<String> ids() {
    return chosen.getPartIdsList();
  }

  boolean has(String id) {
    return ids().contains(id);
  }

  /** The gateways that this one has asked directly for the parts. */
  List<String> lenders() {
    return Quotes.lenders(chosen.getQuotesList());
  }

  void promise(BookingPromised promise) {
    promises.put(promise.getId(), promise);
  }

  /** The latest promise for a part, or a blank one. */
  BookingPromised promiseFor(String id) {
    return promises.getOrDefault(id, BookingPromised.getDefaultInstance());
  }

  Collection<BookingPromised> promises() {
    return promises.values();
  }

  /** Whether every part but this one has been promised or granted. */
  boolean isAnsweredBesides(String id) {
    for (String other : ids()) {
      if (!other.equals(id)
          && !promises.containsKey(other)
          && granted.stream().noneMatch(permission -> permission.getId().equals(other))) {
        return false;
      }
    }
    return true;
  }

  /** Whether every part is booked, and the demand only waits for its time. */
  boolean isBooked() {
    return !promises.isEmpty() && isAnsweredBesides("");
  }

  /** Whether its time is known exactly, because no gateway moves it unasked. */
  boolean isPinned() {
    return isBooked() && promises.values().stream().allMatch(BookingPromised::hasPinned);
  }

  /**
   * When the work is to begin at the latest. A lender of version 0.1.0 says only when it issues.
   */
  long runAtMs() {
    long runAtMs = Long.MIN_VALUE;
    for (BookingPromised promise : promises.values()) {
      runAtMs =
          Math.max(runAtMs, promise.hasRunAtMs() ? promise.getRunAtMs() : promise.getIssueByMs());
    }
    return runAtMs;
  }

  /** Each part, with the start that it was last promised. */
  List<BookedPart> describe() {
    List<BookedPart> parts = new ArrayList<>();
    for (int i = 0; i < ids().size(); i++) {
      Quote quote = chosen.getQuotes(i);
      BookedPart.Builder part =
          BookedPart.newBuilder().setId(ids().get(i)).setSite(quote.getSite());
      if (quote.getRouteCount() > 0) {
        part.setProvider(quote.getRoute(quote.getRouteCount() - 1));
      }
      BookingPromised promise = promiseFor(part.getId());
      if (promise.hasRunAtMs()) {
        part.setRunAtMs(promise.getRunAtMs());
      } else if (isBooked()) {
        part.setRunAtMs(runAtMs());
      }
      parts.add(part.build());
    }
    return parts;
  }

  /** The most gateways that a part's permission has to pass. */
  int hops() {
    int most = 0;
    for (int i = 0; i < chosen.getQuotesCount(); i++) {
      most = Math.max(most, chosen.getQuotes(i).getRouteCount());
    }
    return most;
  }
}
