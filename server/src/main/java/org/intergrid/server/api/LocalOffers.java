package org.intergrid.server.api;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.engine.HostedComponent;
import org.intergrid.engine.faults.FaultGuard;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.gateway.Gateway;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.server.directory.Components;

/** Puts an offer to a copy of a lender's gateway, so that asking can change nothing. */
record LocalOffers(Components components) {
  OfferAnswer ask(String lender, Offer offer) {
    Address gateway = Address.gateway(lender);
    Component copy =
        new FaultGuard(
            gateway, () -> new Gateway(components.scenario().policies()), (fault, thrown) -> {});
    copy.restore(components.gateways(List.of(lender)).get(0));
    long seed = components.scenario().seed();
    List<OfferAnswer> sent = new ArrayList<>();
    HostedComponent hosted =
        new HostedComponent(
            gateway,
            copy,
            0,
            seed,
            new SimulatedNetwork(seed, components.timing(), NetworkFaults.NONE),
            (atMs, source, event) -> {},
            envelope -> {
              if (envelope.payload() instanceof OfferAnswer answer
                  && answer.getExchange().isEmpty()) {
                sent.add(answer);
              }
            });
    hosted.deliver(Address.gateway(offer.getPath(0)), offer, components.host().nowMs());
    if (sent.isEmpty()) {
      String reason = "its sites tell of their slots only when asked for a real request";
      return OfferAnswer.newBuilder()
          .setShortfall(Shortfall.newBuilder().setReason(reason))
          .build();
    }
    return sent.get(0);
  }
}
