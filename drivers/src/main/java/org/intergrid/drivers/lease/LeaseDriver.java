package org.intergrid.drivers.lease;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.Message;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.CollectOutput;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.StopMachines;
import org.intergrid.protocol.wire.UpdateMachines;

/**
 * The driver behind every {@link DriverKind}. One thread takes the site's messages in order and
 * notes them on disk. Workers then advance each lease, so that a slow one holds up no other.
 */
public final class LeaseDriver implements Driver {
  private static final System.Logger LOG = System.getLogger(LeaseDriver.class.getName());
  private static final long SETTING_UP_POLL_MS = 40;
  private static final long RUNNING_POLL_MS = 200;
  private static final long RETRY_MS = 2 * Times.SECOND;

  private interface Task {
    void run() throws IOException;
  }

  private static final class TrackedLease {
    final DrivenLease lease;

    /** A worker has the lease, or has removed it for good. */
    final AtomicBoolean busy = new AtomicBoolean();

    final AtomicBoolean checkWanted = new AtomicBoolean();
    volatile boolean ended;
    volatile long dueNs = System.nanoTime();
    // Whether the site has mentioned the lease to this driver, and when it last did. It has not,
    // for a lease that was adopted from an earlier driver.
    boolean mentioned;
    long mentionedAtNs;

    TrackedLease(DrivenLease lease) {
      this.lease = lease;
    }
  }

  private final DriverContext context;
  private final LeaseStore store;
  private final DrivenLease.Shared shared;
  private final long reportPeriodMs;
  private final Map<String, TrackedLease> leases = new ConcurrentHashMap<>();
  private final ScheduledExecutorService dispatcher;
  private final ScheduledExecutorService reporter;
  private final ExecutorService workers;
  private final AtomicBoolean open = new AtomicBoolean(true);

  private LeaseDriver(
      LeaseLimits limits, MachineProvider provider, DriverContext context, LeaseStore store) {
    this.context = context;
    this.store = store;
    reportPeriodMs = limits.reportPeriodMs();
    shared =
        new DrivenLease.Shared(
            provider, new Sandboxes(context.files(), limits), context.answers(), open::get);
    ThreadFactory threads = Daemons.named("driver-" + context.site());
    dispatcher = Executors.newSingleThreadScheduledExecutor(threads);
    reporter = Executors.newSingleThreadScheduledExecutor(threads);
    workers = Executors.newCachedThreadPool(threads);
  }

  /** Adopts what is in the folder, and reports to the site. */
  public static Driver open(DriverKind kind, DriverContext context) throws IOException {
    DetachedProcess.checkHost(new Commands());
    MachineProvider provider = kind.open(context.folder(), context.base(), context.nowMs());
    provider.denyHostPorts(context.clusterPorts());
    LeaseStore store = new LeaseStore(context.folder());
    LeaseDriver driver = new LeaseDriver(kind.limits(), provider, context, store);
    try {
      for (LeaseFolder folder : store.found()) {
        driver.track(folder);
      }
    } catch (IOException | RuntimeException e) {
      driver.close();
      throw e;
    }
    // A lease that has an outcome has no slots in the first report, which would fail it unless the
    // site has heard the outcome first.
    driver.leases.values().stream()
        .filter(tracked -> !tracked.ended)
        .forEach(tracked -> tracked.lease.repeatOutcome());
    driver.every(SETTING_UP_POLL_MS, driver.dispatcher, driver::poll);
    driver.every(driver.reportPeriodMs, driver.reporter, driver::report);
    driver.every(10 * Times.MINUTE, driver.reporter, store::sweep);
    return driver;
  }

  private void every(long periodMs, ScheduledExecutorService thread, Task task) {
    thread.scheduleWithFixedDelay(() -> attempt(task), 0, periodMs, MILLISECONDS);
  }

  @Override
  public void accept(Message message) {
    try {
      dispatcher.execute(() -> attempt(() -> take(message)));
    } catch (RejectedExecutionException closed) {
      // The driver has closed. The site repeats the message, as it does any that is lost.
    }
  }

  private void take(Message message) throws IOException {
    if (message instanceof StartMachines start) {
      start(start);
    } else if (message instanceof DeployServices deploy) {
      if (isKeptElseTellSite(deploy.getId())) {
        noteMention(deploy.getId()).deploy(deploy);
      }
    } else if (message instanceof CheckMachines check) {
      if (isKeptElseTellSite(check.getId())) {
        noteMention(check.getId());
        Objects.requireNonNull(leases.get(check.getId())).checkWanted.set(true);
      }
    } else if (message instanceof CollectOutput collect) {
      collectOutput(collect);
    } else if (message instanceof UpdateMachines update) {
      // The order to start it may still be on its way. A later report then brings the update again.
      if (leases.containsKey(update.getId()) && isKeptElseTellSite(update.getId())) {
        noteMention(update.getId()).changes().note(update);
      }
    } else if (message instanceof StopMachines stop) {
      stop(stop.getId());
    } else if (message instanceof KeepMachines keep) {
      reconcile(keep);
    }
  }

  private void start(StartMachines request) throws IOException {
    String id = request.getId();
    if (!leases.containsKey(id) && !store.hasEnded(id)) {
      track(store.create(request));
    }
    if (isKeptElseTellSite(id)) {
      noteMention(id).repeatStarted();
    }
  }

  private void track(LeaseFolder folder) throws IOException {
    TrackedLease tracked = new TrackedLease(new DrivenLease(folder, shared));
    tracked.ended = store.hasEnded(tracked.lease.id());
    leases.put(tracked.lease.id(), tracked);
  }

  private boolean isKeptElseTellSite(String id) {
    TrackedLease tracked = leases.get(id);
    if (tracked != null && !tracked.ended) {
      return true;
    }
    String reason = store.hasEnded(id) ? "its machines were stopped" : "its machines are lost";
    context.answers().accept(MachinesFailed.newBuilder().setId(id).setReason(reason).build());
    return false;
  }

  private DrivenLease noteMention(String id) {
    TrackedLease tracked = Objects.requireNonNull(leases.get(id));
    tracked.mentioned = true;
    tracked.mentionedAtNs = System.nanoTime();
    tracked.dueNs = System.nanoTime();
    return tracked.lease;
  }

  private void collectOutput(CollectOutput collect) throws IOException {
    TrackedLease tracked = leases.get(collect.getId());
    if (tracked == null || tracked.ended) {
      context.answers().accept(LeftOutput.lost(collect.getId()));
    } else {
      noteMention(collect.getId()).collectOutput(collect);
    }
  }

  private void stop(String id) throws IOException {
    store.end(id);
    TrackedLease tracked = leases.get(id);
    if (tracked != null) {
      tracked.ended = true;
      tracked.dueNs = System.nanoTime();
    }
  }

  private void reconcile(KeepMachines keep) throws IOException {
    Set<String> listed = new HashSet<>(keep.getStartingList());
    listed.addAll(keep.getStartedList());
    for (String id : listed) {
      // The order to start one may still be on its way.
      if ((leases.containsKey(id) || keep.getStartedList().contains(id))
          && isKeptElseTellSite(id)) {
        noteMention(id).repeatOutcome();
      }
    }
    for (TrackedLease tracked : leases.values()) {
      // A list made before a lease began can arrive after it, so a recent mention outweighs it.
      boolean recent =
          tracked.mentioned && DrivenLease.elapsedMs(tracked.mentionedAtNs) < 2 * reportPeriodMs;
      if (!listed.contains(tracked.lease.id()) && !recent) {
        stop(tracked.lease.id());
      }
    }
  }

  private void poll() {
    for (TrackedLease tracked : leases.values()) {
      if (System.nanoTime() - tracked.dueNs >= 0 && tracked.busy.compareAndSet(false, true)) {
        workers.execute(() -> work(tracked));
      }
    }
  }

  private void work(TrackedLease tracked) {
    DrivenLease lease = tracked.lease;
    boolean ending = tracked.ended;
    boolean checking = tracked.checkWanted.getAndSet(false);
    boolean done = attempt(ending ? () -> remove(lease) : lease::advance);
    if (checking && done && !ending) {
      lease.repeatOutcome();
      context
          .answers()
          .accept(MachinesChecked.newBuilder().setId(lease.id()).setDelay(lease.delay()).build());
    }
    long waitMs = !done ? RETRY_MS : lease.isSettingUp() ? 0 : RUNNING_POLL_MS;
    tracked.dueNs = System.nanoTime() + MILLISECONDS.toNanos(waitMs);
    tracked.busy.set(ending && done);
  }

  private void remove(DrivenLease lease) throws IOException {
    lease.remove();
    store.delete(lease.folder());
    leases.remove(lease.id());
  }

  /** A site ends the leases that a report has no slots for, so in doubt this reports more. */
  private void report() {
    MachineProvider provider = shared.provider();
    int before = slotsInUse();
    // While the provider cannot say, nothing more is offered, and nothing is taken away.
    DriverReport.Builder report = DriverReport.newBuilder().setSlots(before);
    attempt(() -> report.setSlots(provider.slots(before, context.slotType().get())));
    if (provider.isShared()) {
      report.setShared(true).setSlots(report.getSlots() + Math.max(0, slotsInUse() - before));
    }
    leases.values().forEach(tracked -> report.addLeases(tracked.lease.changes().known()));
    context.answers().accept(report.build());
  }

  private int slotsInUse() {
    return leases.values().stream().mapToInt(tracked -> tracked.lease.slotsInUse()).sum();
  }

  /** Whatever fails here is tried again: by the next poll, or when the site repeats itself. */
  private boolean attempt(Task task) {
    try {
      task.run();
      return true;
    } catch (IOException e) {
      if (open.get()) {
        LOG.log(WARNING, "the driver of {0}: {1}", context.site(), Disk.causeOf(e));
      }
    } catch (RuntimeException e) {
      if (open.get()) {
        LOG.log(ERROR, "the driver of " + context.site() + " met a fault", e);
      }
    }
    return false;
  }

  @Override
  public void close() {
    open.set(false);
    try {
      for (ExecutorService threads : new ExecutorService[] {dispatcher, reporter, workers}) {
        threads.shutdownNow();
        threads.awaitTermination(30 * Times.SECOND, MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    shared.provider().close();
    attempt(store::close);
  }
}
