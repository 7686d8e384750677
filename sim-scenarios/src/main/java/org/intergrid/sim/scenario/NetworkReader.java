package org.intergrid.sim.scenario;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.LinkDelay;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;

/** Reads the network's delays and faults. Blackouts come from the script. */
final class NetworkReader {
  private static final long WITHIN_GRID_MS = 50;

  private final Section network;
  private final Map<String, LinkDelay> links = new LinkedHashMap<>();

  NetworkReader(Section scenario) {
    network =
        scenario
            .find("network")
            .map(field -> field.section(Keys.NETWORK))
            .orElse(new Section("network", Mapping.empty(scenario.place())));
  }

  /** Gives these pairs a delay of their own, in place of an earlier one. */
  void delay(Field delay, List<PeeringReader.Parties> parties) {
    long delayMs = delayMs(delay);
    for (PeeringReader.Parties pair : parties) {
      String a = pair.borrower().name();
      String b = pair.lender().name();
      links.put(
          a.compareTo(b) < 0 ? a + "|" + b : b + "|" + a,
          LinkDelay.newBuilder().setFirst(a).setSecond(b).setDelayMs(delayMs).build());
    }
  }

  Timing timing(PeeringReader peering) {
    for (Field item : network.items("links")) {
      Section link = item.section(Keys.LINK);
      delay(link.get("delay"), peering.bothWays(link.get("between"), link));
    }
    return Timing.newBuilder()
        .setWithinGridMs(
            network.find("within-grid").map(NetworkReader::delayMs).orElse(WITHIN_GRID_MS))
        .setBetweenGridsMs(
            network.find("between-grids").map(NetworkReader::delayMs).orElse(Times.SECOND))
        .addAllLinks(links.values())
        .build();
  }

  /** No message arrives at the instant it is sent, so zero stands for the least delay there is. */
  private static long delayMs(Field field) {
    long delayMs = field.durationMs();
    if (delayMs > Times.DAY) {
      throw field.bad("is over the limit of 1d; a bare number is seconds, so write 50ms, not 50");
    }
    return Math.max(1, delayMs);
  }

  NetworkFaults faults(List<NetworkFaults.Blackout> blackouts) {
    double loss = network.find("loss").map(Field::share).orElse(0.0);
    if (loss > 0.95) {
      throw network.get("loss").bad("must be at most 95%; to stop all messages, use a 'cut' step");
    }
    long jitterMs =
        network
            .find("jitter")
            .map(field -> field.durationMs() == 0 ? 0 : delayMs(field))
            .orElse(0L);
    double duplicates = network.find("duplicates").map(Field::share).orElse(0.0);
    return new NetworkFaults(loss, duplicates, jitterMs, blackouts);
  }
}
