package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.CountKind.COUNT;
import static org.intergrid.sim.scenario.values.FlagKind.FLAG;
import static org.intergrid.sim.scenario.values.LimitKind.UNLIMITED;
import static org.intergrid.sim.scenario.values.QuantityKind.DURATION;
import static org.intergrid.sim.scenario.values.QuantityKind.MONEY;

import java.util.Optional;
import org.intergrid.sim.scenario.values.FractionKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.NamedPolicy;
import org.intergrid.sim.scenario.values.PolicyKind;

/**
 * The keys of a gateway, which stand at the top level for every grid, or in a grid for that one.
 */
public final class GatewayKeys {
  public static final KeySet GATEWAY_KEYS = new KeySet("gateway");

  public static final Key<Integer> MAX_HOPS =
      GATEWAY_KEYS.withDefault(
          "max-hops",
          COUNT.upTo(100),
          "1",
          "How many contracts an offer may pass along. 1 is direct lenders only, and 0 is no"
              + " borrowing.");
  public static final Key<Long> ASK_PEERS_AFTER =
      GATEWAY_KEYS.withDefault(
          "ask-peers-after",
          DURATION,
          "1m",
          "Lenders are asked when the grid's own sites cannot start a request within this time.");
  public static final Key<Double> ASK_PEERS_ABOVE =
      GATEWAY_KEYS.withDefault(
          "ask-peers-above",
          FractionKind.SHARE,
          "0%",
          "A request that the grid's own sites can serve, however late, goes to no lender unless this share of their slots is taken when it is booked.");
  public static final Key<Boolean> REBOOKING =
      GATEWAY_KEYS.withDefault(
          "rebooking",
          FLAG,
          "true",
          "A waiting request moves to any site within reach that can start it sooner. `false` is a"
              + " baseline, in which a booking stays with the gateway that made it.");
  public static final Key<NamedPolicy> ADMISSION =
      GATEWAY_KEYS.policy(PolicyKind.ADMISSION, "Whose requests the gateway serves.");
  public static final Key<NamedPolicy> QUEUE_ORDER =
      GATEWAY_KEYS.policy(
          PolicyKind.QUEUE_ORDER,
          "The order of the requests that wait at the gateway. Each site has a key of its own.");
  public static final Key<NamedPolicy> SITE_SELECTION =
      GATEWAY_KEYS.policy(PolicyKind.SITE_SELECTION, "How it chooses among its own sites.");
  public static final Key<NamedPolicy> PEER_SELECTION =
      GATEWAY_KEYS.policy(
          PolicyKind.PEER_SELECTION, "Which lenders it asks, and which answer it takes.");
  public static final Key<NamedPolicy> PRICING =
      GATEWAY_KEYS.policy(
          PolicyKind.PRICING, "What it asks and bids, within a contract's price range.");
  public static final Key<Optional<Integer>> MAX_REQUEST_SLOTS =
      GATEWAY_KEYS.withDefault(
          "max-request-slots",
          COUNT.orUnlimited(),
          UNLIMITED,
          "The most slots for any one request, the grid's own or a peer's.");
  public static final Key<Optional<Long>> MAX_REQUEST_DURATION =
      GATEWAY_KEYS.withDefault(
          "max-request-duration",
          DURATION.orUnlimited(),
          UNLIMITED,
          "The longest duration for any one request, at speed 1 and with its extensions.");
  public static final Key<Optional<Long>> BUDGET =
      GATEWAY_KEYS.withDefault(
          "budget",
          MONEY.orUnlimited(),
          UNLIMITED,
          "The most that the grid pays its lenders for its own requests, in all.");

  private GatewayKeys() {}
}
