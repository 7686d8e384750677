package org.intergrid.broker;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.PlacementDispatched;
import org.intergrid.broker.wire.SiteInformationState;
import org.intergrid.broker.wire.SitesAsked;
import org.intergrid.broker.wire.SitesLearnt;
import org.intergrid.broker.wire.SitesSettled;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DescribeSites;
import org.intergrid.protocol.wire.SiteStanding;
import org.intergrid.protocol.wire.SitesDescribed;

/**
 * What the grid's gateway and its lenders' gateways last said of their sites. They are asked only
 * when a job needs fresher answers, so an idle broker sends nothing.
 */
public final class SiteInformation {
  private static final long UNSET = Long.MIN_VALUE;

  private final BrokerSettings settings;
  private final Map<String, SitesDescribed> answers = new TreeMap<>();
  private final Set<String> awaited = new TreeSet<>();
  private long dueMs = Times.NEVER;
  private long settledMs = UNSET;

  SiteInformation(BrokerSettings settings) {
    this.settings = settings;
  }

  /** The lenders whose sites a broker may use, given its own gateway's answer. */
  public static List<String> lenders(BrokerConfig config, SitesDescribed own) {
    return own.getLendersList().stream().filter(config.getGridsList()::contains).toList();
  }

  boolean isFresh(long nowMs) {
    return settledMs != UNSET
        && nowMs <= Times.plus(settledMs, settings.get().getInformationAgeMs());
  }

  /** The grid's own sites, and then its lenders'. */
  List<SiteStanding> sites() {
    SitesDescribed none = SitesDescribed.getDefaultInstance();
    SitesDescribed own = answers.getOrDefault(settings.get().getGateway(), none);
    List<SiteStanding> all = new ArrayList<>(own.getSitesList());
    for (String lender : lenders(settings.get(), own)) {
      all.addAll(answers.getOrDefault(lender, none).getSitesList());
    }
    return all;
  }

  /** Counts a job against its site until the next answer, so that a burst does not all go there. */
  private static SitesDescribed withJobCounted(SitesDescribed answer, PlacementDispatched job) {
    for (int i = 0; i < answer.getSitesCount(); i++) {
      SiteStanding site = answer.getSites(i);
      if (site.getSite().equals(job.getSites(0))) {
        SiteStanding.Builder after = site.toBuilder();
        if (site.getFreeSlots() >= job.getSlots()) {
          after
              .setFreeSlots(site.getFreeSlots() - job.getSlots())
              .setRunning(site.getRunning() + 1);
        } else {
          after.setWaiting(site.getWaiting() + 1);
        }
        if (after.getFreeSlots() < job.getSlots() && site.hasWaitMs()) {
          long shareMs = job.getWallMs() / Math.max(1, site.getCapacity() / job.getSlots());
          after.setWaitMs(Times.plus(site.getWaitMs(), shareMs));
        }
        return answer.toBuilder().setSites(i, after).build();
      }
    }
    return answer;
  }

  /** Whether a gateway whose sites may be used has never answered. */
  boolean hasGaps() {
    SitesDescribed own = answers.get(settings.get().getGateway());
    return own == null || !answers.keySet().containsAll(lenders(settings.get(), own));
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
    List<String> lenders = lenders(settings.get(), answer);
    if (expected && gateway.equals(settings.get().getGateway()) && !lenders.isEmpty()) {
      ask(lenders, context);
    } else if (expected && awaited.isEmpty()) {
      context.record(SitesSettled.getDefaultInstance());
    }
  }

  void onWake(Context context) {
    if (dueMs <= context.nowMs()) {
      context.record(SitesSettled.getDefaultInstance());
    }
  }

  long nextMs() {
    return dueMs;
  }

  void apply(Message event, long atMs) {
    if (event instanceof SitesAsked asked) {
      awaited.addAll(asked.getGatewaysList());
      dueMs = asked.getDueMs();
    } else if (event instanceof SitesLearnt learnt) {
      awaited.remove(learnt.getGateway());
      answers.put(learnt.getGateway(), learnt.getAnswer());
    } else if (event instanceof SitesSettled) {
      awaited.clear();
      dueMs = Times.NEVER;
      settledMs = atMs;
    } else if (event instanceof PlacementDispatched job && job.getSitesCount() == 1) {
      answers.replaceAll((gateway, answer) -> withJobCounted(answer, job));
    }
  }

  SiteInformationState snapshot() {
    SiteInformationState.Builder state = SiteInformationState.newBuilder().addAllAwaited(awaited);
    answers.forEach(
        (gateway, answer) -> state.addAnswersBuilder().setGateway(gateway).setAnswer(answer));
    return state.setDueMs(dueMs).setSettledMs(settledMs).build();
  }

  void restore(SiteInformationState state) {
    state.getAnswersList().forEach(learnt -> answers.put(learnt.getGateway(), learnt.getAnswer()));
    awaited.addAll(state.getAwaitedList());
    dueMs = state.getDueMs();
    settledMs = state.getSettledMs();
  }
}
