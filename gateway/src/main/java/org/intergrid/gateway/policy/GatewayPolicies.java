package org.intergrid.gateway.policy;

import java.util.Collections;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToIntFunction;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.hosting.ComponentView;
import org.intergrid.protocol.hosting.Observers;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PricingPolicy;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.Shortfall;
import org.jspecify.annotations.Nullable;

/** Puts a gateway's questions to the policies that its configuration names. */
public final class GatewayPolicies {
  /** How much later a site seems for each time that it has lost a request's slots. */
  private static final long SHUN_MS = Times.HOUR;

  /** A load of exactly the threshold may come out this much less. */
  private static final double ROUNDING = 1e-12;

  /** The policies that one configuration names. They are looked up again when it changes. */
  private record ChosenForGateway(
      GatewayConfig config,
      AdmissionPolicy admission,
      SiteSelection sites,
      PeerSelection peers,
      PricingPolicy pricing,
      QueueOrder order,
      Observers observers) {}

  private final PolicyHost host;
  private final ComponentView view;
  private final GatewaySettings settings;
  private final LongToDoubleFunction load;
  private final ToIntFunction<Demand> slotsInHand;
  private final DemandOrder order;
  private @Nullable ChosenForGateway chosen;

  /**
   * Joins the policies to the views of the gateway's state that they are shown.
   *
   * @param load the share of the sites' slots that cannot be had at a time
   * @param slotsInHand what a demand's user holds or awaits besides that demand
   */
  public GatewayPolicies(
      PolicyHost host,
      ComponentView view,
      GatewaySettings settings,
      LongToDoubleFunction load,
      ToIntFunction<Demand> slotsInHand) {
    this.host = host;
    this.view = view;
    this.settings = settings;
    this.load = load;
    this.slotsInHand = slotsInHand;
    order = new DemandOrder(settings, () -> chosen().order);
  }

  /** Makes the policies at once, so that the usage that they ask for counts from the beginning. */
  public void onConfigured() {
    chosen();
  }

  public DemandOrder order() {
    return order;
  }

  /**
   * Whether the gateway's own sites are so lightly loaded that it asks no lender for what they can
   * serve.
   */
  public boolean keepsWorkHome(long nowMs) {
    double threshold = settings.config().getAskPeersAbove();
    return threshold > 0 && load.applyAsDouble(nowMs) + ROUNDING < threshold;
  }

  /** The policies that want to hear of starts and ends. */
  public Observers observers() {
    return chosen().observers;
  }

  /** Admission control and provisioning limits (SRS 3.3 steps 2 and 3). Null admits the demand. */
  public @Nullable Shortfall refusal(Demand demand, int leastSlots) {
    GatewayConfig config = settings.config();
    String refusal =
        chosen()
            .admission
            .refusal(
                new AdmissionPolicy.Applicant(
                    demand.getUser(),
                    demand.getHolder(),
                    demand.getSlots(),
                    demand.getDurationMs(),
                    () -> slotsInHand.applyAsInt(demand)));
    if (refusal != null) {
      return ShortfallReason.refusal(refusal);
    }
    boolean tooLong =
        config.hasMaxRequestDurationMs()
            && demand.getDurationMs() > config.getMaxRequestDurationMs();
    return tooLong || leastSlots > settings.mostSlots()
        ? ShortfallReason.OVER_LIMIT.shortfall()
        : null;
  }

  /** The price that this gateway's load puts on a contract, as its lender or its borrower. */
  public long price(Contract contract, long nowMs) {
    long least = contract.getMinPrice();
    long most = Math.max(least, contract.getMaxPrice());
    return least == most
        ? least
        : Math.max(
            least, Math.min(most, chosen().pricing.price(least, most, load.applyAsDouble(nowMs))));
  }

  /** The index of the candidate that the site-selection policy picks. */
  public int chooseSite(List<Candidate> candidates, Demand demand, Context context) {
    return candidates.size() == 1
        ? 0
        : indexOf(
            chosen().sites.choose(candidates, choice("site", demand, context)),
            candidates,
            chosen().sites);
  }

  /** The index of the candidate that the peer-selection policy picks. */
  public int choosePeer(List<Candidate> candidates, Demand demand, Context context) {
    return candidates.size() == 1
        ? 0
        : indexOf(
            chosen().peers.choose(candidates, choice("peer", demand, context)),
            candidates,
            chosen().peers);
  }

  /** The lenders that the peer-selection policy wants to ask first, in the given order. */
  public List<String> whomToAsk(List<String> lenders, Demand demand, Context context) {
    List<String> picked =
        lenders.isEmpty()
            ? lenders
            : chosen().peers.whomToAsk(lenders, choice("ask", demand, context));
    return picked == lenders ? lenders : lenders.stream().filter(picked::contains).toList();
  }

  /** How many of so many lenders the peer-selection policy wants asked at once. */
  public int mostAsked(int lenders) {
    return lenders < 2 ? lenders : Math.max(1, chosen().peers.mostAsked(lenders));
  }

  /** How much later than its real start a site seems to this demand. */
  public static long shunMs(Demand demand, String site) {
    return demand.getShunnedSitesCount() == 0
        ? 0
        : SHUN_MS * Collections.frequency(demand.getShunnedSitesList(), site);
  }

  private Choice choice(String purpose, Demand demand, Context context) {
    long soonMs =
        Times.plus(
            Math.max(context.nowMs(), demand.getNotBeforeMs()),
            settings.config().getAskPeersAfterMs());
    return new Choice(
        context.nowMs(),
        soonMs,
        settings.toleranceMs(),
        demand,
        () -> context.random(purpose, demand.getId()));
  }

  private static int indexOf(Candidate picked, List<Candidate> candidates, Policy<?> policy) {
    for (int i = 0; i < candidates.size(); i++) {
      if (candidates.get(i) == picked) {
        return i;
      }
    }
    throw new CouldNotFinish(
        "the policy '" + policy.name() + "' must return one of the candidates that it was given");
  }

  private ChosenForGateway chosen() {
    GatewayConfig config = settings.config();
    if (chosen == null || chosen.config != config) {
      AdmissionPolicy admission =
          host.create(AdmissionPolicy.class, config.getAdmission(), AdmissionPolicy.DEFAULT, view);
      SiteSelection sites =
          host.create(SiteSelection.class, config.getSiteSelection(), SiteSelection.DEFAULT, view);
      PeerSelection peers =
          host.create(PeerSelection.class, config.getPeerSelection(), PeerSelection.DEFAULT, view);
      PricingPolicy pricing =
          host.create(PricingPolicy.class, config.getPricing(), PricingPolicy.DEFAULT, view);
      QueueOrder queue =
          host.create(QueueOrder.class, config.getQueueOrder(), QueueOrder.DEFAULT, view);
      Observers observers = new Observers(List.of(admission, sites, peers, pricing, queue));
      chosen = new ChosenForGateway(config, admission, sites, peers, pricing, queue, observers);
    }
    return chosen;
  }
}
