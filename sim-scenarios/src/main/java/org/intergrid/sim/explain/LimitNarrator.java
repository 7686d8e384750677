package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.intergrid.gateway.Gateway;
import org.intergrid.gateway.policy.Credits;
import org.intergrid.gateway.policy.DebtBook;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.Shortfall;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.keys.GatewayKeys;
import org.intergrid.sim.scenario.keys.PeeringKeys;

/**
 * Gives the figures when ask-peers-above or max-debt keeps a job from slots. No event holds them.
 */
final class LimitNarrator {
  private final JobStory story;
  private final Function<String, Gateway> gateways;
  private final Map<String, GatewayConfig> configs = new HashMap<>();
  private final Map<List<String>, Contract> contracts = new HashMap<>();
  private final Map<List<String>, String> debtsTold = new HashMap<>();
  private Demand demand = Demand.getDefaultInstance();
  private boolean lendersAsked;

  LimitNarrator(JobStory story, Function<String, Gateway> gateways) {
    this.story = story;
    this.gateways = gateways;
  }

  void narrate(String gateway, Message event) {
    if (event instanceof GatewayConfigured e) {
      configs.put(gateway, e.getConfig());
    } else if (event instanceof ContractSigned e && e.getContract().getLender().equals(gateway)) {
      contracts.put(List.of(e.getContract().getBorrower(), gateway), e.getContract());
    } else if (event instanceof ContractEnded e && e.getLender().equals(gateway)) {
      contracts.remove(List.of(e.getBorrower(), gateway));
    } else if (event instanceof DemandAdmitted e && story.isAbout(e.getDemand().getJobId())) {
      demand = e.getDemand();
      lendersAsked = false;
    } else if (event instanceof OffersMade e && story.isAbout(e.getJobId())) {
      lendersAsked = true;
    } else if (event instanceof QuotesChosen e && story.isAbout(e.getDemandId())) {
      if (!lendersAsked) {
        keptHome(gateway, e.getQuotes(0));
      }
      lendersAsked = false;
    }
  }

  private void keptHome(String gateway, Quote chosen) {
    GatewayConfig config = configs.getOrDefault(gateway, GatewayConfig.getDefaultInstance());
    long promptMs =
        Times.plus(Math.max(story.nowMs(), demand.getNotBeforeMs()), config.getAskPeersAfterMs());
    if (chosen.getRouteCount() == 0
        && chosen.getRunAtMs() - chosen.getSetupMs() > promptMs
        && config.getMaxHops() > 0
        && contracts.keySet().stream().anyMatch(parties -> parties.get(0).equals(gateway))
        && gateways.apply(gateway).keepsWorkHome(story.nowMs())) {
      story.say(
          "asks no lender, though the request must wait: %s%% of its own slots are taken, and %s is %s%%"
              .formatted(
                  Figures.plain(100 * gateways.apply(gateway).load(story.nowMs()), 1),
                  GatewayKeys.ASK_PEERS_ABOVE,
                  Figures.plain(100 * config.getAskPeersAbove(), 1)));
    }
  }

  /**
   * Takes a message about the job at the instant that it is first sent, when its sender has just
   * decided.
   */
  void narrate(Address from, Address to, Message message) {
    Shortfall.Code code =
        message instanceof OfferAnswer answer
            ? answer.getShortfall().getCode()
            : message instanceof PermissionRefused refusal
                ? refusal.getShortfall().getCode()
                : Shortfall.Code.UNCODED;
    List<String> parties = List.of(to.name(), from.name());
    Contract contract = contracts.get(parties);
    if ((code == Shortfall.Code.IN_DEBT || code == Shortfall.Code.OVER_DEBT)
        && contract != null
        && contract.hasMaxDebtSlotMs()) {
      String debt = debt(contract);
      if (!debt.equals(debtsTold.put(parties, debt))) {
        story.say(debt);
      }
    }
  }

  private String debt(Contract contract) {
    String borrower = contract.getBorrower();
    DebtBook book = gateways.apply(contract.getLender()).debts();
    long used = book.lentSlotMs(borrower);
    long repaid = book.borrowedSlotMs(borrower);
    long left = book.creditSlotMs(borrower, demand, "");
    long booked = contract.getMaxDebtSlotMs() - used + repaid - left;
    int slots = demand.getMinSlots() > 0 ? demand.getMinSlots() : demand.getSlots();
    double wanted =
        (double) slots
            * (demand.getDurationMs() == Times.NEVER ? Credits.TERM_MS : demand.getDurationMs());
    return "counts %s's debt in slot-hours: %s used and %s booked, less %s lent in return. A %s of %s leaves %s, and the request needs %s before set-up"
        .formatted(
            borrower,
            hours((double) used),
            hours((double) booked),
            hours((double) repaid),
            PeeringKeys.MAX_DEBT,
            hours((double) contract.getMaxDebtSlotMs()),
            hours((double) Math.max(0, left)),
            hours(wanted));
  }

  private static String hours(double slotMs) {
    return Figures.plain(slotMs / Times.HOUR, 3);
  }
}
