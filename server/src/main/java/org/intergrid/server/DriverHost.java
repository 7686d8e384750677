package org.intergrid.server;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.protobuf.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.cluster.live.Subscription;
import org.intergrid.cluster.node.Node;
import org.intergrid.drivers.DriverFolders;
import org.intergrid.drivers.Drivers;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.server.directory.SiteSlotType;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.Site;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs this machine's real drivers. Of several nodes on one data folder, the one with the lock has
 * them, and another takes over when it dies.
 */
final class DriverHost implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DriverHost.class);

  private final Scenario scenario;
  private final LiveHost host;
  private final DriverFolders folders;
  private final List<Site> sites;
  private final FileChannel lock;
  private final List<Driver> drivers = new ArrayList<>();
  private final List<Subscription> attachments = new ArrayList<>();
  private volatile boolean closed;

  DriverHost(ServeOptions options, Scenario scenario, Node node, LiveHost host, FileStore files)
      throws IOException {

    this.scenario = scenario;
    this.host = host;
    folders = new DriverFolders(options.data(), files, node::hasMemberAt);
    sites = sites(options, scenario);
    lock = FileChannel.open(options.data().resolve("drivers.lock"), CREATE, WRITE);
  }

  /** The sites that are driven from this machine. Refuses a bad driver or an unknown site. */
  static List<Site> sites(ServeOptions options, Scenario scenario) {
    List<Site> real = scenario.sites().stream().filter(Site::hasRealDriver).toList();
    for (Site site : real) {
      try {
        Drivers.check(Objects.requireNonNull(site.driver()));
      } catch (IllegalArgumentException e) {
        String file = options.scenario().file().toString();
        throw new BadInput(file, 0, "the driver of " + site.name() + ": " + e.getMessage());
      }
    }
    List<String> wanted = options.drive();
    for (String name : wanted) {
      if (real.stream().anyMatch(site -> site.hasAgent() && site.name().equals(name))) {
        throw new BadInput("--drive: the driver of '" + name + "' is run by its agent");
      }
      if (!name.equals("*") && real.stream().noneMatch(site -> site.name().equals(name))) {
        throw new BadInput("--drive: the scenario has no site '" + name + "' with a real driver");
      }
    }
    return real.stream()
        .filter(site -> !site.hasAgent())
        .filter(site -> wanted.contains("*") || wanted.contains(site.name()))
        .toList();
  }

  /** Opens the drivers now if no other node has them, and otherwise when that node has gone. */
  synchronized void start() {
    if (closed) {
      return;
    }
    try {
      if (sites.isEmpty() && folders.sites().isEmpty()) {
        return;
      }
      if (lock.tryLock() != null) {
        retireFormerDrivers();
        for (Site site : sites) {
          open(site);
        }
        return;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Executor later = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);
    warnOnFailure(CompletableFuture.runAsync(this::start, later), "Cannot take over the drivers");
  }

  /** A site whose driver has changed has failed its leases, and nobody else would stop them. */
  private void retireFormerDrivers() throws IOException {
    Map<String, String> current = new HashMap<>();
    scenario.sites().stream()
        .filter(Site::hasRealDriver)
        .forEach(site -> current.put(site.name(), Objects.requireNonNull(site.driver()).getName()));
    for (String site : folders.sites()) {
      try {
        folders.retireUnless(site, current.getOrDefault(site, DriverPolicy.DEFAULT));
      } catch (IOException | CouldNotFinish e) {
        LOG.warn("Machines of {} may be left running: {}", site, e.getMessage());
      }
    }
  }

  private void open(Site site) throws IOException {
    SiteSlotType slotType = new SiteSlotType(host, site);
    Driver driver =
        folders.open(
            site.name(),
            Objects.requireNonNull(site.driver()),
            scenario.folder(),
            host::nowMs,
            slotType,
            answer -> deliver(site.name(), answer));
    drivers.add(driver);
    attachments.add(
        host.attach(
            Address.driver(site.name()),
            (from, order) -> {
              slotType.onOrder(order);
              driver.accept(order);
            }));
  }

  /**
   * A message that is lost after all its retries does no harm: the site asks again, or the driver's
   * next report repeats it.
   */
  private void deliver(String site, Message answer) {
    warnOnFailure(
        host.send(Address.driver(site), Address.site(site), answer),
        "A driver's message did not reach " + site);
  }

  private void warnOnFailure(CompletableFuture<?> work, String what) {
    work.whenComplete(
        (result, failure) -> {
          if (failure != null && !closed) {
            LOG.warn("{}: {}", what, failure.getMessage());
          }
        });
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    attachments.forEach(Subscription::close);
    drivers.forEach(Driver::close);
    lock.close();
  }
}
