package org.intergrid.sim.scenario.programs;

import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.results.Figures;

/**
 * Puts the calls of every component to one program, from any thread. Outside a {@link
 * ProgramScope}, as on a cluster's node, the threads share at most a pair of processes for each
 * core, which last as long as the JVM.
 */
final class ProgramCaller {
  final ProgramDeclaration declared;

  private final PolicyProgram program;
  private final HangBreaker hangs;
  private final Semaphore turns = new Semaphore(Runtime.getRuntime().availableProcessors());
  private final Deque<ProcessPair> idle = new ConcurrentLinkedDeque<>();

  private ProgramCaller(PolicyProgram program, ProgramDeclaration declared) {
    this.program = program;
    this.declared = declared;
    hangs = new HangBreaker(program.timeoutMs(), System::nanoTime);
  }

  /** Runs the program for as long as it takes to declare itself. */
  static ProgramCaller declare(PolicyProgram program) {
    String who = "the policy program (" + Figures.printable(program.toString()) + ") ";
    try (ProgramProcess process = new ProgramProcess(program.withStderrShown(false))) {
      try {
        return new ProgramCaller(program, ProgramDeclaration.askOf(process));
      } catch (BadAnswer e) {
        throw new CouldNotFinish(
            who
                + "failed in the call 'hello': it "
                + e.getMessage()
                + process.killAndQuoteStderr());
      }
    } catch (BadAnswer e) {
      throw new CouldNotFinish(who + e.getMessage());
    } catch (ProgramProcess.CannotStart e) {
      throw new BadInput(
          who
              + e.getMessage()
              + "; give an executable, or name its interpreter too, as in 'python3 policy.py'");
    }
  }

  ProcessPair newPair() {
    return new ProcessPair(program, declared);
  }

  /** As {@link ProcessPair#ask}. The decoder must make no call of its own. */
  <T> T ask(byte[] call, Function<AnswerFields, T> decoder, Supplier<String> occasion) {
    ProcessPair own = ProgramScope.pairOf(this);
    if (own != null) {
      return own.ask(call, decoder, occasion);
    }
    turns.acquireUninterruptibly();
    ProcessPair shared = Objects.requireNonNullElseGet(idle.poll(), this::newPair);
    try {
      hangs.check();
      return ask(shared, call, decoder, occasion);
    } catch (CouldNotFinish e) {
      // Ctrl-C reaches the program too, while a server's node goes on deciding until it has
      // stopped. A failure then would end a sound request.
      if (!shared.wasSignalled()) {
        throw e;
      }
      return ask(shared, call, decoder, occasion);
    } finally {
      idle.push(shared);
      turns.release();
    }
  }

  private <T> T ask(
      ProcessPair pair, byte[] call, Function<AnswerFields, T> decoder, Supplier<String> occasion) {
    try {
      T answer = pair.ask(call, decoder, occasion);
      hangs.answered();
      return answer;
    } catch (CouldNotFinish e) {
      if (pair.hasTimedOut()) {
        hangs.timedOut(e);
      }
      throw e;
    }
  }
}
