package org.intergrid.broker;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.intergrid.broker.catalogue.RouteProbe;
import org.intergrid.broker.catalogue.SiteCatalogue;
import org.intergrid.broker.matching.Matchmaker;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.MatchAnswered;
import org.intergrid.broker.wire.PlacementDispatched;
import org.intergrid.broker.wire.ProbeAnswered;
import org.intergrid.broker.wire.SiteInformationState;
import org.intergrid.broker.wire.SitesAsked;
import org.intergrid.broker.wire.SitesLearnt;
import org.intergrid.broker.wire.SitesSettled;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.ProbeSite;
import org.intergrid.protocol.wire.SiteProbed;
import org.intergrid.protocol.wire.SiteStanding;
import org.intergrid.protocol.wire.SitesDescribed;

/**
 * What the grid's gateway and those within its reach last said of their sites. They are asked only
 * when a job needs fresher answers, so an idle broker sends nothing.
 */
public final class SiteInformation {
  private static final long UNSET = Long.MIN_VALUE;

  private final BrokerSettings settings;
  private final Map<String, SitesDescribed> answers = new TreeMap<>();
  private final Set<String> awaited = new TreeSet<>();

  /** All that were asked in the round that is under way. */
  private final Set<String> asked = new TreeSet<>();

  /** The sites that did not answer the last probe, or said that they are down. */
  private final Set<String> failedProbes = new TreeSet<>();

  private long dueMs = Times.NEVER;
  private long settledMs = UNSET;

  SiteInformation(BrokerSettings settings) {
    this.settings = settings;
  }

  /**
   * The sites that a broker may use: its own gateway's, and then its lenders', the nearest first.
   *
   * @param ask gives a gateway's answer. It is called once for each gateway within reach.
   */
  public static List<SiteStanding> sites(
      BrokerConfig config, Function<String, SitesDescribed> ask) {
    return reach(config, ask).values().stream()
        .flatMap(answer -> answer.getSitesList().stream())
        .toList();
  }

  private static Map<String, SitesDescribed> reach(
      BrokerConfig config, Function<String, SitesDescribed> ask) {
    Set<String> deployment = new HashSet<>(config.getGridsList());
    Map<String, SitesDescribed> reached = new LinkedHashMap<>();
    List<String> next = List.of(config.getGateway());
    for (int hops = 0; hops <= Math.max(1, config.getMaxHops()) && !next.isEmpty(); hops++) {
      List<String> lenders = new ArrayList<>();
      for (String gateway : next) {
        if (!reached.containsKey(gateway)) {
          SitesDescribed answer = ask.apply(gateway);
          reached.put(gateway, answer);
          answer.getLendersList().stream().filter(deployment::contains).forEach(lenders::add);
        }
      }
      next = lenders;
    }
    return reached;
  }

  List<SiteStanding> sites() {
    return sites(settings.get(), this::lastAnswer);
  }

  RouteProbe probe() {
    return route -> !failedProbes.contains(route.site());
  }

  private SitesDescribed lastAnswer(String gateway) {
    return answers.getOrDefault(gateway, SitesDescribed.getDefaultInstance());
  }

  /** Whether the gateways have answered at this very instant. */
  boolean isCurrent(long nowMs) {
    return nowMs == settledMs;
  }

  boolean isFresh(long nowMs) {
    return settledMs != UNSET
        && nowMs <= Times.plus(settledMs, settings.get().getInformationAgeMs());
  }

  /** Counts a job against its site until the next answer, so that a burst does not all go there. */
  private static SitesDescribed withJobCounted(
      SitesDescribed answer, String at, int slots, long wallMs) {
    for (int i = 0; i < answer.getSitesCount(); i++) {
      SiteStanding site = answer.getSites(i);
      if (site.getSite().equals(at)) {
        SiteStanding.Builder after = site.toBuilder();
        if (site.getFreeSlots() >= slots) {
          after.setFreeSlots(site.getFreeSlots() - slots).setRunning(site.getRunning() + 1);
        } else {
          after.setWaiting(site.getWaiting() + 1);
        }
        if (after.getFreeSlots() < slots && site.hasWaitMs()) {
          long shareMs = wallMs / Math.max(1, site.getCapacity() / slots);
          after.setWaitMs(Times.plus(site.getWaitMs(), shareMs));
        }
        return answer.toBuilder().setSites(i, after).build();
      }
    }
    return answer;
  }

  /** Whether a gateway whose sites may be used has never answered. */
  boolean hasGaps() {
    return !answers.keySet().containsAll(reach(settings.get(), this::lastAnswer).keySet());
  }

  void refresh(Context context) {
    if (dueMs == Times.NEVER) {
      ask(List.of(settings.get().getGateway()), context);
    }
  }

  private void ask(List<String> gateways, Context context) {
    long due = context.nowMs() + settings.get().getPatienceMs();
    context.record(SitesAsked.newBuilder().addAllGateways(gateways).setDueMs(due).build());
    for (String gateway : gateways) {
      context.send(Address.gateway(gateway), DescribeSites.getDefaultInstance());
    }
  }

  void learn(String gateway, SitesDescribed answer, Context context) {
    boolean expected = awaited.contains(gateway);
    context.record(SitesLearnt.newBuilder().setGateway(gateway).setAnswer(answer).build());
    if (expected && awaited.isEmpty()) {
      askFurther(context);
    }
  }

  /** Asks the gateways one hop further, since only the last answers have told who they are. */
  private void askFurther(Context context) {
    List<String> further =
        reach(
                settings.get(),
                each ->
                    asked.contains(each) ? lastAnswer(each) : SitesDescribed.getDefaultInstance())
            .keySet()
            .stream()
            .filter(each -> !asked.contains(each))
            .toList();
    if (further.isEmpty()) {
      probeSites(context);
    } else {
      ask(further, context);
    }
  }

  /** The sites that have access methods are asked themselves, unless they are known to be down. */
  private void probeSites(Context context) {
    SiteCatalogue catalogue = settings.matchmaker().catalogue();
    List<String> listed =
        sites().stream()
            .filter(site -> catalogue.knows(site.getSite()) && !Matchmaker.isDown(site))
            .map(SiteStanding::getSite)
            .toList();
    if (listed.isEmpty() || asked.stream().anyMatch(catalogue::knows)) {
      context.record(SitesSettled.getDefaultInstance());
      return;
    }
    long due = context.nowMs() + settings.get().getPatienceMs();
    context.record(SitesAsked.newBuilder().addAllSites(listed).setDueMs(due).build());
    listed.forEach(site -> context.send(Address.site(site), ProbeSite.getDefaultInstance()));
  }

  void onProbed(String site, SiteProbed answer, Context context) {
    boolean expected = awaited.contains(site);
    context.record(ProbeAnswered.newBuilder().setSite(site).setUp(answer.getUp()).build());
    if (expected && awaited.isEmpty()) {
      context.record(SitesSettled.getDefaultInstance());
    }
  }

  void onWake(Context context) {
    if (dueMs > context.nowMs()) {
      return;
    }
    // A silent lender must not hide the sites beyond the others. If the grid's own gateway is
    // silent, there is nobody else to ask.
    if (asked.size() > 1) {
      askFurther(context);
    } else {
      context.record(SitesSettled.getDefaultInstance());
    }
  }

  long nextMs() {
    return dueMs;
  }

  void apply(Message event, long atMs) {
    if (event instanceof SitesAsked question) {
      awaited.clear();
      awaited.addAll(question.getGatewaysList());
      asked.addAll(question.getGatewaysList());
      awaited.addAll(question.getSitesList());
      asked.addAll(question.getSitesList());
      failedProbes.addAll(question.getSitesList());
      dueMs = question.getDueMs();
    } else if (event instanceof ProbeAnswered answer) {
      awaited.remove(answer.getSite());
      if (answer.getUp()) {
        failedProbes.remove(answer.getSite());
      }
    } else if (event instanceof SitesLearnt learnt) {
      awaited.remove(learnt.getGateway());
      answers.put(learnt.getGateway(), learnt.getAnswer());
    } else if (event instanceof SitesSettled) {
      awaited.clear();
      asked.clear();
      dueMs = Times.NEVER;
      settledMs = atMs;
    } else if (event instanceof PlacementDispatched job) {
      String site = job.getSitesCount() == 1 ? job.getSites(0) : job.getLikelySite();
      count(site, job.getSlots(), job.getWallMs());
    } else if (event instanceof MatchAnswered job) {
      count(job.getSite(), job.getSlots(), job.getWallMs());
    }
  }

  private void count(String site, int slots, long wallMs) {
    if (!site.isEmpty()) {
      answers.replaceAll((gateway, answer) -> withJobCounted(answer, site, slots, wallMs));
    }
  }

  SiteInformationState snapshot() {
    SiteInformationState.Builder state = SiteInformationState.newBuilder().addAllAwaited(awaited);
    answers.forEach(
        (gateway, answer) -> state.addAnswersBuilder().setGateway(gateway).setAnswer(answer));
    return state
        .addAllFailedProbes(failedProbes)
        .addAllAsked(asked)
        .setDueMs(dueMs)
        .setSettledMs(settledMs)
        .build();
  }

  void restore(SiteInformationState state) {
    state.getAnswersList().forEach(learnt -> answers.put(learnt.getGateway(), learnt.getAnswer()));
    awaited.addAll(state.getAwaitedList());
    asked.addAll(state.getAskedList());
    failedProbes.addAll(state.getFailedProbesList());
    dueMs = state.getDueMs();
    settledMs = state.getSettledMs();
  }
}
