package org.intergrid.drivers.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that starts at most once, outlives the server, and can be found again.
 *
 * <p>The process itself writes its claim, before it does anything else: the host's boot id, and its
 * own id and start time. So no crash of the server can leave one that runs and is not on record.
 */
public final class DetachedProcess {
  // The claim is made as a hard link, which appears whole and fails if the name is taken.
  private static final String CLAIM_THEN_RUN =
      """
      read -r boot </proc/sys/kernel/random/boot_id && read -r stat </proc/$$/stat &&
        printf '%s\\n' "$boot" "$stat" >"$0.$$" && ln "$0.$$" "$0" || exit 1
      rm "$0.$$"
      exec "$@"
      """;
  private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
  private static final long KILL_WITHIN_NS = TimeUnit.SECONDS.toNanos(20);

  private final Path folder;
  private final Path claim;
  private final Path log;

  /** The process that works in a folder, given by its real path, under a name for its files. */
  public DetachedProcess(Path folder, String name) {
    this.folder = folder;
    this.claim = folder.resolve(name + ".claim");
    this.log = folder.resolve(name + ".log");
  }

  /** Throws unless the host can run such processes. */
  public static void checkHost(Commands commands) throws IOException {
    if (!Files.isReadable(BOOT_ID)) {
      throw new IOException("real drivers need Linux, with /proc mounted");
    }
    commands.locate("setsid");
  }

  /** Where its output and errors go. */
  public Path log() {
    return log;
  }

  /** Whether it has started, or been ruled out by {@link #forbid}. */
  public boolean isClaimed() {
    return Files.exists(claim);
  }

  /** Starts it, in a session of its own, unless it has been claimed. */
  public void start(Commands commands, List<String> command) throws IOException {
    if (isClaimed()) {
      return;
    }
    List<String> line = new ArrayList<>(List.of("setsid", "--wait", "/bin/sh", "-c"));
    line.add(CLAIM_THEN_RUN);
    line.add(claim.toString());
    line.addAll(command);
    Process process =
        commands
            .builder(line)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    while (!isClaimed() && process.isAlive()) {
      Commands.pause();
    }
    if (!isClaimed()) {
      throw new IOException(Disk.withLog(command.get(0) + " could not be started", log));
    }
  }

  /** The time since it was claimed. */
  public long ageMs() throws IOException {
    return System.currentTimeMillis() - Files.getLastModifiedTime(claim).toMillis();
  }

  public boolean isRunning() throws IOException {
    return leader().filter(ProcessStatus::stillRuns).isPresent();
  }

  /**
   * Takes the claim if it is free, so that a start which a crash left under way comes to nothing.
   */
  public void forbid() throws IOException {
    try {
      Files.createFile(claim);
    } catch (FileAlreadyExistsException started) {
      // The process itself, or an earlier call, has taken the claim.
    }
  }

  /** Kills it, its session and their descendants, and returns when they are gone. */
  public void kill() throws IOException {
    forbid();
    Optional<ProcessStatus> leader = leader();
    if (leader.isEmpty()) {
      return;
    }
    long deadlineNs = System.nanoTime() + KILL_WITHIN_NS;
    // Once the leader is gone, another session may have had its id. The session is then ours only
    // if one of its processes works in our folder.
    boolean ours = leader.get().stillRuns();
    List<ProcessStatus> left = family(leader.get());
    if (!ours && left.stream().noneMatch(status -> status.worksIn(folder))) {
      return;
    }
    while (!left.isEmpty()) {
      if (System.nanoTime() - deadlineNs > 0) {
        throw new IOException("process " + left.get(0).pid() + " will not end");
      }
      left.forEach(ProcessStatus::kill);
      Commands.pause();
      // A child that had left the session is no descendant now, but is still to be waited for.
      left =
          Stream.concat(
                  left.stream().filter(ProcessStatus::stillRuns), family(leader.get()).stream())
              .distinct()
              .toList();
    }
  }

  private static List<ProcessStatus> family(ProcessStatus leader) {
    List<ProcessStatus> younger =
        ProcessStatus.living().stream()
            .filter(status -> status.startTicks() >= leader.startTicks())
            .toList();
    Set<Long> family = new HashSet<>();
    younger.stream()
        .filter(status -> status.session() == leader.pid())
        .forEach(status -> family.add(status.pid()));
    for (boolean grew = true; grew; ) {
      grew = false;
      for (ProcessStatus status : younger) {
        grew |= family.contains(status.parent()) && family.add(status.pid());
      }
    }
    return younger.stream().filter(status -> family.contains(status.pid())).toList();
  }

  /** The process on record, unless the host has restarted or its id has gone to another. */
  private Optional<ProcessStatus> leader() throws IOException {
    List<String> lines = isClaimed() ? Files.readAllLines(claim, ISO_8859_1) : List.of();
    if (lines.size() < 2 || !lines.get(0).equals(Files.readAllLines(BOOT_ID).get(0))) {
      return Optional.empty();
    }
    ProcessStatus leader = ProcessStatus.parse(lines.get(1));
    boolean reused =
        ProcessStatus.of(leader.pid())
            .filter(now -> now.startTicks() != leader.startTicks())
            .isPresent();
    return reused ? Optional.empty() : Optional.of(leader);
  }
}
