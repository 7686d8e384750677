package org.intergrid.sim.scenario.programs;

import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/**
 * A process that answers calls, and a witness that is given some of them again.
 *
 * <p>One process serves many components, which is sound only if an answer follows from its call
 * alone. The witness has seen other calls, or none, so it disagrees with a program that goes by
 * what it has kept, by a clock or by unseeded randomness. That stops the run.
 */
final class ProcessPair implements AutoCloseable {
  /** All of these are checked, so that a short run is too. */
  private static final int FIRST_CALLS = 64;

  private static final String RULE =
      ". An answer must follow from its call alone: keep what is learnt in \"remember\", draw from \"random\", and sort a set before going through it";

  private final PolicyProgram program;
  private final ProgramDeclaration declared;
  private @Nullable ProgramProcess answering;
  private @Nullable ProgramProcess witness;
  private boolean signalled;
  private boolean timedOut;
  private long calls;
  private long newWitnessAt;

  ProcessPair(PolicyProgram program, ProgramDeclaration declared) {
    this.program = program;
    this.declared = declared;
  }

  /**
   * Makes a call, and gives what the decoder makes of its answer. After a failure both processes
   * are gone, and another call starts new ones.
   *
   * @param occasion the call in words, for a message
   */
  <T> T ask(byte[] call, Function<AnswerFields, T> decoder, Supplier<String> occasion) {
    boolean witnessing = false;
    signalled = false;
    timedOut = false;
    try {
      if (answering == null) {
        answering = new ProgramProcess(program);
        greet(answering);
      }
      AnswerFields answer = answering.exchange(++calls, call);
      T decoded = decoder.apply(answer);
      if (calls > 1 && (calls <= FIRST_CALLS || calls % program.checkEvery() == 0)) {
        witnessing = true;
        AnswerFields again = witness().exchange(calls, call);
        if (!again.equals(answer)) {
          throw new BadAnswer(
              "answered "
                  + AnswerReader.shown(again)
                  + " in place of "
                  + AnswerReader.shown(answer));
        }
      }
      return decoded;
    } catch (BadAnswer | ProgramProcess.CannotStart e) {
      ProgramProcess failed = witnessing ? witness : answering;
      String what =
          witnessing
              ? "a second process, given the same call but not all the earlier ones, "
                  + e.getMessage()
                  + RULE
              : "it " + e.getMessage();
      signalled = failed != null && failed.wasSignalled();
      timedOut = failed != null && failed.hasTimedOut();
      String stderr = failed == null ? "" : failed.killAndQuoteStderr();
      close();
      if (signalled && ProgramProcess.isShuttingDown()) {
        throw new CouldNotFinish("the run was interrupted", e);
      }
      throw new CouldNotFinish(
          Figures.printable(
                  "the policy program '%s' (%s) failed in %s: %s"
                      .formatted(declared.name(), program, occasion.get(), what))
              + stderr,
          new BadAnswer("in " + occasion.get() + ", " + what));
    } catch (RuntimeException e) {
      // An answer may still be on its way, and the next call must not take it for its own.
      close();
      throw e;
    }
  }

  /** Whether the last call failed because somebody else ended a process. */
  boolean wasSignalled() {
    return signalled;
  }

  /** Whether the last call failed because no answer came in time. */
  boolean hasTimedOut() {
    return timedOut;
  }

  /**
   * It is replaced each time that the calls have quadrupled, so it has missed the first quarter.
   */
  private ProgramProcess witness() {
    if (witness == null || calls >= newWitnessAt) {
      if (witness != null) {
        witness.close();
        witness = null;
      }
      newWitnessAt = 4 * calls;
      // What it prints has been shown already, by the process that answered.
      witness = new ProgramProcess(program.withStderrShown(false));
      greet(witness);
    }
    return witness;
  }

  private void greet(ProgramProcess process) {
    if (!ProgramDeclaration.askOf(process).equals(declared)) {
      throw new BadAnswer("answered 'hello' otherwise than it did at first");
    }
  }

  @Override
  public void close() {
    Stream.of(answering, witness).filter(Objects::nonNull).forEach(ProgramProcess::close);
    answering = null;
    witness = null;
    calls = 0;
    newWitnessAt = 0;
  }
}
