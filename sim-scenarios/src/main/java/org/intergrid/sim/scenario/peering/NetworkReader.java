package org.intergrid.sim.scenario.peering;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.wire.LinkDelay;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.sim.scenario.keys.NetworkKeys;
import org.intergrid.sim.scenario.keys.TopLevelKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Section;

/** Reads the network's delays and faults. Blackouts and steps come from the script. */
public final class NetworkReader {
  /** No message arrives at the instant that it is sent, so a delay of zero stands for this. */
  private static final long LEAST_DELAY_MS = 1;

  private final Section network;
  private final Map<Parties, LinkDelay> links = new LinkedHashMap<>();

  public NetworkReader(Section top) {
    network = top.nested(TopLevelKeys.NETWORK);
  }

  /** Gives these pairs a delay of their own, in both directions and in place of an earlier one. */
  public void setDelay(long delayMs, List<Parties> parties) {
    for (Parties pair : parties) {
      LinkDelay.Builder link =
          LinkDelay.newBuilder().setFirst(pair.borrower()).setSecond(pair.lender());
      links.put(pair.sorted(), link.setDelayMs(Math.max(LEAST_DELAY_MS, delayMs)).build());
    }
  }

  /** Every delay. The network's own {@code links} replace those that have been set so far. */
  public Timing timing(PeeringReader peering) {
    for (Section link : network.items(NetworkKeys.LINKS)) {
      Field delay = link.field(NetworkKeys.LINK_DELAY);
      List<Parties> parties = peering.bothWays(link.get(NetworkKeys.LINK_BETWEEN), link);
      setDelay(NetworkKeys.LINK_DELAY.kind().read(delay), parties);
    }
    return Timing.newBuilder()
        .setWithinGridMs(Math.max(LEAST_DELAY_MS, network.get(NetworkKeys.WITHIN_GRID)))
        .setBetweenGridsMs(Math.max(LEAST_DELAY_MS, network.get(NetworkKeys.BETWEEN_GRIDS)))
        .addAllLinks(links.values())
        .build();
  }

  public NetworkFaults faults(List<NetworkFaults.Blackout> blackouts, List<MessageStep> steps) {
    double loss = network.get(NetworkKeys.LOSS);
    long jitterMs = network.get(NetworkKeys.JITTER);
    return new NetworkFaults(loss, network.get(NetworkKeys.DUPLICATES), jitterMs, blackouts, steps);
  }
}
