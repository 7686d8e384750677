package org.intergrid.broker;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.broker.wire.BrokerRanked;
import org.intergrid.broker.wire.FeatureRank;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.time.Times;

/** What a job's home has learnt of each broker, feature by feature. */
final class RankBook {
  private final BrokerSettings settings;
  private final Map<String, FeatureRank> ranks = new TreeMap<>();

  RankBook(BrokerSettings settings) {
    this.settings = settings;
  }

  double rank(String broker, String feature, long nowMs) {
    FeatureRank rank = ranks.get(key(broker, feature));
    return rank == null || !isInForce(rank, nowMs) ? Ranks.FRESH : rank.getRank();
  }

  // Ranks expire, because a low-ranked broker gets no jobs with which to earn its rank back.
  private boolean isInForce(FeatureRank rank, long nowMs) {
    return nowMs < Times.plus(rank.getAtMs(), settings.get().getForgiveAfterMs());
  }

  void learn(String broker, List<String> features, boolean success, Context context) {
    for (String feature : features) {
      double before = rank(broker, feature, context.nowMs());
      double after = Ranks.after(before, success);
      if (after != before) {
        FeatureRank.Builder rank = FeatureRank.newBuilder().setBroker(broker).setFeature(feature);
        context.record(
            BrokerRanked.newBuilder()
                .setRank(rank.setRank(after).setAtMs(context.nowMs()))
                .build());
      }
    }
  }

  void apply(Message event) {
    if (event instanceof BrokerRanked ranked) {
      put(ranked.getRank());
    }
  }

  void put(FeatureRank rank) {
    ranks.put(key(rank.getBroker(), rank.getFeature()), rank);
  }

  Collection<FeatureRank> all() {
    return ranks.values();
  }

  List<FeatureRank> inForce(long nowMs) {
    return ranks.values().stream().filter(rank -> isInForce(rank, nowMs)).toList();
  }

  private static String key(String broker, String feature) {
    return broker + "/" + feature;
  }
}
