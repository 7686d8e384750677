package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/**
 * Runs one federation twice. The first run is audited after every step, and held to deadlines and
 * to a budget. In the second, components are restarted at random, which must change no event.
 */
final class Trial {
  private static final int FRAMES_SHOWN = 4;

  private final Model model;
  private final List<Recorded> events = new ArrayList<>();
  private long jobs;
  private long restarts;

  private record Recorded(long atMs, Address source, Message event) {
    @Override
    public String toString() {
      return event.getClass().getSimpleName() + " at " + source + " at " + Figures.duration(atMs);
    }

    String inFull() {
      return this + " {" + TextFormat.printer().emittingSingleLine(true).printToString(event) + "}";
    }
  }

  private Trial(Model model) {
    this.model = model;
  }

  static Verdict run(Model model, NetworkFaults faults) {
    Trial trial = new Trial(model);
    @Nullable String finding = null;
    try {
      WasteCheck waste = new WasteCheck(faults);
      trial.runAudited(faults, waste);
      trial.runWithRestarts();
      waste.finish();
    } catch (TrialFailure e) {
      finding = e.getMessage();
    } catch (RuntimeException | StackOverflowError e) {
      finding = describe(e);
    }
    return new Verdict(model.seed(), finding, trial.jobs, trial.events.size(), trial.restarts);
  }

  static String describe(Throwable failure) {
    StringBuilder text = new StringBuilder(failure.toString());
    StackTraceElement[] frames = failure.getStackTrace();
    for (int i = 0; i < Math.min(FRAMES_SHOWN, frames.length); i++) {
      text.append("\n    at ").append(frames[i]);
    }
    return text.toString();
  }

  private void runAudited(NetworkFaults faults, WasteCheck waste) {
    Auditor auditor = new Auditor(waste);
    EventBudget budget = new EventBudget(model.addresses().size());
    Deadlines deadlines = new Deadlines(faults);
    RequestTerms terms = new RequestTerms();
    Engine engine =
        new Engine(
            model,
            (atMs, source, event) -> {
              Recorded recorded = new Recorded(atMs, source, event);
              budget.accept(atMs, source, event);
              events.add(recorded);
              jobs += event instanceof JobEnded ? 1 : 0;
              auditor.accept(atMs, source, event);
              waste.accept(atMs, source, event);
              deadlines.accept(atMs, source, event);
              terms.accept(atMs, source, event);
            });
    while (engine.step()) {
      auditor.endTurn();
      requireClean(auditor);
      deadlines.check(engine.nowMs());
    }
    auditor.finish();
    requireClean(auditor);
    terms.finish();
  }

  private static void requireClean(Auditor auditor) {
    if (auditor.violationCount() > 0) {
      throw new TrialFailure(auditor.violations().get(0).toString());
    }
  }

  private void runWithRestarts() {
    Restarts journals = new Restarts(model);
    Iterator<Recorded> expected = events.iterator();
    Engine engine =
        new Engine(
            model,
            (atMs, source, event) -> {
              Recorded actual = new Recorded(atMs, source, event);
              Recorded before = expected.hasNext() ? expected.next() : null;
              if (!actual.equals(before)) {
                throw new TrialFailure(
                    "restarts changed the run: "
                        + actual.inFull()
                        + "\n    differs from "
                        + (before == null ? "the end" : before.inFull()));
              }
              journals.accept(atMs, source, event);
            });
    while (engine.step()) {
      journals.afterStep(engine);
    }
    if (expected.hasNext()) {
      throw new TrialFailure("restarts ended the run before " + expected.next());
    }
    restarts = journals.count();
  }
}
