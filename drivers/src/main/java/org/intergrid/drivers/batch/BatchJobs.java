package org.intergrid.drivers.batch;

import static java.lang.System.Logger.Level.WARNING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.MachineProvider;

/** Gives each lease one batch job, whose nodes must see the driver's folder at the same path. */
final class BatchJobs implements MachineProvider {
  private static final System.Logger LOG = System.getLogger(BatchJobs.class.getName());
  private static final String USER = System.getProperty("user.name");

  private final BatchSettings settings;
  private final BatchSystem system;
  private final JobScripts scripts;
  private final LongSupplier nowMs;
  private final Commands commands;

  // One listing serves all leases. It can speak only of the jobs that were known before it began.
  private final Set<String> known = new HashSet<>();
  private final Set<String> gone = new HashSet<>();
  private long listedAtNs = System.nanoTime();

  BatchJobs(BatchSettings settings, JobScripts scripts, LongSupplier nowMs) throws IOException {
    this.settings = settings;
    this.scripts = scripts;
    this.nowMs = nowMs;
    system = settings.system();
    commands = new Commands("HOME|USER|LOGNAME|" + system.variables, settings.environment());
    commands.locate(system.submitCommand().get(0));
  }

  @Override
  public int slots(int inUse) throws IOException {
    String output = commands.output(system.freeCommand(settings.queue()));
    return inUse + system.freeCores(output, settings.queue()) / settings.cores();
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public String survey() throws IOException {
    return slots(0) + " free slots in " + system.key();
  }

  /** The submit command is detached too: a crash can neither repeat it nor lose the job's id. */
  private static DetachedProcess submission(LeaseFolder lease) {
    return new DetachedProcess(lease.path(), "submit");
  }

  @Override
  public void start(LeaseFolder lease) throws IOException {
    if (!submission(lease).isClaimed()) {
      lease.machine(0).install(scripts.pilot(lease));
      Disk.write(lease.path().resolve("job"), scripts.job(lease, nowMs.getAsLong()));
      List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\" <job", "sh"));
      command.addAll(system.submitCommand());
      submission(lease).start(commands, command);
    }
  }

  private Optional<String> jobId(LeaseFolder lease) throws IOException {
    Path log = submission(lease).log();
    return Files.exists(log) ? system.jobId(Files.readString(log, ISO_8859_1)) : Optional.empty();
  }

  @Override
  public Optional<String> loss(LeaseFolder lease) throws IOException {
    if (submission(lease).isRunning()) {
      return Optional.empty();
    }
    Optional<String> id = jobId(lease);
    if (id.isEmpty()) {
      return Optional.of(Disk.withLog(system.key() + " refused the job", submission(lease).log()));
    }
    String ended = system.key() + " job " + id.get() + " has ended";
    return isGone(id.get())
        ? Optional.of(Disk.withLog(ended, lease.path().resolve("job.log")))
        : Optional.empty();
  }

  private synchronized boolean isGone(String id) {
    known.add(id);
    if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - listedAtNs) >= settings.pollPeriodMs()) {
      try {
        Set<String> live = liveJobs();
        gone.clear();
        known.stream().filter(job -> !live.contains(job)).forEach(gone::add);
      } catch (IOException e) {
        // A failed listing proves nothing, because jobs run on while their controller is down.
        LOG.log(WARNING, Disk.causeOf(e));
      }
      listedAtNs = System.nanoTime();
    }
    return gone.contains(id);
  }

  private Set<String> liveJobs() throws IOException {
    List<String> command = system.listCommand(USER);
    Commands.Result result = commands.run(command);
    // Some versions of LSF count an empty list as an error.
    if (result.status() != 0 && !result.errors().contains("No unfinished job found")) {
      throw Commands.failure(command, result);
    }
    return system.liveJobs(result.output());
  }

  /** A network file system may show a node's last writes late. */
  @Override
  public long graceMs() {
    return 4 * settings.pollPeriodMs();
  }

  @Override
  public String expose(LeaseFolder lease, int machine, int port) throws IOException {
    return lease.machine(machine).hostName().orElse("") + ":" + port;
  }

  @Override
  public List<String> wrapper() {
    return settings.wrapper();
  }

  @Override
  public void stop(LeaseFolder lease) throws IOException {
    submission(lease).forbid();
    if (submission(lease).isRunning()) {
      throw new IOException("a job is to be cancelled, but is still being submitted");
    }
    Optional<String> id = jobId(lease);
    Path cancelled = lease.path().resolve("cancelled");
    if (id.isEmpty() || Files.exists(cancelled)) {
      return;
    }
    List<String> command = system.cancelCommand(id.get());
    Commands.Result result = commands.run(command);
    // Most systems call it an error to cancel a job that has ended.
    if (result.status() != 0 && liveJobs().contains(id.get())) {
      throw Commands.failure(command, result);
    }
    Disk.write(cancelled, "");
    synchronized (this) {
      known.remove(id.get());
      gone.remove(id.get());
    }
  }
}
