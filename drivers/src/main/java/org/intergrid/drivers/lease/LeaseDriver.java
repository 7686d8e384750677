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
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CheckMachines;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.MachinesChecked;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.StopMachines;

/**
 * The driver of every kind. One thread takes the site's messages in order and notes them on disk.
 * Workers then bring each lease along, so that a slow image or batch system holds up no other.
 */
public final class LeaseDriver implements Driver {
  private static final System.Logger LOG = System.getLogger(LeaseDriver.class.getName());
  private static final long SETTING_UP_POLL_MS = 40;
  private static final long RUNNING_POLL_MS = 200;
  private static final long RETRY_MS = 2 * Times.SECOND;

  private interface Task {
    void run() throws IOException;
  }

  private static final class Tended {
    final DrivenLease lease;
    final AtomicBoolean busy = new AtomicBoolean();
    final AtomicBoolean toCheck = new AtomicBoolean();
    volatile boolean ended;
    volatile long dueNs = System.nanoTime();
    // An adopted lease has not been named by the site in this driver's time.
    boolean named;
    long namedAtNs;

    Tended(DrivenLease lease) {
      this.lease = lease;
    }
  }

  private final DriverContext context;
  private final LeaseStore store;
  private final DrivenLease.Workshop workshop;
  private final long reportPeriodMs;
  private final Map<String, Tended> leases = new ConcurrentHashMap<>();
  private final ScheduledExecutorService desk;
  private final ScheduledExecutorService reporter;
  private final ExecutorService workers;
  private final AtomicBoolean open = new AtomicBoolean(true);

  private LeaseDriver(
      LeaseLimits limits, MachineProvider machinery, DriverContext context, LeaseStore store) {
    this.context = context;
    this.store = store;
    reportPeriodMs = limits.reportPeriodMs();
    workshop =
        new DrivenLease.Workshop(
            machinery, new Sandboxes(context.files(), limits), context.answers(), open::get);
    ThreadFactory threads =
        task -> {
          Thread thread = new Thread(task, "driver-" + context.site());
          thread.setDaemon(true);
          return thread;
        };
    desk = Executors.newSingleThreadScheduledExecutor(threads);
    reporter = Executors.newSingleThreadScheduledExecutor(threads);
    workers = Executors.newCachedThreadPool(threads);
  }

  /** Adopts what is in the folder, and reports to the site. */
  public static Driver open(DriverKind kind, DriverContext context) throws IOException {
    DetachedProcess.checkHost(new Commands());
    MachineProvider machinery = kind.open(context.folder(), context.base(), context.nowMs());
    LeaseStore store = new LeaseStore(context.folder());
    LeaseDriver driver = new LeaseDriver(kind.limits(), machinery, context, store);
    try {
      for (LeaseFolder folder : store.found()) {
        driver.tend(folder);
      }
    } catch (IOException | RuntimeException e) {
      driver.close();
      throw e;
    }
    driver.every(SETTING_UP_POLL_MS, driver.desk, driver::poll);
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
      desk.execute(() -> attempt(() -> take(message)));
    } catch (RejectedExecutionException closed) {
      // As any lost message, it is sent again to the next driver.
    }
  }

  private void take(Message message) throws IOException {
    if (message instanceof StartMachines start) {
      start(start);
    } else if (message instanceof DeployServices deploy) {
      if (isKept(deploy.getId())) {
        named(deploy.getId()).deploy(deploy);
      }
    } else if (message instanceof CheckMachines check) {
      if (isKept(check.getId())) {
        named(check.getId());
        Objects.requireNonNull(leases.get(check.getId())).toCheck.set(true);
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
      tend(store.create(request));
    }
    if (isKept(id)) {
      named(id).repeatStarted();
    }
  }

  private void tend(LeaseFolder folder) throws IOException {
    Tended tended = new Tended(new DrivenLease(folder, workshop));
    tended.ended = store.hasEnded(tended.lease.id());
    leases.put(tended.lease.id(), tended);
  }

  /** Whether the lease is here. If not, the site is told. */
  private boolean isKept(String id) {
    Tended tended = leases.get(id);
    if (tended != null && !tended.ended) {
      return true;
    }
    String reason = store.hasEnded(id) ? "its machines were stopped" : "its machines are lost";
    context.answers().accept(MachinesFailed.newBuilder().setId(id).setReason(reason).build());
    return false;
  }

  private DrivenLease named(String id) {
    Tended tended = Objects.requireNonNull(leases.get(id));
    tended.named = true;
    tended.namedAtNs = System.nanoTime();
    tended.dueNs = System.nanoTime();
    return tended.lease;
  }

  private void stop(String id) throws IOException {
    store.end(id);
    Tended tended = leases.get(id);
    if (tended != null) {
      tended.ended = true;
      tended.dueNs = System.nanoTime();
    }
  }

  private void reconcile(KeepMachines keep) throws IOException {
    Set<String> listed = new HashSet<>(keep.getStartingList());
    listed.addAll(keep.getStartedList());
    for (String id : listed) {
      // The order to start one may still be on its way.
      if ((leases.containsKey(id) || keep.getStartedList().contains(id)) && isKept(id)) {
        named(id).repeatOutcome();
      }
    }
    for (Tended tended : leases.values()) {
      // A list drawn up before a lease began can arrive after it, so a recent word prevails.
      boolean recent = tended.named && DrivenLease.elapsedMs(tended.namedAtNs) < 2 * reportPeriodMs;
      if (!listed.contains(tended.lease.id()) && !recent) {
        stop(tended.lease.id());
      }
    }
  }

  private void poll() {
    for (Tended tended : leases.values()) {
      if (System.nanoTime() - tended.dueNs >= 0 && tended.busy.compareAndSet(false, true)) {
        workers.execute(() -> work(tended));
      }
    }
  }

  private void work(Tended tended) {
    DrivenLease lease = tended.lease;
    boolean ending = tended.ended;
    boolean checking = tended.toCheck.getAndSet(false);
    boolean done = attempt(ending ? () -> remove(lease) : lease::advance);
    if (checking && done && !ending) {
      lease.repeatOutcome();
      context.answers().accept(MachinesChecked.newBuilder().setId(lease.id()).build());
    }
    long waitMs = !done ? RETRY_MS : lease.isSettingUp() ? 0 : RUNNING_POLL_MS;
    tended.dueNs = System.nanoTime() + MILLISECONDS.toNanos(waitMs);
    tended.busy.set(ending && done);
  }

  private void remove(DrivenLease lease) throws IOException {
    lease.remove();
    store.delete(lease.folder());
    leases.remove(lease.id());
  }

  /** A site ends the leases that a report has no room for, so a doubt is settled upwards. */
  private void report() {
    MachineProvider machinery = workshop.machinery();
    int before = slotsInUse();
    // While the machinery cannot say, nothing more is offered, and nothing is taken away.
    DriverReport.Builder report = DriverReport.newBuilder().setSlots(before);
    attempt(() -> report.setSlots(machinery.slots(before)));
    if (machinery.isShared()) {
      report.setShared(true).setSlots(report.getSlots() + Math.max(0, slotsInUse() - before));
    }
    context.answers().accept(report.build());
  }

  private int slotsInUse() {
    return leases.values().stream().mapToInt(tended -> tended.lease.slotsInUse()).sum();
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
      for (ExecutorService threads : new ExecutorService[] {desk, reporter, workers}) {
        threads.shutdownNow();
        threads.awaitTermination(30 * Times.SECOND, MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    attempt(store::close);
  }
}
