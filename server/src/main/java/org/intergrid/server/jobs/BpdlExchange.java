package org.intergrid.server.jobs;

import com.google.protobuf.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.intergrid.broker.bpdl.BpdlReader;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.BpdlHeard;
import org.intergrid.broker.wire.BrokerProperties;
import org.intergrid.broker.wire.LenderList;
import org.intergrid.broker.wire.ListLenders;
import org.intergrid.broker.wire.RemoteBroker;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.EndContract;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Problem;
import org.intergrid.server.peering.ContractLookup;
import org.intergrid.server.peering.PeerClients;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each broker told of its grid's lenders in other deployments, and fetches their BPDL. That
 * is a plain call and no frame, so a peer that takes no jobs can refuse it without harm to loans.
 */
final class BpdlExchange implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BpdlExchange.class);
  private static final long TICK_MS = 5 * Times.SECOND;
  private static final int TICKS_A_ROUND = 6;
  private static final long SUBMISSION_PATIENCE_MS = 10 * Times.SECOND;
  private static final int MOST_BYTES = 100_000;
  private static final int MOST_TROUBLE_CHARS = 300;

  /** A broker hears of a contract just before the gateway does. */
  private static final long SIGNING_MS = Times.MINUTE;

  private final Components components;
  private final PeerClients peers;
  private final Set<String> reconciled = ConcurrentHashMap.newKeySet();
  private final Map<List<String>, CompletableFuture<?>> fetches = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("bpdl-timer"));
  private final ExecutorService callers = Executors.newCachedThreadPool(Daemons.named("bpdl"));
  private int ticks;

  BpdlExchange(Components components, PeerClients peers) {
    this.components = components;
    this.peers = peers;
  }

  void start() {
    var unused = timer.scheduleWithFixedDelay(this::tick, TICK_MS, TICK_MS, TimeUnit.MILLISECONDS);
  }

  private void tick() {
    try {
      if (!components.host().isOldest() || components.peers().isEmpty()) {
        return;
      }
      boolean round = ticks++ % TICKS_A_ROUND == 0;
      for (String grid : components.grids()) {
        if (round) {
          reconcile(grid);
        }
        for (RemoteBroker lender : known(grid).getRemoteList()) {
          if (round || !lender.hasProperties() || !lender.getTrouble().isEmpty()) {
            var unused = fetch(grid, lender.getGrid());
          }
        }
      }
    } catch (RuntimeException e) {
      LOG.info("The exchange of BPDL is put off: {}", e.toString());
    }
  }

  /**
   * A grid's remote brokers, for a job that is about to be submitted. A contract may be only
   * moments old on either side, so those that are new, or have declined, are asked first.
   */
  List<RemoteBroker> current(String grid) {
    if (!reconciled.contains(grid)) {
      reconcile(grid);
    }
    List<RemoteBroker> known = known(grid).getRemoteList();
    CompletableFuture<?>[] asked =
        known.stream()
            .filter(each -> !each.hasProperties())
            .filter(each -> each.getDeclined() || each.getTrouble().isEmpty())
            .map(each -> fetch(grid, each.getGrid()))
            .toArray(CompletableFuture<?>[]::new);
    if (asked.length == 0) {
      return known;
    }
    CompletableFuture.allOf(asked)
        .handle((done, failure) -> true)
        .completeOnTimeout(false, SUBMISSION_PATIENCE_MS, TimeUnit.MILLISECONDS)
        .join();
    return known(grid).getRemoteList();
  }

  LenderList known(String grid) {
    return components
        .ask(List.of(Address.broker(grid)), ListLenders.getDefaultInstance(), LenderList.class)
        .get(0);
  }

  /**
   * Brings the broker's contracts into line with the gateway's. They differ after a crash between
   * telling the one and the other, and in a journal of an older version.
   */
  private void reconcile(String grid) {
    LenderList known = known(grid);
    List<String> listed = known.getRemoteList().stream().map(RemoteBroker::getGrid).toList();
    List<Contract> contracts = new ContractLookup(components).of(grid);
    for (Contract contract : contracts) {
      String borrower = contract.getBorrower();
      if (contract.getLender().equals(grid)
          && components.hasGrid(borrower)
          && !known.getBorrows()
          && !known.getBorrowersList().contains(borrower)) {
        tell(grid, contract);
      }
    }
    List<Contract> loans =
        contracts.stream().filter(contract -> contract.getBorrower().equals(grid)).toList();
    for (Contract contract : loans) {
      String lender = contract.getLender();
      if (!known.getBorrows() || !(components.hasGrid(lender) || listed.contains(lender))) {
        tell(grid, contract);
      }
    }
    for (RemoteBroker lender : known.getRemoteList()) {
      if (loans.stream().noneMatch(contract -> contract.getLender().equals(lender.getGrid()))
          && components.host().nowMs() > lender.getSinceMs() + SIGNING_MS) {
        tell(grid, EndContract.newBuilder().setBorrower(grid).setLender(lender.getGrid()).build());
      }
    }
    reconciled.add(grid);
  }

  /** One call to each lender is under way at a time. */
  private CompletableFuture<?> fetch(String grid, String lender) {
    return fetches.compute(
        List.of(grid, lender),
        (key, last) ->
            last != null && !last.isDone()
                ? last
                : CompletableFuture.runAsync(() -> tell(grid, ask(lender)), callers));
  }

  private BpdlHeard ask(String lender) {
    BpdlHeard.Builder heard = BpdlHeard.newBuilder().setGrid(lender);
    try {
      BrokerProperties properties = peers.with(lender, api -> read(lender, api));
      return heard.setProperties(properties).build();
    } catch (RuntimeException e) {
      String trouble = String.valueOf(e.getMessage());
      heard.setDeclined(
          e instanceof ApiClient.Refused refused
              && (refused.status() == 403 || refused.status() == 404));
      return heard
          .setTrouble(trouble.substring(0, Math.min(trouble.length(), MOST_TROUBLE_CHARS)))
          .build();
    }
  }

  private static BrokerProperties read(String lender, ApiClient api) {
    String path = "/api/v1/brokers/" + ApiClient.escape(lender) + "/bpdl";
    try (InputStream document = api.open("GET", path, BodyPublishers.noBody(), Map.of())) {
      return BpdlReader.read(SourceText.of("its BPDL", document.readNBytes(MOST_BYTES)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void tell(String grid, Message message) {
    Problem.await(components.host().send(Address.client("bpdl"), Address.broker(grid), message));
  }

  @Override
  public void close() {
    timer.shutdownNow();
    callers.shutdownNow();
  }
}
