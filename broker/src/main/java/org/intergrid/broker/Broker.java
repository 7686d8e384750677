package org.intergrid.broker;

import com.google.protobuf.Message;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.BrokerConfigured;
import org.intergrid.broker.wire.BrokerSnapshot;
import org.intergrid.broker.wire.BrokerStanding;
import org.intergrid.broker.wire.CancelJobs;
import org.intergrid.broker.wire.DescribeBroker;
import org.intergrid.broker.wire.FindFiles;
import org.intergrid.broker.wire.FindJobs;
import org.intergrid.broker.wire.JobBegan;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.broker.wire.SubmitJobs;
import org.intergrid.broker.wire.WithdrawJob;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Answering;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.SitesDescribed;

/** The component at {@code Address.broker(grid)}. */
public final class Broker implements Component, Answering {
  private final BrokerSettings settings = new BrokerSettings();
  private final Registry registry = new Registry(settings);
  private final RankBook ranks = new RankBook(settings);
  private final SiteInformation sites = new SiteInformation(settings);
  private final PlacementBook placements = new PlacementBook();
  private final MetaBroker metaBroker = new MetaBroker(settings, registry, ranks);
  private final ClientRequests clients = new ClientRequests(settings, registry, metaBroker);
  private final ResourceBroker resourceBroker = new ResourceBroker(settings, placements, sites);

  @Override
  public void onMessage(Address from, Message message, Context context) {
    if (message instanceof BrokerConfig config) {
      context.record(BrokerConfigured.newBuilder().setConfig(config).build());
    } else {
      LoopbackContext loopback = new LoopbackContext(settings.address(), context);
      dispatch(from, message, loopback);
      finish(loopback);
    }
  }

  private void dispatch(Address from, Message message, Context context) {
    boolean fromBroker = from.role() == Address.Role.BROKER;
    if (message instanceof SubmitJobs submission) {
      clients.submit(from, submission, context);
    } else if (message instanceof CancelJobs cancellation) {
      clients.cancel(from, cancellation, context);
    } else if (message instanceof JobNotice notice) {
      if (fromBroker) {
        metaBroker.onNotice(notice, context);
      } else {
        clients.notice(from, notice, context);
      }
    } else if (message instanceof JobBegan began && fromBroker) {
      metaBroker.onBegan(began, context);
    } else if (message instanceof PlaceJob job && fromBroker) {
      resourceBroker.place(job, context);
    } else if (message instanceof WithdrawJob withdrawal && fromBroker) {
      resourceBroker.withdraw(withdrawal, context);
    } else if (message instanceof DveUpdate update) {
      resourceBroker.onUpdate(update, context);
    } else if (message instanceof SitesDescribed answer) {
      sites.learn(from.name(), answer, context);
    }
  }

  @Override
  public void onWake(Context context) {
    LoopbackContext loopback = new LoopbackContext(settings.address(), context);
    sites.onWake(loopback);
    finish(loopback);
  }

  /** Does all that the decision has made possible, so that nothing is left due. */
  private void finish(LoopbackContext loopback) {
    do {
      metaBroker.moveDueJobs(loopback);
      resourceBroker.matchWaiting(loopback);
    } while (loopback.deliver(message -> dispatch(settings.address(), message, loopback)));
  }

  @Override
  public void apply(Message event, long atMs) {
    if (event instanceof BrokerConfigured configured) {
      settings.set(configured.getConfig());
      registry.retime();
    }
    registry.apply(event, atMs);
    ranks.apply(event);
    sites.apply(event, atMs);
    placements.apply(event, atMs);
  }

  @Override
  public long nextWakeMs() {
    return Math.min(registry.nextMs(), sites.nextMs());
  }

  @Override
  public boolean busy() {
    return registry.hasUnfinished() || !placements.isEmpty();
  }

  @Override
  public Message answer(Message question, long nowMs) {
    if (question instanceof FindJobs find) {
      return clients.find(find);
    } else if (question instanceof FindFiles find) {
      return clients.files(find);
    } else if (question instanceof DescribeBroker describe) {
      return BrokerStanding.newBuilder()
          .setProperties(OwnProperties.measured(settings.get(), placements.performance()))
          .addAllRanks(ranks.inForce(nowMs))
          .putAllLoads(registry.loads())
          .setStoredBytes(clients.storedBytes(describe.getUser(), SubmitJobs.getDefaultInstance()))
          .build();
    }
    throw new IllegalArgumentException("a broker cannot answer " + question.getClass());
  }

  @Override
  public Message snapshot() {
    BrokerSnapshot.Builder snapshot =
        BrokerSnapshot.newBuilder()
            .setConfig(settings.get())
            .addAllJobs(registry.all().values())
            .addAllRanks(ranks.all())
            .setSites(sites.snapshot());
    placements.writeTo(snapshot);
    return snapshot.build();
  }

  @Override
  public void restore(Message snapshot) {
    BrokerSnapshot state = (BrokerSnapshot) snapshot;
    settings.set(state.getConfig());
    registry.restore(state.getJobsList());
    state.getRanksList().forEach(ranks::put);
    sites.restore(state.getSites());
    placements.restore(state);
  }
}
