package org.intergrid.server.agent;

import com.google.protobuf.Message;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.intergrid.drivers.DriverFolders;
import org.intergrid.drivers.Drivers;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.http.Json;
import org.intergrid.server.relay.AgentRoutes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Runs one site's driver, and connects it to the site. It only dials out. The site repeats its
 * orders and the driver its answers, so either side may be killed at any moment.
 */
public final class SiteAgent implements AutoCloseable {
  private static final int TRANSFERS_AT_ONCE = 4;
  private static final Duration FAREWELL = Duration.ofSeconds(5);
  private static final Duration SHORTEST_IDLE_CALL = Duration.ofMillis(400);

  private final AgentOptions options;
  private final Consumer<String> log;
  private final AgentFolder folder;
  private final DeploymentLink link;
  private final DriverFolders drivers;
  private final SandboxTransfers transfers;
  private final AnswerQueue answers = new AnswerQueue();
  private final OrderGate gate;
  private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("agent"));
  private final ExecutorService downloads =
      Executors.newFixedThreadPool(TRANSFERS_AT_ONCE, Daemons.named("agent"));
  private final CountDownLatch reported = new CountDownLatch(1);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private @Nullable Driver driver;
  private @Nullable Message lastReport;
  private volatile boolean admitted;
  private String lastNews = "";

  /**
   * Claims the data folder, and checks that the driver can work on this host.
   *
   * @param log takes a line for each change that the provider should know of
   */
  public SiteAgent(AgentOptions options, ApiClient api, Consumer<String> log) throws IOException {
    this.options = options;
    this.log = log;
    String survey = Drivers.survey(options.driver(), options.base(), SlotType.getDefaultInstance());
    folder = AgentFolder.claim(options.data());
    try {
      link =
          new DeploymentLink(
              api, options.site(), folder.beginRun(options.site(), options.driver().getName()));
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
    FolderFileStore files = new FolderFileStore(folder.path.resolve("files"));
    drivers = new DriverFolders(folder.path, files);
    transfers = new SandboxTransfers(link, files);
    gate = new OrderGate(options.limits(), answers::add);
    log.accept(
        "The %s driver of %s: %s".formatted(options.driver().getName(), options.site(), survey));
  }

  /**
   * Works until it is closed, however long the deployment is out of reach.
   *
   * @throws BadInput if the deployment takes no agent with these credentials for this site
   * @throws CouldNotFinish if the site has another agent, or the driver cannot start
   */
  public void run() {
    start(this::serve);
    try {
      ended.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** A thread that fails ends the agent, which would otherwise look alive and do nothing. */
  private void start(Runnable work) {
    CompletableFuture.runAsync(work, threads)
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                ended.completeExceptionally(failure);
              }
            });
  }

  private void serve() {
    try {
      // The site must admit this agent before the driver opens, so a refused one starts nothing.
      persist(() -> link.send(List.of()));
      admitted = true;
      if (!link.slotType().equals(SlotType.getDefaultInstance())) {
        log.accept(
            "With the site's slot type: "
                + Drivers.survey(options.driver(), options.base(), link.slotType()));
      }
      OrderIntake intake =
          new OrderIntake(
              openDriver(),
              gate,
              transfers,
              Drivers.limits(options.driver()).maxInputBytes(),
              downloads,
              log);
      AnswerSender sender = new AnswerSender(link, answers, transfers, log);
      start(() -> sender.run(false));
      for (int i = 0; i < TRANSFERS_AT_ONCE; i++) {
        start(() -> sender.run(true));
      }
      reported.await();
      takeOrders(intake);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new CouldNotFinish(Disk.causeOf(e), e);
    }
  }

  private synchronized Driver openDriver() throws IOException, InterruptedException {
    if (ended.isDone()) {
      throw new InterruptedException();
    }
    driver =
        drivers.open(
            options.site(),
            options.driver(),
            options.base(),
            link::nowMs,
            link::slotType,
            this::onAnswer);
    return driver;
  }

  private synchronized void closeDriver() {
    if (driver != null) {
      driver.close();
      driver = null;
    }
  }

  private void onAnswer(Message given) {
    Message answer = gate.limited(given);
    transfers.claim(answer);
    synchronized (answers) {
      answers.add(answer);
      if (answer instanceof DriverReport) {
        lastReport = answer;
        reported.countDown();
      }
    }
  }

  /** The site answers a report with its list of leases, and is offered again if it was not. */
  private void repeatReport() {
    synchronized (answers) {
      answers.add(Objects.requireNonNull(lastReport));
    }
  }

  private void takeOrders(OrderIntake intake) throws IOException, InterruptedException {
    JsonNode last = Json.object();
    while (!ended.isDone()) {
      String mailbox = last.path("mailbox").asString("");
      long taken = last.path("taken").asLong(0);
      long earliestNextNs = System.nanoTime() + SHORTEST_IDLE_CALL.toNanos();
      last = persist(() -> link.orders(mailbox, taken));
      last.path("orders").forEach(intake::take);
      boolean connected = last.path("state").asString().equals("connected");
      if (connected) {
        tell("Connected: " + options.site() + " takes leases.");
      }
      boolean sameMailbox = last.path("mailbox").asString().equals(mailbox);
      if (!connected || !sameMailbox) {
        repeatReport();
      }
      if (sameMailbox && last.path("orders").isEmpty()) {
        // A node with many agents answers some of them at once.
        TimeUnit.NANOSECONDS.sleep(earliestNextNs - System.nanoTime());
      }
    }
  }

  /** Makes a call until it is answered, or is refused for good. */
  private JsonNode persist(Supplier<JsonNode> call) throws IOException, InterruptedException {
    do {
      try {
        return call.get();
      } catch (CouldNotFinish | ApiClient.Refused e) {
        if (e instanceof ApiClient.Refused refused && DeploymentLink.isFinal(refused)) {
          throw giveUp(refused);
        }
        tell("Out of contact, and trying again: " + e.getMessage());
      }
    } while (DeploymentLink.pause());
    throw new InterruptedException();
  }

  private RuntimeException giveUp(ApiClient.Refused refused) throws IOException {
    admitted = false;
    if (refused.type().equals(AgentRoutes.OTHER_AGENT)) {
      // A site takes another agent only when this one has none of its leases, so what runs here is
      // left over. A twin's leases are the same as these, and must be left alone.
      closeDriver();
      drivers.retire(options.site());
    }
    String detail = String.valueOf(refused.getMessage());
    return refused.status() == 409 ? new CouldNotFinish(detail) : new BadInput(detail);
  }

  private void tell(String news) {
    if (!news.equals(lastNews) && !ended.isDone()) {
      lastNews = news;
      log.accept(news);
    }
  }

  /** Tells the site, so that it is no longer offered. Machines go on, for the next run to adopt. */
  @Override
  public synchronized void close() throws IOException {
    ended.complete(true);
    threads.shutdownNow();
    downloads.shutdownNow();
    closeDriver();
    if (admitted) {
      admitted = false;
      CompletableFuture.runAsync(link::sayStopping, work -> Daemons.start("agent", work))
          .orTimeout(FAREWELL.toMillis(), TimeUnit.MILLISECONDS)
          .exceptionally(
              unheard -> {
                log.accept("The deployment was not told of the stop, and will notice the silence.");
                return null;
              })
          .join();
    }
    folder.close();
  }
}
