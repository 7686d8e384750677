package org.intergrid.server.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.intergrid.broker.SiteInformation;
import org.intergrid.broker.matching.Match;
import org.intergrid.broker.matching.Matches;
import org.intergrid.broker.matching.Shortlist;
import org.intergrid.broker.wire.BrokerStanding;
import org.intergrid.broker.wire.FeatureRank;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.policy.Ranks;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.SiteStanding;
import org.intergrid.protocol.wire.SitesDescribed;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs the brokers' own matchmaking outside them, so that asking records nothing. */
record MatchList(Brokers brokers, Call call) {
  JsonNode of(JobFile file) {
    JobOrder order = file.orders("match", brokers).get(0).build();
    BrokerStanding home = brokers.standing(file.grid(), "");
    Shortlist shortlist =
        Shortlist.of(
            order.getDescription(),
            brokers.config(file.grid()),
            (broker, feature) -> rank(home, broker, feature),
            broker -> home.getLoadsOrDefault(broker, 0));
    ObjectNode json = Json.object();
    json.set("features", Json.strings(Shortlist.features(order.getDescription())));
    ArrayNode queues = json.putArray("queues");
    List<String> ruledOut = new ArrayList<>(shortlist.ruledOut());
    PlaceJob job = PlaceJob.newBuilder().setOrder(order).setHome(file.grid()).build();
    for (Shortlist.RankedBroker entry : shortlist.brokers()) {
      List<SiteStanding> sites =
          SiteInformation.sites(brokers.config(entry.broker()), this::described);
      Matches matches =
          brokers
              .matchmaker(entry.broker())
              .match(
                  job,
                  sites,
                  brokers.components.host().nowMs(),
                  key -> ThreadLocalRandom.current().nextDouble());
      for (Match match : matches.queues()) {
        queues
            .addObject()
            .put("id", match.id())
            .put("site", match.site())
            .put("rank", Double.isFinite(match.rank()) ? Double.valueOf(match.rank()) : null)
            .put("broker", entry.broker())
            .put("broker_rank", entry.rank());
      }
      for (String why : sites.isEmpty() ? List.of(matches.refusal()) : matches.ruledOut()) {
        ruledOut.add(entry.broker() + ": " + why);
      }
    }
    return json.set("ruled_out", Json.strings(ruledOut));
  }

  private static double rank(BrokerStanding home, String broker, String feature) {
    return home.getRanksList().stream()
        .filter(rank -> rank.getBroker().equals(broker) && rank.getFeature().equals(feature))
        .map(FeatureRank::getRank)
        .findFirst()
        .orElse(Ranks.FRESH);
  }

  private SitesDescribed described(String gateway) {
    return (SitesDescribed)
        brokers
            .components
            .send(call, Address.gateway(gateway), DescribeSites.getDefaultInstance())
            .get(0);
  }
}
