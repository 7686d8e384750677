package org.intergrid.gateway.policy;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToIntFunction;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.hosting.ComponentView;
import org.intergrid.protocol.hosting.Observers;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.hosting.QueueOrders;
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
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.PolicySpec;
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
  private final ContainedFaults faults = new ContainedFaults();
  private @Nullable ChosenForGateway chosen;
  private boolean setupFailedTwice;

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
    order = new DemandOrder(settings, this::rank);
  }

  /** Makes the policies at once, so that the usage that they ask for counts from the beginning. */
  public void onConfigured() {
    chosen();
  }

  /** Runs a decision that has met these faults, and keeps it from meeting them again. */
  public void avoiding(List<FaultOccurred> met, Runnable decision) {
    faults.add(met);
    chosen = null;
    // The first such fault may be of the configuration that this decision replaces.
    setupFailedTwice = met.stream().filter(FaultOccurred::getLasting).count() > 1;
    decision.run();
    setupFailedTwice = false;
    faults.endDecision();
    chosen = null;
  }

  /** Whether some policy could not be made, so that every demand is refused. */
  public boolean anyUnmade() {
    return faults.anyUnmade();
  }

  /** Tries again to make the policies that could not be made, unless they have just failed. */
  public void retryUnmade() {
    if (faults.anyUnmade() && !setupFailedTwice) {
      faults.forgetUnmade();
      chosen = null;
    }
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
    return chosen().observers.without(faults.deaf());
  }

  /** Admission control and provisioning limits (SRS 3.3 steps 2 and 3). Null admits the demand. */
  public @Nullable Shortfall refusal(Demand demand, int leastSlots) {
    GatewayConfig config = settings.config();
    Shortfall failed = faults.refusal(demand);
    if (failed != null) {
      return failed;
    }
    AdmissionPolicy.Applicant applicant =
        new AdmissionPolicy.Applicant(
            demand.getUser(),
            demand.getHolder(),
            demand.getSlots(),
            demand.getDurationMs(),
            () -> slotsInHand.applyAsInt(demand));
    Optional<String> refusal =
        ask(chosen().admission, demand, policy -> Optional.ofNullable(policy.refusal(applicant)));
    if (refusal.isPresent()) {
      return ShortfallReason.refusal(refusal.get());
    }
    boolean tooLong =
        config.hasMaxRequestDurationMs()
            && demand.getDurationMs() > config.getMaxRequestDurationMs();
    return tooLong || leastSlots > settings.mostSlots(demand)
        ? ShortfallReason.OVER_LIMIT.shortfall()
        : null;
  }

  /** The price that this gateway's load puts on a contract, as its lender or its borrower. */
  public long price(Contract contract, Demand demand, long nowMs) {
    long least = contract.getMinPrice();
    long most = ContractBook.highestPrice(contract);
    if (least == most) {
      return least;
    }
    long price =
        ask(
            chosen().pricing,
            demand,
            policy -> policy.price(least, most, load.applyAsDouble(nowMs)));
    return Math.max(least, Math.min(most, price));
  }

  /**
   * Whether, of candidates with equal slots, the first that starts earliest is sure to be picked.
   */
  public boolean picksEarliestSite() {
    return chosen().sites instanceof SiteSelections.EarliestSite;
  }

  /** The index of the candidate that the site-selection policy picks. */
  public int chooseSite(List<Candidate> candidates, Demand demand, Context context) {
    return candidates.size() == 1
        ? 0
        : ask(
            chosen().sites,
            demand,
            policy ->
                indexOf(
                    policy.choose(candidates, choice("site", demand, context)),
                    candidates,
                    policy));
  }

  /** The index of the candidate that the peer-selection policy picks. */
  public int choosePeer(List<Candidate> candidates, Demand demand, Context context) {
    return candidates.size() == 1
        ? 0
        : ask(
            chosen().peers,
            demand,
            policy ->
                indexOf(
                    policy.choose(candidates, choice("peer", demand, context)),
                    candidates,
                    policy));
  }

  /** The lenders that the peer-selection policy wants to ask first, in the given order. */
  public List<String> whomToAsk(List<String> lenders, Demand demand, Context context) {
    if (lenders.isEmpty()) {
      return lenders;
    }
    return ask(
        chosen().peers,
        demand,
        policy -> {
          List<String> picked = policy.whomToAsk(lenders, choice("ask", demand, context));
          return picked == lenders ? lenders : lenders.stream().filter(picked::contains).toList();
        });
  }

  /** How many of so many lenders the peer-selection policy wants asked at once. */
  public int mostAsked(int lenders, Demand demand) {
    return lenders < 2
        ? lenders
        : Math.max(1, ask(chosen().peers, demand, policy -> policy.mostAsked(lenders)));
  }

  /** A queue is ranked far more often than anything else is asked, so this allocates nothing. */
  private double rank(DemandOrder.WaitingDemand waiting) {
    QueueOrder policy = chosen().order;
    try {
      return faults.isFailing(waiting.demand())
          ? Double.POSITIVE_INFINITY
          : QueueOrders.rank(policy, waiting);
    } catch (Throwable thrown) {
      host.suspects().failed(policy, waiting.demand());
      throw thrown;
    }
  }

  /** Puts a question to a policy, and notes what it was about if the policy fails. */
  private <P extends Policy<P>, T> T ask(P policy, Demand demand, Function<P, T> question) {
    try {
      return question.apply(policy);
    } catch (Throwable thrown) {
      host.suspects().failed(policy, demand);
      throw thrown;
    }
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
          create(AdmissionPolicy.class, config.getAdmission(), AdmissionPolicy.DEFAULT);
      SiteSelection sites =
          create(SiteSelection.class, config.getSiteSelection(), SiteSelection.DEFAULT);
      PeerSelection peers =
          create(PeerSelection.class, config.getPeerSelection(), PeerSelection.DEFAULT);
      PricingPolicy pricing =
          create(PricingPolicy.class, config.getPricing(), PricingPolicy.DEFAULT);
      QueueOrder queue = create(QueueOrder.class, config.getQueueOrder(), QueueOrder.DEFAULT);
      Observers observers =
          new Observers(List.of(admission, sites, peers, pricing, queue), host.suspects());
      chosen = new ChosenForGateway(config, admission, sites, peers, pricing, queue, observers);
    }
    return chosen;
  }

  private <P extends Policy<P>> P create(Class<P> kind, PolicySpec spec, String fallback) {
    return host.create(
        kind,
        faults.leavesOut(spec.getName()) ? PolicySpec.getDefaultInstance() : spec,
        fallback,
        view);
  }
}
