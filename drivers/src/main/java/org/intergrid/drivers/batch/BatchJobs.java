package org.intergrid.drivers.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.DetachedProcess;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.Interruption;
import org.intergrid.drivers.lease.LeaseFolder;
import org.intergrid.drivers.lease.MachineProvider;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.SlotType;

/** Gives each lease one batch job, whose nodes must see the driver's folder at the same path. */
final class BatchJobs implements MachineProvider {
  private final BatchSettings settings;
  private final BatchSystem system;
  private final JobScripts scripts;
  private final LongSupplier nowMs;
  private final Commands commands;
  private final JobListings listings;

  /** Negative until the nodes have been listed. */
  private volatile int largestNodeCores = -1;

  BatchJobs(BatchSettings settings, JobScripts scripts, LongSupplier nowMs) throws IOException {
    this.settings = settings;
    this.scripts = scripts;
    this.nowMs = nowMs;
    system = settings.system();
    commands = new Commands("HOME|USER|LOGNAME|" + system.variables(), settings.environment());
    commands.locate(system.submitCommand().get(0));
    listings = new JobListings(settings, commands::run, System::nanoTime);
  }

  @Override
  public int slots(int inUse, SlotType type) throws IOException {
    return inUse + system.freeCores(listNodes(), settings.queue()) / settings.cores();
  }

  private String listNodes() throws IOException {
    String output = commands.output(system.freeCommand(settings.queue(), settings.directives()));
    largestNodeCores = system.largestNodeCores(output, settings.queue());
    return output;
  }

  /** In doubt a job asks for one node, and the system has the last word. */
  private boolean fitsNoNode(LeaseFolder lease) {
    try {
      if (largestNodeCores < 0) {
        listNodes();
      }
    } catch (IOException unanswered) {
      return false;
    }
    return largestNodeCores > 0 && cores(lease) > largestNodeCores;
  }

  private long cores(LeaseFolder lease) {
    return (long) lease.request().getSlots() * settings.cores();
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public String survey(SlotType type) throws IOException {
    return slots(0, type) + " free slots in " + system.key();
  }

  /** The submit command is detached too: a crash can neither repeat it nor lose the job's id. */
  private static DetachedProcess submission(LeaseFolder lease) {
    return new DetachedProcess(lease.path(), "submit");
  }

  /** It is there once the driver has cancelled the job. */
  private static Path cancelled(LeaseFolder lease) {
    return lease.path().resolve("cancelled");
  }

  /** It names the rule by which the job was allowed several nodes, or was not. */
  private static Path placement(LeaseFolder lease) {
    return lease.path().resolve("spread");
  }

  private static boolean wasPlaced(LeaseFolder lease, Spread rule) throws IOException {
    return Disk.tail(placement(lease)).orElse("").equals(rule.name());
  }

  private static Path log(LeaseFolder lease) {
    return lease.path().resolve("job.log");
  }

  @Override
  public void start(LeaseFolder lease) throws IOException {
    if (!submission(lease).isClaimed()) {
      long atMs = nowMs.getAsLong();
      lease.machine(0).install(scripts.pilot(lease));
      new JobTimeLimit(lease).set(scripts.minutes(lease.request(), atMs));
      boolean spread = settings.spread().allows(lease.request(), () -> fitsNoNode(lease));
      Disk.write(placement(lease), spread ? settings.spread().name() : Spread.NEVER.name());
      Disk.write(lease.path().resolve("job"), scripts.job(lease, atMs, spread));
      List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\" <job", "sh"));
      command.addAll(system.submitCommand());
      if (!scripts.logsElsewhere()) {
        command.addAll(system.logArguments(log(lease)));
      }
      submission(lease).start(commands, command);
    }
  }

  private Optional<BatchJobId> jobId(LeaseFolder lease) throws IOException {
    Path log = submission(lease).log();
    return Files.exists(log) ? system.jobId(Files.readString(log, ISO_8859_1)) : Optional.empty();
  }

  private String subject(BatchJobId id) {
    return system.key() + " job " + id.name() + CommandText.option(" on ", id.cluster());
  }

  /** What the job asks for, since a batch system's reasons seldom give the figures. */
  private String describeRequest(LeaseFolder lease) throws IOException {
    long cores = cores(lease);
    // An operator's template may place its jobs in any way.
    boolean oneNode = wasPlaced(lease, Spread.NEVER) && settings.templateFile().isEmpty();
    long minutes = new JobTimeLimit(lease).minutes();
    return " (it asks for %s%s)"
        .formatted(
            cores == 1 ? "1 processor" : cores + " processors" + (oneNode ? " on one node" : ""),
            minutes > 0 ? " for " + minutes + " min" : "");
  }

  @Override
  public Optional<String> delay(LeaseFolder lease) throws IOException {
    Optional<BatchJobId> id = jobId(lease);
    Optional<String> reason = id.flatMap(listings::waitingReason);
    return reason.isEmpty()
        ? Optional.empty()
        : Optional.of(
            subject(id.orElseThrow()) + " is waiting: " + reason.get() + describeRequest(lease));
  }

  @Override
  public Optional<String> loss(LeaseFolder lease) throws IOException {
    if (submission(lease).isRunning()) {
      return Optional.empty();
    }
    Optional<BatchJobId> id = jobId(lease);
    if (id.isEmpty()) {
      String refusal = Disk.withLog(system.key() + " refused the job", submission(lease).log());
      return Optional.of(refusal + describeRequest(lease));
    }
    ListedJob job = listings.standing(id.get(), lease.machine(0).pilotAgeMs().isPresent());
    String subject = subject(id.get());
    return switch (job.standing()) {
      case LIVE -> Optional.empty();
      case STUCK -> Optional.of(subject + " cannot run: " + job.reason() + describeRequest(lease));
      case ENDED ->
          Optional.of(
              Disk.withLog(
                  subject + " has ended" + CommandText.option(" as ", job.reason()), log(lease)));
    };
  }

  @Override
  public boolean isUnfit(LeaseFolder lease) throws IOException {
    return jobId(lease).filter(listings::isStuck).isPresent();
  }

  @Override
  public Optional<Interruption> interruption(LeaseFolder lease, boolean failed) throws IOException {
    Optional<BatchJobId> id = jobId(lease);
    if (id.isEmpty() || Files.exists(cancelled(lease))) {
      return Optional.empty();
    }
    JobTimeLimit limit = new JobTimeLimit(lease);
    Optional<BatchSystem.KillNotice> notice = Disk.tail(log(lease)).flatMap(system::killNotice);
    // A system takes up to two minutes to act on a limit, and the driver some periods to see that.
    boolean atLimit =
        system.announcesKills() && !scripts.logsElsewhere()
            ? notice.filter(BatchSystem.KillNotice::atTimeLimit).isPresent()
            : failed && limit.ranOutWithin(2 * Times.MINUTE + 6 * settings.pollPeriodMs());
    String subject = subject(id.get());
    return atLimit
        ? Optional.of(new Interruption(subject + " " + limit.reached(), limit.coversTheWork()))
        : notice.map(kill -> new Interruption(subject + " has ended: " + kill.text(), false));
  }

  /** A loss takes several listings to confirm, so a network file system needs little more time. */
  @Override
  public long graceMs() {
    return settings.pollPeriodMs();
  }

  @Override
  public void describe(LeaseFolder lease, int number, Machine.Builder machine) throws IOException {
    MachineProvider.super.describe(lease, number, machine);
    if (wasPlaced(lease, Spread.IF_TOO_LARGE)) {
      machine.setNote(
          "no node has %d processors, so the job has several; services run on the first"
              .formatted(cores(lease)));
    }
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
  public OptionalLong latestEndMs(LeaseFolder lease) throws IOException {
    long minutes = new JobTimeLimit(lease).minutes();
    return minutes == 0 || settings.raisesLimits()
        ? OptionalLong.empty()
        : OptionalLong.of(begunAtMs(lease) + minutes * Times.MINUTE);
  }

  /** When the job began, on the leases' clock. One that waits might begin now. */
  private long begunAtMs(LeaseFolder lease) throws IOException {
    return nowMs.getAsLong() - lease.machine(0).pilotAgeMs().orElse(0);
  }

  @Override
  public void extend(LeaseFolder lease, long endMs) throws IOException {
    JobTimeLimit limit = new JobTimeLimit(lease);
    // A limit that falls short by less than a minute will do, as it did for the set-up.
    long minutes = (endMs - begunAtMs(lease)) / Times.MINUTE;
    if (limit.minutes() == 0 || minutes <= limit.minutes()) {
      return;
    }
    BatchJobId id =
        jobId(lease)
            .orElseThrow(() -> new IOException("a job is to be extended, but has no id yet"));
    if (!settings.raisesLimits()) {
      limit.noteRefusal("the site does not raise limits");
      return;
    }
    try {
      commands.output(system.limitCommand(id, minutes + 1));
    } catch (IOException e) {
      limit.noteRefusal(Disk.causeOf(e));
      throw e;
    }
    limit.set(minutes + 1);
  }

  @Override
  public void stop(LeaseFolder lease) throws IOException {
    submission(lease).forbid();
    if (submission(lease).isRunning()) {
      throw new IOException("a job is to be cancelled, but is still being submitted");
    }
    Optional<BatchJobId> id = jobId(lease);
    if (id.isEmpty() || Files.exists(cancelled(lease))) {
      return;
    }
    List<String> command = system.cancelCommand(id.get());
    Commands.Result result = commands.run(command);
    // Most systems call it an error to cancel a job that has ended.
    if (result.status() != 0 && listings.isInQueue(id.get())) {
      throw Commands.failure(command, result);
    }
    Disk.write(cancelled(lease), "");
    listings.forget(id.get());
  }

  @Override
  public boolean isStopping(LeaseFolder lease) throws IOException {
    Optional<BatchJobId> id = jobId(lease);
    return id.isPresent() && listings.isInQueue(id.get());
  }
}
