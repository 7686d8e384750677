package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Model;
import org.intergrid.engine.faults.FaultGuard;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.HistoryEvent;
import org.intergrid.protocol.wire.HistoryOpening;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Settlement;
import org.intergrid.protocol.wire.Timing;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.history.HistoryFollower;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;

/**
 * Runs components as {@code serve} configures them, but on the virtual clock, so that a test can
 * say exactly when things happen. Every rehearsal must pass the audit, and be free of faults unless
 * it expects some.
 */
final class LiveRehearsal extends ObservedRun {
  private static final int MOST_EVENTS = 100_000;

  private final Map<Address, Outage> outages = new HashMap<>();
  private BiFunction<Address, Component, Component> wrapping = (address, bare) -> bare;
  private long latenessMs;
  private boolean faulty;

  private record Outage(long fromMs, long untilMs) {}

  LiveRehearsal(Scenario scenario, long slackMs) {
    super(
        Federation.live(
            scenario,
            Timing.newBuilder()
                .setWithinGridMs(2)
                .setBetweenGridsMs(10)
                .setSlackMs(slackMs)
                .build(),
            true));
  }

  /** With the slack that {@code serve} has at the speed of the wall clock. */
  static LiveRehearsal of(String yaml) {
    return new LiveRehearsal(scenario(yaml), 30 * Times.SECOND);
  }

  static Scenario scenario(String yaml) {
    return ScenarioBuilder.fromText("name: rehearsed\n" + yaml).build();
  }

  /** Every message takes this much longer than the components plan with. */
  LiveRehearsal lateBy(long latenessMs) {
    this.latenessMs = latenessMs;
    return this;
  }

  /** What is sent to or by a component between two times, in seconds, leaves at the second. */
  LiveRehearsal cutOff(Address component, double from, double until) {
    assertExists(component);
    outages.put(component, new Outage(ms(from), ms(until)));
    return this;
  }

  /** Gives a component a message from outside, at a time in seconds. */
  LiveRehearsal tell(Address to, double at, Message message) {
    addMessage(to, at, message);
    return this;
  }

  /** Wraps each instance of each component, inside its guard. */
  LiveRehearsal wrapping(BiFunction<Address, Component, Component> wrapping) {
    this.wrapping = wrapping;
    return this;
  }

  LiveRehearsal expectingFaults() {
    faulty = true;
    return this;
  }

  LiveRehearsal run() {
    Auditor auditor = new Auditor();
    Model model = new LateModel();
    Engine engine =
        new Engine(
            model,
            (atMs, source, event) -> {
              events.add(new Fact(atMs, source, event));
              auditor.accept(atMs, source, event);
            });
    while (engine.step()) {
      if (engine.nowMs() > 30 * Times.DAY || events.size() > MOST_EVENTS) {
        throw new AssertionError(
            "the run does not end: "
                + engine.busy().stream()
                    .map(
                        busy ->
                            busy + " " + ReliableLinks.unwrap(engine.component(busy).snapshot()))
                    .toList());
      }
    }
    auditor.finish();
    assertThat(events(FaultOccurred.class).isEmpty())
        .as("no faults: %s", events(FaultOccurred.class))
        .isNotEqualTo(faulty);
    assertThat(auditor.violations()).isEmpty();
    assertEventsRebuildEveryComponent(model, engine);
    return this;
  }

  /** What a deployment's accounts would be made of. */
  List<Settlement> settlements() {
    List<Settlement> settled = new ArrayList<>();
    HistoryFollower follower =
        new HistoryFollower(
            HistoryOpening.getDefaultInstance(), false, violation -> fail(violation.detail()));
    for (Fact fact : events) {
      HistoryEvent stored =
          HistoryEvent.newBuilder()
              .setAtMs(fact.atMs())
              .setSource(fact.source().toString())
              .setEvent(Wire.pack(fact.body()))
              .build();
      follower.accept(PastEvent.of(stored), settled::add);
      // Starting afresh after each event tries every place at which a node could take over.
      follower =
          new HistoryFollower(
              follower.opening(fact.atMs()), false, violation -> fail(violation.detail()));
    }
    return settled;
  }

  /** The mean wait of all that completed, in seconds. */
  double meanWait() {
    return events(JobEnded.class).stream()
        .filter(end -> end.getOutcome() == Outcome.COMPLETED)
        .mapToDouble(end -> (end.getStartMs() - end.getSubmitMs()) / 1000.0)
        .average()
        .orElseThrow();
  }

  private final class LateModel extends AlteredModel {

    @Override
    public Component create(Address address) {
      Component guard =
          new FaultGuard(
              address,
              () -> wrapping.apply(address, federation.bare(address)),
              (fault, thrown) -> {});
      return new ReliableLinks(guard, peer -> 1500 + latenessMs);
    }

    @Override
    public void carry(
        Address from,
        Address to,
        long sentMs,
        long sequence,
        Message payload,
        Consumer<Envelope> out) {
      long leavesMs = sentMs < 0 ? sentMs : sentMs + latenessMs;
      for (Address end : List.of(from, to)) {
        Outage outage = outages.get(end);
        if (outage != null && sentMs >= outage.fromMs && sentMs < outage.untilMs) {
          leavesMs = Math.max(leavesMs, outage.untilMs);
        }
      }
      federation.network().carry(from, to, leavesMs, sequence, payload, out);
    }
  }
}
