package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.intergrid.engine.Engine;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.ScenarioBuilder;

/**
 * Runs a scenario, on a network that a test may tamper with, and keeps all that was said and
 * recorded. Every run must pass the audit, and every component is restarted from its snapshot after
 * each of its turns.
 */
public final class RecordedRun extends ObservedRun {

  private final List<Fact> messages = new ArrayList<>();

  private final Map<Class<?>, Function<Message, List<Message>>> tampering = new HashMap<>();
  private final Map<Class<?>, Long> holdUps = new HashMap<>();
  private final Map<List<Address>, Long> heldUntilMs = new HashMap<>();

  private RecordedRun(String yaml) {
    super(Federation.simulated(ScenarioBuilder.fromText("name: recorded\n" + yaml).build()));
  }

  public static RecordedRun of(String yaml) {
    return new RecordedRun(yaml);
  }

  /** A site that gives all its slots to the grid, firmly, with any more keys. */
  public static String sharedSite(String name, int slots, String more) {
    return "{name: %s, slots: %d, provisioning: {policy: fixed-share, share: 100%%}%s}"
        .formatted(name, slots, more.isEmpty() ? "" : ", " + more);
  }

  /** Submits a local job, with times in seconds. */
  public RecordedRun job(
      String site, String id, double submit, int slots, double run, double estimate) {
    return job(site, id, submit, slots, run, estimate, JobResources.newBuilder());
  }

  /** Likewise, with what it asks of nodes. */
  public RecordedRun job(
      String site,
      String id,
      double submit,
      int slots,
      double run,
      double estimate,
      JobResources.Builder resources) {
    LocalJob job =
        LocalJob.newBuilder()
            .setId(id)
            .setSlots(slots)
            .setRunMs(ms(run))
            .setEstimateMs(ms(estimate))
            .setResources(resources)
            .build();
    return job(site, submit, job);
  }

  public RecordedRun job(String site, double submit, LocalJob job) {
    return tell(site, submit, job);
  }

  /** Sends a site a message that no script can, at a time in seconds. */
  public RecordedRun tell(String site, double at, Message message) {
    addMessage(Address.site(site), at, message);
    return this;
  }

  /** Puts other messages in the place of the first of a type. */
  public <T extends Message> RecordedRun tamper(Class<T> type, Function<T, List<Message>> change) {
    tampering.put(type, message -> change.apply(type.cast(message)));
    return this;
  }

  /** Holds up the first message of a type, and all behind it on its link. */
  public RecordedRun holdUp(Class<? extends Message> type, long seconds) {
    holdUps.put(type, seconds * 1000);
    return this;
  }

  public RecordedRun run() {
    Auditor auditor = new Auditor();
    Set<Address> changed = new LinkedHashSet<>();
    Engine engine =
        new Engine(
            new TamperedModel(),
            (atMs, source, event) -> {
              events.add(new Fact(atMs, source, event));
              changed.add(source);
              auditor.accept(atMs, source, event);
            });
    while (engine.step()) {
      assertThat(engine.nowMs()).as("the run ends").isLessThan(4000 * Times.DAY);
      for (Address address : changed) {
        Component live = engine.component(address);
        Component restored = federation.create(address);
        restored.restore(Wire.unpack(Wire.pack(live.snapshot())));
        assertThat(restored.nextWakeMs()).isEqualTo(live.nextWakeMs());
        engine.replace(address, restored);
      }
      changed.clear();
    }
    auditor.finish();
    assertThat(auditor.violations()).isEmpty();
    assertThat(tampering).as("what was to be tampered with, and was never sent").isEmpty();
    assertThat(holdUps).as("what was to be held up, and was never sent").isEmpty();
    assertEventsRebuildEveryComponent(federation, engine);
    return this;
  }

  public <T extends Message> List<T> messages(Class<T> type) {
    return bodies(messages, type);
  }

  /** When, in seconds, each event of a type was recorded. */
  public List<Double> times(Class<? extends Message> type) {
    return events.stream()
        .filter(fact -> type.isInstance(fact.body()))
        .map(fact -> fact.atMs() / 1000.0)
        .toList();
  }

  public Outcome outcome(String id) {
    return end(id).getOutcome();
  }

  /** In seconds. */
  public double finish(String id) {
    return end(id).getEndMs() / 1000.0;
  }

  /** The sites at which a request held slots, in the order that it let them go. */
  public List<String> sites(String id) {
    return events.stream()
        .filter(
            fact ->
                fact.body() instanceof HoldReleased released
                    && released.getTenure().getJobId().equals(id))
        .map(fact -> fact.source().name())
        .toList();
  }

  /** Why each hold ended. */
  public List<Cause> releases() {
    return events(HoldReleased.class).stream().map(HoldReleased::getCause).toList();
  }

  private final class TamperedModel extends AlteredModel {

    @Override
    public Component create(Address address) {
      return federation.create(address);
    }

    @Override
    public void carry(
        Address from,
        Address to,
        long sentMs,
        long sequence,
        Message payload,
        Consumer<Envelope> out) {
      Function<Message, List<Message>> change = tampering.remove(payload.getClass());
      Long holdUpMs = holdUps.remove(payload.getClass());
      List<Address> link = List.of(from, to);
      if (holdUpMs != null) {
        heldUntilMs.put(link, sentMs + holdUpMs);
      }
      long leavesMs = Math.max(sentMs, heldUntilMs.getOrDefault(link, sentMs));
      long number = sequence * 4;
      for (Message message : change == null ? List.of(payload) : change.apply(payload)) {
        messages.add(new Fact(sentMs, from, message));
        federation.network().carry(from, to, leavesMs, number++, message, out);
      }
    }
  }
}
