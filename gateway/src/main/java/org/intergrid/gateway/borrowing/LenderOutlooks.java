package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.LenderOutlook;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OfferAnswered;

/**
 * When each lender is next expected to have room, going by its last answer. Only events change it.
 */
final class LenderOutlooks {
  /** How long a lender that has given no quote is thought to be of no use. */
  private static final long NO_QUOTE_MS = 6 * Times.HOUR;

  private final Map<String, Long> roomAtMs = new HashMap<>();

  void onAsked(List<String> lenders, long atMs) {
    for (String lender : lenders) {
      roomAtMs.putIfAbsent(lender, atMs + NO_QUOTE_MS);
    }
  }

  void onAnswer(OfferAnswered answered, long atMs) {
    OfferAnswer answer = answered.getAnswer();
    long earliestMs = answer.getQuotesCount() == 0 ? atMs + NO_QUOTE_MS : Times.NEVER;
    for (int i = 0; i < answer.getQuotesCount(); i++) {
      earliestMs =
          Math.min(earliestMs, answer.getQuotes(i).getRunAtMs() - answer.getQuotes(i).getSetupMs());
    }
    roomAtMs.put(answered.getLender(), earliestMs);
  }

  boolean knowsAll(List<String> lenders) {
    return roomAtMs.keySet().containsAll(lenders);
  }

  /**
   * The lenders that are most likely to have room, in the order given. Those that should have some
   * by now are equally likely, and a draw decides among them, so that borrowers spread out.
   */
  List<String> likeliest(List<String> lenders, int count, long nowMs, double draw) {
    if (lenders.size() <= count) {
      return lenders;
    }
    List<String> ranked = new ArrayList<>(lenders);
    long seed = Double.doubleToLongBits(draw);
    ranked.sort(
        Comparator.<String>comparingLong(
                lender -> Math.max(nowMs, roomAtMs.getOrDefault(lender, nowMs)))
            .thenComparingLong(lender -> Draws.mix(seed, lender)));
    return lenders.stream().filter(Set.copyOf(ranked.subList(0, count))::contains).toList();
  }

  void snapshot(GatewaySnapshot.Builder snapshot) {
    new TreeMap<>(roomAtMs)
        .forEach(
            (lender, atMs) ->
                snapshot.addOutlooks(
                    LenderOutlook.newBuilder().setLender(lender).setRoomAtMs(atMs)));
  }

  void restore(GatewaySnapshot snapshot) {
    snapshot
        .getOutlooksList()
        .forEach(outlook -> roomAtMs.put(outlook.getLender(), outlook.getRoomAtMs()));
  }
}
