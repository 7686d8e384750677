package org.intergrid.sim.scenario.programs;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.files.StoredProvenance;

/** One process of a program. It takes one call at a time. */
final class ProgramProcess implements AutoCloseable {
  private static final long EXIT_PATIENCE_MS = 1000;
  private static final long LOOK_EVERY_MS = 250;
  private static final Set<Integer> SIGNALLED = Set.of(128 + 2, 128 + 9, 128 + 15);
  private static final Set<ProgramProcess> ALIVE = ConcurrentHashMap.newKeySet();

  private static volatile boolean shuttingDown;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ProgramProcess::killAll, "end-programs"));
  }

  private final long timeoutMs;
  private final Process process;
  private final AnswerReader answers;
  private final StderrTail stderr;
  private boolean timedOut;

  /** A pipe has no time limit, to read or to write, so the caller waits for this thread instead. */
  private final ExecutorService pipes = Executors.newSingleThreadExecutor(ProgramProcess::daemon);

  /** The children that it had when last looked at, which its death would hide. */
  private volatile List<ProcessHandle> knownDescendants = List.of();

  ProgramProcess(PolicyProgram program) {
    timeoutMs = program.timeoutMs();
    program
        .checksums()
        .forEach(
            (file, checksum) -> {
              if (!StoredProvenance.sha256(program.folder().resolve(file)).equals(checksum)) {
                throw new BadAnswer(
                    "needs %s, which is missing here or has changed since the command began"
                        .formatted(program.folder().resolve(file)));
              }
            });
    try {
      process = new ProcessBuilder(program.command()).directory(program.folder().toFile()).start();
    } catch (IOException e) {
      String why = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw new CannotStart(why.replaceFirst("^error=\\d+, ", ""));
    }
    ALIVE.add(this);
    answers = new AnswerReader(process.getInputStream());
    stderr = new StderrTail(process.getErrorStream(), program.showsStderr() ? System.err : null);
  }

  /** The system would not run the command. */
  static final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1;

    CannotStart(String why) {
      super("cannot be started: " + why);
    }
  }

  private static void killAll() {
    shuttingDown = true;
    ALIVE.forEach(ProgramProcess::kill);
  }

  /** Whether the JVM has been told to exit, so that a program's death is no fault of its own. */
  static boolean isShuttingDown() {
    return shuttingDown;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "intergrid-program");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Sends a call, which is a JSON object with no id yet, and waits for its answer.
   *
   * @throws BadAnswer if none comes
   */
  AnswerFields exchange(long id, byte[] call) {
    Future<AnswerFields> answer = pipes.submit(() -> sendAndRead(id, call));
    try {
      return await(answer);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof BadAnswer bad
          ? bad
          : new CouldNotFinish("a policy program's answer could not be read: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CouldNotFinish("the run was interrupted", e);
    }
  }

  /**
   * A child that outlives the program holds its output open, so the end of that is no sure sign.
   */
  private AnswerFields await(Future<AnswerFields> answer)
      throws ExecutionException, InterruptedException {
    for (long leftMs = timeoutMs; leftMs > 0; leftMs -= LOOK_EVERY_MS) {
      boolean dead = !process.isAlive();
      try {
        return answer.get(
            dead ? EXIT_PATIENCE_MS : Math.min(leftMs, LOOK_EVERY_MS), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        if (dead) {
          throw exited();
        }
        knownDescendants = descendants();
      }
    }
    timedOut = true;
    throw new BadAnswer(
        "gave no answer within %s%s; end each answer with a newline and flush it, or allow longer with --policy-timeout"
            .formatted(Figures.duration(timeoutMs), answers.unfinishedLine()));
  }

  private BadAnswer exited() {
    return new BadAnswer(
        "exited with status "
            + process.exitValue()
            + " and gave no answer"
            + answers.unfinishedLine());
  }

  private AnswerFields sendAndRead(long id, byte[] call) throws IOException {
    try {
      OutputStream in = process.getOutputStream();
      in.write(("{\"id\":" + id + ",").getBytes(StandardCharsets.US_ASCII));
      in.write(call, 1, call.length - 1);
      in.write('\n');
      in.flush();
    } catch (IOException e) {
      // It has stopped reading. What it printed first, or its exit status, says more than this.
    }
    AnswerFields answer = answers.read(id);
    if (answer == null) {
      throw awaitExit()
          ? exited()
          : new BadAnswer(
              "closed its standard output and gave no answer" + answers.unfinishedLine());
    } else if (Long.bitCount(id) <= 1) {
      // This reads the system's whole list of processes, so only calls 1, 2, 4, 8... do it.
      knownDescendants = descendants();
    }
    return answer;
  }

  boolean hasTimedOut() {
    return timedOut;
  }

  /** Whether it has been ended by SIGINT, SIGKILL or SIGTERM. */
  boolean wasSignalled() {
    return !process.isAlive() && SIGNALLED.contains(process.exitValue());
  }

  /** Ends it at once, and gives the end of its standard error for a message. */
  String killAndQuoteStderr() {
    kill();
    return stderr.describe();
  }

  /** Closes its input, which tells it to exit, and kills whatever is then left. */
  @Override
  public void close() {
    if (ALIVE.contains(this)) {
      knownDescendants = descendants();
      pipes.submit(
          () -> {
            process.getOutputStream().close();
            return true;
          });
      awaitExit();
      kill();
      stderr.awaitCopied();
    }
  }

  private void kill() {
    if (ALIVE.remove(this)) {
      List<ProcessHandle> descendants = descendants();
      // Process.destroyForcibly would close the pipes, and so wait for a write that is stuck.
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      awaitExit();
      pipes.shutdownNow();
    }
  }

  private List<ProcessHandle> descendants() {
    Stream<ProcessHandle> now = process.isAlive() ? process.descendants() : Stream.empty();
    return Stream.concat(knownDescendants.stream().filter(ProcessHandle::isAlive), now)
        .distinct()
        .toList();
  }

  private boolean awaitExit() {
    try {
      return process.waitFor(EXIT_PATIENCE_MS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
